"""Sapper's own replay: the JSON of its board, with more keys."""

from datetime import datetime
from typing import Any

from sapper._base import brief
from sapper.action import Action
from sapper.board import Board
from sapper.errors import FormatError, IllegalMove
from sapper.position import Position
from sapper.replay import Replay, Track, UndecodedName, name_in

NAME = "sapper-replay"
# Only a replay on another topology than plain squares has the second, which older releases refuse.
VERSIONS = (1, 2)
_DETAILS = ("flags_stop_zeros", "stray_clicks", "player", "program", "mode")
_NAMES = ("player", "program")


def recognises(fields: dict[str, Any]) -> bool:
    """Refuses a version that is not known before anything else is read."""
    if fields.get("format") != NAME:
        return False
    if (version := fields.get("version")) not in VERSIONS:
        raise FormatError(
            f"this replay is stored in version {brief(version)}, and this Sapper reads 1 and 2"
        )
    return True


def fields_of(replay: Replay, board: dict[str, object]) -> dict[str, object]:
    track = replay.track
    return {
        "format": NAME,
        "version": VERSIONS[not replay.board.topology.is_plain],
        **board,
        "actions": list(map(str, replay.actions)),
        "first_position": replay.first_position and str(replay.first_position),
        **{key: getattr(replay, key) for key in _DETAILS},
        **{f"{key}_bytes": name.saved.hex() for key, name in _undecoded_names(replay)},
        "date": replay.date and replay.date.isoformat(),
        "track": track and {"cell_size": track.cell_size, "samples": track.samples.tolist()},
    }


def _undecoded_names(replay: Replay) -> list[tuple[str, UndecodedName]]:
    names = ((key, getattr(replay, key)) for key in _NAMES)
    return [(key, name) for key, name in names if isinstance(name, UndecodedName)]


def _name_in(fields: dict[str, Any], key: str) -> object:
    """The bytes count only while they spell the name, which a user may have corrected."""
    try:
        saved = name_in(bytes.fromhex(fields.get(f"{key}_bytes", "")))
    except (TypeError, ValueError):
        raise FormatError(f'"{key}_bytes" must be hexadecimal digits, two for a byte') from None
    return saved if saved == fields.get(key) else fields.get(key)


def replay_of(fields: dict[str, Any], board: object) -> Replay:
    actions, track = fields.get("actions"), fields.get("track")
    if not isinstance(board, Board) or not isinstance(actions, list):
        raise FormatError('a replay needs rows of "mines", and a list of "actions"')
    if track is not None:
        if not isinstance(track, dict) or track.keys() != {"cell_size", "samples"}:
            raise FormatError('the "track" must hold a "cell_size" and "samples"')
        track = Track(**track)
    details = {key: fields[key] for key in _DETAILS if key in fields}
    details |= {key: _name_in(fields, key) for key in _NAMES}
    if fields.get("first_position") is not None:
        details["first_position"] = Position.parse(fields["first_position"])
    if (date := fields.get("date")) is not None:
        try:
            details["date"] = datetime.fromisoformat(date)
        except (TypeError, ValueError):
            wanted = 'such as "2024-05-31T18:30:00"'
            raise FormatError(f'the "date" must be {wanted}, not {brief(date)}') from None
    try:
        return Replay(board, map(Action.parse, actions), track=track, **details)
    except IllegalMove as fault:
        raise FormatError(f"the replay is damaged: {fault}") from None
