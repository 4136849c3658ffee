"""The routes that take a stored game, and the one that says what a game may be."""

from collections.abc import Sequence
from dataclasses import asdict

from sapper import formats, reviewing
from sapper._base import VERSION
from sapper._service import limits
from sapper._service.games import StoredGame, resumed
from sapper._service.refusals import Json
from sapper.dealing import DIFFICULTIES, GENERATORS
from sapper.errors import IllegalMove
from sapper.players import DEFAULT_PLAYER, PLAYERS
from sapper.spec import LEVELS, Spec


def about() -> Json:
    return {
        "version": VERSION,
        "levels": {name: str(Spec.parse(name)) for name in LEVELS},
        "generators": list(GENERATORS),
        "difficulties": DIFFICULTIES,
        "players": list(PLAYERS),
        "default_player": DEFAULT_PLAYER,
        "formats": {
            kind: [name for name in formats.WRITABLE if kind in formats.FORMATS[name].holds]
            for kind in ("board", "position")
        },
        "format_descriptions": {name: entry.description for name, entry in formats.FORMATS.items()},
        "limits": {
            "side": limits.SIDE,
            "request_bytes": limits.REQUEST_BYTES,
            "picture_bytes": limits.PICTURE_BYTES,
            "lines": limits.LINES,
            "moves": limits.MOVES,
            "seconds": limits.SECONDS,
        },
    }


def play(game: StoredGame, moves: Sequence[str] = ()) -> Json:
    with resumed(game) as live:
        for move in limits.until_stopped(moves):
            live.play(move)
        return live.view()


def review(game: StoredGame, player: str = DEFAULT_PLAYER) -> Json:
    with resumed(game) as live:
        board = live.game.board
        if board is None:
            raise IllegalMove("there is nothing to review before the first click")
        clicks = live.clicks()
    judged = reviewing.review(board, (cell for _, cell in limits.until_stopped(clicks)), player)
    return {"moves": [asdict(move) | {"after": clicks[move.index][0]} for move in judged]}
