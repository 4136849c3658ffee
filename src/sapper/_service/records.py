"""Whether a game counts for the records, and as which kind of game. Only this file decides that.

The browser keeps the records, and the facts that no move shows: the help that it gave, and the
boards of its other games.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2s

from sapper._base import one_of
from sapper._service import limits
from sapper._service.refusals import Json
from sapper._service.stored import StoredGame
from sapper._service.subjects import decode_board
from sapper.errors import FormatError
from sapper.replay import Replay

# Each completes the sentence "It sets no record, since ...".
REASONS = {
    "hint": "you took a hint",
    "odds": "the probabilities were shown",
    "undo": "you used Undo",
    "watch": "Watch made a move",
    "analysis": "you analysed it",
    "layout": "you downloaded its mines",
    "known": "you have played this board before, or analysed it",
    "position": "it began from a position",
    "untracked": "it began in a release that did not note help",
}
_AT_ONCE = "the first click won it"


def marks_of(game: StoredGame) -> list[str]:
    """Short names for what a game gives away. Two games that share one are on the same board.

    One is for the mines as dealt, and one for where they are now. A seed has one too, since with
    another first click it may lay most of its mines in the same places.
    """
    if not game.board:
        return []
    marks = [mark_of_layout(code) for code in (game.first_board, game.board) if code]
    if game.seed is not None:
        marks.append(_digest(f"{game.spec} seed {game.seed}".encode()))
    return list(dict.fromkeys(marks))


@lru_cache(maxsize=32)  # Every move asks for it.
def mark_of_layout(code: str) -> str:
    board = decode_board(code)
    return _digest(str(board.spec).encode() + board.mines.tobytes())


def _digest(data: bytes) -> str:
    return blake2s(data, digest_size=6).hexdigest()


def standing(
    game: StoredGame,
    replay: Replay,
    *,
    given: bool,
    helped: str | None,
    counted: str | None,
    seen: Sequence[str],
    others: Sequence[StoredGame],
) -> Json:
    """What a game adds to the records. docs/routes.md describes the arguments and the reply."""
    if helped is not None:
        one_of(helped, tuple(REASONS), "kind of help")
    if counted is not None:
        one_of(counted, ("won", "lost"), "result")
    reason = helped or _reason_in_moves(game)
    # A game that has been counted is not spoilt by those that came after it.
    if not reason and not counted and _was_seen(game, seen, others):
        reason = "known"
    ended = replay.result != "unfinished" and not game.recording
    # Undo lets a game end again. A loss stays in the records, and a win is added only once.
    is_news = ended and counted != "won" and reason != "untracked"
    is_plain = is_news and not reason and not counted
    at_once = replay.won and _cells_clicked(replay) == 1
    spec = replay.board.spec
    return {
        "kind": {"spec": str(spec), "label": spec.label, "rules": _rules(game, given)},
        "adds": {
            "played": int(is_plain),
            "won": int(is_plain and replay.won),
            "helped": int(is_news and replay.won and not is_plain),
        },
        "time": replay.statistics.time if is_plain and replay.won and not at_once else None,
        "reason": REASONS[reason] if reason else _AT_ONCE if at_once else None,
        "counted": replay.result if is_news else counted,
    }


def _reason_in_moves(game: StoredGame) -> str | None:
    if game.position:
        return "position"
    return "undo" if game.undone else None


def _was_seen(game: StoredGame, seen: Sequence[str], others: Sequence[StoredGame]) -> bool:
    marks = set(seen)
    for other in limits.until_stopped(others):
        with suppress(FormatError):  # A damaged game must not keep a sound one from counting.
            marks.update(marks_of(other))
    return not marks.isdisjoint(marks_of(game))


def _cells_clicked(replay: Replay) -> int:
    return len({action.cell for action in replay.actions if action.kind != "flag"})


def _rules(game: StoredGame, given: bool) -> Json:
    """All that made the board easier or harder. The keys keep this order, for the browser."""
    dealing: Json = {
        "generator": game.generator,
        "difficulty": game.difficulty,
        "rating": game.rating,
        "bbbv": game.bbbv,
    }
    if game.position or given:
        dealing = {"origin": "position" if game.position else "given"}
    asked = {name: value for name, value in dealing.items() if value}
    return asked | {"guessing": game.guessing or "luck"}
