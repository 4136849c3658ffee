"""The proof of a given cell, and of the safe cell that is easiest to see."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from sapper import _checks
from sapper._arrays import Mask, cells_of
from sapper._checks import Cell
from sapper._core.logic import COMPLETE
from sapper._engine import ANALYSIS_BUDGET, PLAYER_BUDGET
from sapper.analysis import analyze
from sapper.deduction import Deduction, borrow_for, prove
from sapper.errors import BudgetExceeded, Cells, IllegalMove, InvalidSpec, UncertainCell
from sapper.explanations._english import listed, percent
from sapper.explanations._ladder import Ladder
from sapper.explanations._steps import Step, steps_to
from sapper.explanations._view import View, mask_of
from sapper.position import Position

# A larger position is counted as a whole only if the answer depends on it.
_CHECKED_CELLS = 40_000
_SAFE_CELLS_COMPARED = 60


@dataclass(frozen=True)
class Hint:
    """A safe `cell` and the `steps` that prove it; or None and no steps, if a guess is forced.

    `wrong_flags` are the flags on cells proven safe, and `cell` may be one of them. `text` says
    whether there is a safe move, without giving it away.
    """

    cell: Cell | None
    steps: tuple[Step, ...]
    wrong_flags: Cells
    text: str


def explain(position: Position, cell: Cell, *, trust_flags: bool = False) -> tuple[Step, ...]:
    """The steps that prove a covered cell safe or a mine, and only those that it needs.

    Single clues are preferred, then pairs, then a small set of clues, then the total of mines.
    Raises `UncertainCell` if there is no proof, and `BudgetExceeded` if it is too hard to find.
    """
    _require_position(position)
    cell = _checks.cell_on_board(cell, position.width, position.height)
    if position.clues[cell] >= 0:
        raise InvalidSpec(f"{cell} is already open: choose a covered cell to explain")
    if position.clues.size <= _CHECKED_CELLS:
        with suppress(BudgetExceeded):
            _certain(position, trust_flags, PLAYER_BUDGET)
    flags = position.flags if trust_flags else ()
    if cell in flags:
        return (Step((), False, (), (cell,), f"{cell} is flagged, and the flags are trusted."),)
    ladder = Ladder(View(position), mask_of(position, ()), mask_of(position, flags), trust_flags)
    climb_to(ladder, cell, trust_flags)
    return steps_to(ladder, [cell])[1]


def hint(position: Position, *, skip_flagged: bool = False) -> Hint:
    """The safe cell that is easiest to prove, or that a guess is forced. Flags are no evidence.

    With `skip_flagged`, a flag on a proven mine is taken as the player's own work, and the steps
    do not prove it again. That suits a game in progress, where it makes hints much shorter.

    Raises `IllegalMove` if only mines are left, and `BudgetExceeded` if it cannot tell.
    """
    _require_position(position)
    try:
        found = _certain(position, False, PLAYER_BUDGET)
    except BudgetExceeded as error:
        partial = Deduction(error.safe, error.mines)
        found = partial if partial.safe else _certain(position, False, ANALYSIS_BUDGET)
    if not found.safe:
        if len(found.mines) == np.count_nonzero(position.covered):
            raise IllegalMove("no move is left: every covered cell is a mine")
        if position.covered.all():
            return Hint(None, (), (), "Nothing is open yet: start anywhere.")
        return Hint(None, (), (), "No cell can be proven safe: you must guess.")

    flagged, safe = mask_of(position, position.flags), mask_of(position, found.safe)
    given = flagged & mask_of(position, found.mines if skip_flagged else ())
    ladder = Ladder(View(position), mask_of(position, ()), given)
    if not ladder.climb_easily(safe):
        _climb_to_any(ladder, safe)
    easiest = ladder.lowest(safe)
    candidates = cells_of(easiest & ~flagged) or cells_of(easiest)
    cell, steps = steps_to(ladder, candidates[:_SAFE_CELLS_COMPARED], all_safe=True)
    wrong_flags = cells_of(flagged & safe)
    text = "There is a safe move."
    if wrong_flags:
        flags, are = ("flag", "is") if len(wrong_flags) == 1 else ("flags", "are")
        text += f" The {flags} on {listed(wrong_flags)} {are} wrong."
    return Hint(cell, steps, wrong_flags, text)


def climb_to(ladder: Ladder, cell: Cell, trust_flags: bool = False) -> None:
    """Ranks a cell, or raises the reason why it cannot be."""
    position = ladder.view.position
    goal = mask_of(position, [cell])
    if ladder.climb_easily(goal) or ladder.climb_near(cell, goal):
        return
    analysis = analyze(position, trust_flags=trust_flags)
    if cell in analysis.safe or cell in analysis.mines:
        _climb_far(ladder, cell, goal)
    elif analysis.mine_probability is None:
        why = "the clues allow both, and a probability needs the total of mines"
        raise UncertainCell(f"{cell} may be safe or a mine: {why}", cell, None)
    else:
        risk = float(analysis.mine_probability[cell])
        why = f"it has a {percent(risk)} chance of a mine"
        raise UncertainCell(f"{cell} cannot be proven safe or a mine: {why}", cell, risk)


def _climb_to_any(ladder: Ladder, safe: Mask) -> None:
    try:
        local = _certain(Position._adopt(ladder.view.position.clues, None), False, PLAYER_BUDGET)
    except BudgetExceeded as error:
        local = Deduction(error.safe, error.mines)
    cell = (local.safe or cells_of(safe))[0]
    if not ladder.climb_near(cell, safe):
        _climb_far(ladder, cell, safe)


def _climb_far(ladder: Ladder, cell: Cell, goals: Mask) -> None:
    if ladder.view.position.mines is None or not ladder.climb_far(cell, goals, True):
        raise BudgetExceeded(f"{cell} is certain, but its proof takes too many clues to find")


def _certain(position: Position, trust_flags: bool, budget: int) -> Deduction:
    with borrow_for(position) as engine:
        return prove(engine, position, COMPLETE, trust_flags, budget)


def _require_position(position: object) -> None:
    if not isinstance(position, Position):
        raise InvalidSpec(f"expected a Position, not {type(position).__name__}")
