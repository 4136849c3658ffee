"""The routes that take a stored game, and the one that says what a game may be."""

from collections.abc import Sequence

from sapper import coach, formats
from sapper._base import VERSION
from sapper._service import limits, records, topology_routes
from sapper._service.games import resumed
from sapper._service.refusals import Json
from sapper._service.results import as_json
from sapper._service.stored import StoredGame, view_of
from sapper.boards import DIFFICULTIES, GENERATORS
from sapper.solver import DEFAULT_PLAYER, PLAYERS
from sapper.spec import LEVELS, Spec

_PLAYER_DESCRIPTIONS = {
    "simple": "one number at a time",
    "matrix": "numbers as equations",
    "tank": "tries every layout",
    "safest": "takes the least risk",
    "strong": "looks ahead",
    "best": "wins the most games",
}


def about() -> Json:
    return {
        "version": VERSION,
        "levels": {name: str(Spec.parse(name)) for name in LEVELS},
        "grids": topology_routes.named_grids(),
        "grid_pictures": topology_routes.grid_pictures(),
        "generators": list(GENERATORS),
        "difficulties": DIFFICULTIES,
        "players": list(PLAYERS),
        "player_descriptions": {name: _PLAYER_DESCRIPTIONS[name] for name in PLAYERS},
        "default_player": DEFAULT_PLAYER,
        "formats": {
            kind: [name for name in formats.WRITABLE if kind in formats.FORMATS[name].holds]
            for kind in ("board", "position")
        },
        "topology_formats": [
            name for name in formats.WRITABLE if "topology" in formats.FORMATS[name].holds
        ],
        "readable": list(formats.READABLE),
        "format_descriptions": {name: entry.description for name, entry in formats.FORMATS.items()},
        "limits": {
            "side": limits.SIDE,
            "graph_cells": limits.GRAPH_CELLS,
            "request_bytes": limits.REQUEST_BYTES,
            "picture_bytes": limits.PICTURE_BYTES,
            "lines": limits.LINES,
            "moves": limits.MOVES,
            "seconds": limits.SECONDS,
        },
    }


def play(game: StoredGame, moves: Sequence[str] = (), until: int | None = None) -> Json:
    with resumed(game) as live:
        for move in limits.until_stopped(moves):
            live.play(move)
        if until is None:
            return live.view() | {"marks": records.marks_of(live.stored)}
        replay = live.replay
        return view_of(live.stored, replay.position_after(until), replay.board)


def count(
    game: StoredGame,
    given: bool = False,
    helped: str | None = None,
    counted: str | None = None,
    seen: Sequence[str] = (),
    others: Sequence[StoredGame] = (),
) -> Json:
    with resumed(game) as live:
        stored, replay = live.stored, live.replay
    return records.standing(
        stored, replay, given=given, helped=helped, counted=counted, seen=seen, others=others
    )


def review(game: StoredGame, player: str = DEFAULT_PLAYER, effort: float = 0) -> Json:
    with resumed(game) as live:
        replay = live.replay
    found = coach.review(replay, player=player, effort=effort)
    return {
        "moves": [as_json(move) | {"after": move.index} for move in found],
        "pauses": [as_json(pause) for pause in found.pauses],
        "text": found.text,
        "account": coach.account_in_words(coach.summarize([found])),
    }
