"""A game as the browser stores it: see docs/routes.md."""

from datetime import datetime
from typing import Any, NamedTuple

from sapper import formats
from sapper._base import Cell, brief, cells_of
from sapper._service import limits
from sapper._service.refusals import Json
from sapper._service.subjects import decode_board
from sapper._service.tracks import parse_track, track_text
from sapper.action import Action
from sapper.board import Board
from sapper.errors import FormatError
from sapper.game import Status
from sapper.position import Position
from sapper.replay import STANDARD, Replay
from sapper.solver import safe_start

VERSION = 2


class Recording(NamedTuple):
    """What a `Replay` from another program has beside its board and its actions."""

    flags_stop_zeros: bool = False
    stray_clicks: tuple[int, int, int] = (0, 0, 0)
    mode: str = STANDARD
    player: str | None = None
    program: str | None = None
    track: str | None = None
    date: str | None = None

    @classmethod
    def of(cls, replay: Replay) -> "Recording":
        details: dict[str, Any] = {name: getattr(replay, name) for name in cls._fields}
        details["track"] = replay.track and track_text(replay.track)
        details["date"] = replay.date and replay.date.isoformat()
        return cls(**details)

    def details(self) -> dict[str, Any]:
        """The keyword arguments of `Replay`."""
        track = parse_track(self.track) if self.track else None
        return self._asdict() | {"track": track, "date": parse_date(self.date)}


def parse_date(text: str | None) -> datetime | None:
    try:
        return None if text is None else datetime.fromisoformat(text)
    except ValueError:
        raise FormatError(f"{brief(text)} is not a date in ISO 8601") from None


class StoredGame(NamedTuple):
    """`board` is a link's code, or None until the mines are laid.

    `moves` has every click. A game may begin in a `position`, or be a `recording` to watch.
    If mines may move, `first_board` has them as they were dealt.
    """

    version: int
    spec: str
    generator: str = "classic"
    difficulty: str | None = None
    seed: int | None = None
    board: str | None = None
    moves: str = ""
    rating: tuple[int, int] | None = None
    bbbv: tuple[int, int] | None = None
    guessing: str | None = None
    position: str | None = None
    trust_flags: bool = False
    recording: Recording | None = None
    first_board: str | None = None
    undone: bool = False

    @classmethod
    def of_replay(cls, replay: Replay) -> "StoredGame":
        limits.check_moves(len(replay.actions))
        board, position = replay.board, replay.first_position
        return cls(
            VERSION,
            str(board.spec),
            board=formats.encode_link(
                board if position else Board(board.mines, safe_start(board), board.topology)
            ),
            moves=" ".join(map(str, replay.actions)),
            position=str(position) if position else None,
            recording=Recording.of(replay),
        )

    def migrated(self) -> "StoredGame":
        """The same game in the present version."""
        if self.version == VERSION:
            return self
        if self.version != 1:
            raise FormatError(
                f"this game is stored in version {self.version}, "
                f"and this Sapper reads up to {VERSION}"
            )
        # Version 1 left out the first click, since the board has it as its start.
        start = decode_board(self.board).start if self.board else None
        moves = f"{Action('open', start)} {self.moves}" if start else self.moves
        return self._replace(version=VERSION, moves=moves)

    def actions(self) -> list[Action]:
        moves = self.moves.split()
        limits.check_moves(len(moves))
        return [Action.parse(move) for move in limits.until_stopped(moves)]

    def as_json(self) -> Json:
        return self._asdict() | {"recording": self.recording and self.recording._asdict()}


def view_of(
    stored: StoredGame,
    position: Position,
    board: Board | None,
    status: Status = Status.PLAYING,
    exploded: Cell | None = None,
) -> Json:
    """The game and what its player sees, which includes the mines only once it is over."""
    flags = position.flags
    secret = board.mines if board and status is not Status.PLAYING else None
    return {
        "game": stored.as_json(),
        "status": status.value,
        "position": str(position),
        "mines_left": (position.mines or 0) - len(flags),
        # In a position the start may still be covered, and to mark it would give it away.
        "start": board.start if board and not stored.position else None,
        "exploded": exploded,
        "mines": None if secret is None else cells_of(secret),
        "wrong_flags": None if secret is None else [flag for flag in flags if not secret[flag]],
        "undoable": False,
        "statistics": None,
    }
