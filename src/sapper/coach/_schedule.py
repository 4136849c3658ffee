"""Which positions a player missed, and when each should come back."""

from typing import NamedTuple

from sapper.coach._habits import FIRST_SECOND
from sapper.coach._moves import ReviewedMove
from sapper.coach._reviews import Review

_MINUTE, _DAY = 60, 86_400
# The seconds until a position comes back, by its level.
_WAITS = (_MINUTE, 10 * _MINUTE, _DAY, 3 * _DAY, 7 * _DAY, 21 * _DAY)
FIRST_LEVEL = 1
_MISSES_OF_A_GAME = 3


class Showing(NamedTuple):
    """The `wait` is in seconds. It is None once the position is learnt."""

    level: int
    wait: int | None


def next_showing(level: int | None, is_right: bool) -> Showing | None:
    """What an answer does to a position. A fresh drill has no `level`, and is kept if missed."""
    if level is None:
        return None if is_right else Showing(FIRST_LEVEL, _WAITS[FIRST_LEVEL])
    level = max(level, 0) + 1 if is_right else 0
    return Showing(level, _WAITS[level] if level < len(_WAITS) else None)


def missed_moves(review: Review) -> list[ReviewedMove]:
    """The last few moves that passed over a safe cell, but for the guesses of the first second."""
    began = review[0].time if review and review[0].verdict == "start" else None

    def is_deliberate(move: ReviewedMove) -> bool:
        return began is not None and move.time is not None and move.time - began < FIRST_SECOND

    missed = [move for move in review if move.pattern and move.steps and not is_deliberate(move)]
    return missed[-_MISSES_OF_A_GAME:]
