"""What the rules of the game say of a candidate."""

import numpy as np

from sapper._base import COVERED, SIDES, margins_of
from sapper.board import Board
from sapper.errors import BudgetExceeded, ImpossiblePosition
from sapper.formats._squares import around
from sapper.formats.posted.meanings import UNOPENED, Candidate, out_of_sight
from sapper.position import Position
from sapper.solver import deduce

# A reading that this much work cannot rule out stays in.
_BUDGET = 2_000_000


def is_possible(candidate: Candidate) -> bool:
    """Whether some layout fits. A board's numbers were checked when it was made."""
    view = candidate.reading.value
    return isinstance(view, Board) or _fits(view, candidate.trusts_flags)


def fits_as_part(candidate: Candidate) -> bool:
    """Whether a grid whose edges nobody stated could be cut out of a larger board."""
    view = candidate.reading.value
    is_natural = candidate.reading.edges_unstated and candidate.rank < UNOPENED
    if not (is_natural and isinstance(view, Position) and view.covered.any()):
        return False
    return _fits(view._but(cut_off=SIDES), candidate.trusts_flags)


def say_the_same(one: Board | Position, other: Board | Position) -> bool:
    """Whether one is a layout, and the other is its position with nothing left to play."""
    position, board = (one, other) if isinstance(one, Position) else (other, one)
    return (
        isinstance(position, Position)
        and isinstance(board, Board)
        and np.array_equal(position.covered & (position.mines != 0), board.mines)
        and (position.mines == board.spec.mines or not out_of_sight(position).any())
    )


def _fits(position: Position, trusts_flags: bool) -> bool:
    if _has_clue_too_high(position):
        return False
    try:
        deduce(position, trust_flags=trusts_flags, budget=_BUDGET)
    except ImpossiblePosition:
        return False
    except BudgetExceeded:
        pass
    return True


def _has_clue_too_high(position: Position) -> bool:
    """Most wrong keys fail so. It spares `deduce` its search for the clues that clash."""
    margins = margins_of(position.cut_off)
    clues = np.pad(position.clues, margins, constant_values=COVERED)
    return bool((clues > around(clues == COVERED)).any())
