"""The proof of a given cell, and of the safe cell that is easiest to see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from sapper._base import (
    COVERED,
    Cell,
    Cells,
    Mask,
    cells_of,
    mask_of,
    percent,
)
from sapper._bridge import ANALYSIS_BUDGET, PLAYER_BUDGET
from sapper._core import COMPLETE
from sapper.coach.proofs._english import listed
from sapper.coach.proofs._ladder import UNPROVEN, Given, Ladder
from sapper.coach.proofs._steps import Step, deciding_clues, patterns_to, steps_to
from sapper.coach.proofs._view import View
from sapper.errors import (
    BudgetExceeded,
    IllegalMove,
    ImpossiblePosition,
    InvalidSpec,
    UncertainCell,
)
from sapper.position import Position
from sapper.solver import Analysis, Deduction, analyze, borrow_for, prove, require_position

# A larger position is counted as a whole only if the answer depends on it.
_CHECKED_CELLS = 40_000
_CHECK_BUDGET = 200_000
_SAFE_CELLS_COMPARED = 60
_HARD_CELLS_COMPARED = 8
# Cells within so many steps of a place are close enough for the easiest of them to be preferred.
CLOSE = 2


@dataclass(frozen=True)
class Hint:
    """A safe `cell` and the `steps` that prove it; or None and no steps, if there is none.

    `wrong_flags` are the flags on cells proven safe, and `cell` may be one of them. `text` says
    whether there is a safe move, without giving it away. A proof past the budget has no steps.
    `clues` are where to look. `overflagged` clues have more flags around them than their number.
    """

    cell: Cell | None
    steps: tuple[Step, ...]
    wrong_flags: Cells
    text: str
    clues: Cells = ()
    overflagged: Cells = ()


def explain(position: Position, cell: Cell, *, trust_flags: bool = False) -> tuple[Step, ...]:
    """The steps that prove a covered cell safe or a mine, and only those that it needs.

    Single clues are preferred, then pairs, then a small set of clues, then the total of mines.
    Raises `UncertainCell` if there is no proof, and `BudgetExceeded` if it is too hard to find.
    """
    require_position(position)
    cell = position.topology.checked(cell)
    if cell in position.unseen:
        raise InvalidSpec(f"{cell} is unseen, and may be open: choose a covered cell to explain")
    if position.clues[cell] != COVERED:
        raise InvalidSpec(f"{cell} is already open: choose a covered cell to explain")
    if position.clues.size <= _CHECKED_CELLS:
        _certain(position, trust_flags, _CHECK_BUDGET)
    flags = position.flags if trust_flags else ()
    if cell in flags:
        text = f"{cell} is flagged, and the flags are trusted."
        return (Step((), False, (), (cell,), text, caption=text),)
    view = View(position)
    ladder, cell = Ladder(view, Given(_mask(view, flags))), view.padding.in_whole(cell)
    try:
        climb_to(ladder, cell, trust_flags)
    except ImpossiblePosition:
        _certain(position, trust_flags)  # Its error names the clues that clash.
        raise
    return steps_to(ladder, [cell])[1]


def explain_all(position: Position) -> Iterator[Step]:
    """The steps that prove every certain cell of a whole board, each once, the easiest first."""
    view, found = View(position), analyze(position)
    given = Given(_mask(view, ()))
    certain = _mask(view, found.safe + found.mines)
    while (goals := certain & (given.rank == UNPROVEN)).any():
        ladder = Ladder(view, given)
        _climb_to_any(ladder, goals)
        easiest = cells_of(ladder.lowest(goals))[:_SAFE_CELLS_COMPARED]
        for step in steps_to(ladder, easiest, all_safe=True, all_mines=True)[1]:
            given.add(step.safe, step.mines)
            yield step


def hint(position: Position, *, skip_flagged: bool = False, near: Cell | None = None) -> Hint:
    """The safe cell that is easiest to prove, or that a guess is forced. Flags are no evidence.

    With `skip_flagged`, a flag on a proven mine is taken as the player's own work, and the steps
    do not prove it again. That suits a game in progress, where it makes hints much shorter.
    With `near`, it is the easiest within two steps of that cell, or else the nearest.

    Raises `IllegalMove` if only mines are left, and `BudgetExceeded` if it cannot tell.
    """
    require_position(position)
    if near is not None:
        near = position.topology.checked(near, "near")
    return hint_within(position, skip_flagged, near, CLOSE)


def hint_within(position: Position, skip_flagged: bool, near: Cell | None, reach: int) -> Hint:
    """The easiest safe cell within `reach` of `near`, or else the easiest of the nearest."""
    found = _find_safe_cells(position)
    if not found.safe:
        if not position.is_exact:
            return _with_flags_checked(position, None, (), (), _why_no_safe_cell(position))
        if len(found.mines) == np.count_nonzero(position.covered):
            raise IllegalMove("no move is left: every covered cell is a mine")
        if np.count_nonzero(position.covered) == position.topology.size:
            return Hint(None, (), (), "Nothing is open yet: start anywhere.")
        return _with_flags_checked(position, None, (), (), _why_no_safe_cell(position))

    view = View(position)
    flagged, safe = _mask(view, position.flags), _mask(view, found.safe)
    given = flagged & _mask(view, found.mines if skip_flagged else ())
    ladder = Ladder(view, Given(given))
    text = "There is a safe move."
    close = position.topology.closest(found.safe, near, reach) if near else found.safe
    goals = safe if near is None else _mask(view, close)
    try:
        _climb_to_any(ladder, goals)
        easiest = ladder.lowest(goals)
        candidates = cells_of(easiest & ~flagged) or cells_of(easiest)
        if near is not None:
            candidates = view.position.topology.closest(candidates, view.padding.in_whole(near))
        cell, steps = steps_to(ladder, candidates[:_SAFE_CELLS_COMPARED], all_safe=True)
    except BudgetExceeded:
        cell, steps, text = close[0], (), "There is a safe move, but its proof is too long."
    wrong_flags = view.padding.shown(cells_of(flagged & safe))
    return _with_flags_checked(position, cell, steps, wrong_flags, text)


def easiest_proof(position: Position, cells: Cells, near: Cell | None) -> tuple[Step, ...]:
    """The proof of whichever of these certain cells is easiest, be it safe or a mine.

    The flags are trusted. Of cells that are as easy, those close to `near` are preferred.
    """
    view = View(position)
    ladder, goals = Ladder(view, Given(_mask(view, position.flags))), _mask(view, cells)
    if not ladder.climb_easily(goals):
        close = position.topology.closest(cells, near or cells[0], CLOSE)
        _climb_hard(ladder, close[:_HARD_CELLS_COMPARED], goals)
    easiest = cells_of(ladder.lowest(goals))
    if near is not None:
        easiest = view.position.topology.closest(easiest, view.padding.in_whole(near), CLOSE)
    return steps_to(ladder, easiest[:_SAFE_CELLS_COMPARED], all_safe=True, all_mines=True)[1]


def patterns_at_hand(position: Position, mines: Cells, near: Cell | None) -> list[str]:
    """The patterns in the proof of a hint in a game, once these `mines` are known."""
    if not (safe := _certain(position).safe):
        return []
    view, closest = View(position), position.topology.closest
    given, goals = _mask(view, mines), _mask(view, closest(safe, near, CLOSE) if near else safe)
    ladder = Ladder(view, Given(given))
    _climb_to_any(ladder, goals)
    easiest = cells_of(ladder.lowest(goals))
    easiest = closest(easiest, near) if near else easiest
    return list(patterns_to(ladder, easiest[:_SAFE_CELLS_COMPARED]))


def _mask(view: View, cells: Cells) -> Mask:
    """Cells of the user's position, as a mask of the view."""
    return mask_of(view.position.clues, map(view.padding.in_whole, cells))


def _why_no_safe_cell(position: Position) -> str:
    """A guess is called forced only if the position has all that the player can know."""
    if position.is_part:
        return "Safe cells: none in the part shown. The rest of the board may have one."
    if not position.is_exact:
        return "No cell can be proven safe by the numbers that are known."
    if position.mines is None:
        return "No cell can be proven safe: you must guess, unless the total of mines proves one."
    return "No cell can be proven safe: you must guess."


def _with_flags_checked(
    position: Position, cell: Cell | None, steps: tuple[Step, ...], wrong_flags: Cells, text: str
) -> Hint:
    if not position.flags:
        return Hint(cell, steps, (), text, deciding_clues(steps))
    if wrong_flags:
        flags, are = ("flag", "is") if len(wrong_flags) == 1 else ("flags", "are")
        text += f" The {flags} on {listed(wrong_flags)} {are} wrong."
    flags_around = position.topology.around(mask_of(position.clues, position.flags))
    overflagged = cells_of((position.clues >= 0) & (flags_around > position.clues))
    if overflagged:
        numbers, have = ("number", "has") if len(overflagged) == 1 else ("numbers", "have")
        text += f" The {numbers} at {listed(overflagged)} {have} too many flags."
    return Hint(cell, steps, wrong_flags, text, deciding_clues(steps), overflagged)


def climb_to(ladder: Ladder, cell: Cell, trust_flags: bool = False) -> None:
    """Ranks a cell, by what is near it if that is enough, or raises the reason why it cannot."""
    ladder.focus(cell)
    if ladder.climb_easily(cell):
        return
    padding = ladder.view.padding
    goal, asked = mask_of(padding.whole.clues, [cell]), padding.in_part(cell)
    if ladder.climb_near([cell], goal):
        return
    try:
        analysis = analyze(padding.part, trust_flags=trust_flags)
    except BudgetExceeded as error:
        if asked not in error.safe + error.mines:
            raise
    else:
        if asked not in analysis.safe + analysis.mines:
            raise _uncertain(analysis, asked)
    ladder.focus(None)
    if not ladder.climb_easily(goal):
        _climb_hard(ladder, [cell], goal)


def _uncertain(analysis: Analysis, cell: Cell) -> UncertainCell:
    if analysis.mine_probability is None:
        why = "the clues allow both, and a probability needs the total of mines"
        if analysis.position.cut_off:
            why = "the clues in the part shown allow both"
        return UncertainCell(f"{cell} may be safe or a mine: {why}", cell, None)
    risk = float(analysis.mine_probability[cell])
    why = f"its chance of a mine is {percent(risk)}"
    return UncertainCell(f"{cell} cannot be proven safe or a mine: {why}", cell, risk)


def _climb_to_any(ladder: Ladder, safe: Mask) -> None:
    if not ladder.climb_easily(safe):
        without_total = _certain(ladder.view.position._but(mines=None, flags=()))
        aims = [cell for cell in without_total.safe if safe[cell]] or cells_of(safe)
        _climb_hard(ladder, aims[:_HARD_CELLS_COMPARED], safe)


def _climb_hard(ladder: Ladder, cells: Sequence[Cell], goals: Mask) -> None:
    has_total = ladder.view.position.mines is not None
    if not (ladder.climb_near(cells, goals) or (has_total and ladder.climb_by_total(cells, goals))):
        cell = ladder.view.name(cells[0])
        raise BudgetExceeded(f"{cell} is certain, but its proof takes too many clues to find")


def _certain(
    position: Position, trust_flags: bool = False, budget: int = PLAYER_BUDGET
) -> Deduction:
    """The cells proven within a budget."""
    try:
        return _prove(position, trust_flags, budget)
    except BudgetExceeded as error:
        return Deduction(error.safe, error.mines)


def _find_safe_cells(position: Position) -> Deduction:
    """Some safe cells, or none only if there are none. The larger budget is a last resort."""
    for budget in PLAYER_BUDGET, ANALYSIS_BUDGET:
        try:
            return _prove(position, False, budget)
        except BudgetExceeded as error:
            found = Deduction(error.safe, error.mines)
            if found.safe:
                break
            if budget == ANALYSIS_BUDGET:
                raise
    return found


def _prove(position: Position, trust_flags: bool, budget: int) -> Deduction:
    with borrow_for(position) as engine:
        return prove(engine, position, COMPLETE, trust_flags, budget)
