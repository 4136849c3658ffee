"""Proving cells safe or mined by one named method."""

from dataclasses import dataclass

import numpy as np

from sapper import _bridge, _core
from sapper._base import (
    Cells,
    margins_of,
    one_of,
    require_memory,
    sides_in_words,
    whole_number,
)
from sapper._bridge import ANALYSIS_BUDGET, Engine, Padding
from sapper._core import Logic
from sapper.errors import BudgetExceeded, InvalidSpec
from sapper.position import Position
from sapper.topology import plain

_LARGE_POSITION = 250_000
# With no total a search can take over, so a count is first given only this much work.
_QUICK_COUNT = 200_000
# A search's unit of work takes a fraction of the time of a count's, and next to no memory.
_SEARCH_SHARE = 5
_METHODS = {
    "single": ("single",),
    "subset": ("single", "subset"),
    "gauss": ("single", "subset", "gauss"),
    # A matrix would add nothing. Where a region has too many layouts to walk through, counting
    # proves the same cells.
    "tank": ("single", "subset", "tank", "count"),
}


@dataclass(frozen=True)
class Deduction:
    """The covered cells that a method proves."""

    safe: Cells
    mines: Cells


def deduce(
    position: Position,
    method: str = "tank",
    *,
    trust_flags: bool = False,
    budget: int = ANALYSIS_BUDGET,
) -> Deduction:
    """Repeats a method and the simpler ones until nothing more follows. No cell is opened.

    The methods are `single`, `subset`, `gauss` and `tank`. Only `tank` uses the total of mines,
    finds every certain cell, and is sure to notice an impossible position.
    """
    methods = _METHODS[one_of(method, _METHODS, "method")]
    with borrow_for(position) as engine:
        return prove(engine, position, methods, trust_flags, budget)


def require_position(position: object) -> None:
    if not isinstance(position, Position):
        raise InvalidSpec(f"expected a Position, not {type(position).__name__}")


def borrow_for(position: Position) -> Engine:
    require_position(position)
    if not position.cut_off:
        return Engine.borrow(position.topology)
    rows, columns = margins_of(position.cut_off)
    return Engine.borrow(plain(position.width + sum(columns), position.height + sum(rows)))


def require_exact(position: Position, job: str) -> None:
    """Refuses a position that leaves out something which its player can see."""
    require_position(position)
    if not position.is_exact:
        lacks = "has an open cell with no number"
        if position.cut_off:
            lacks = f"is cut off at the {sides_in_words(position.cut_off)}"
        elif position.unseen:
            lacks = f"does not show {position.unseen[0]}"
        raise InvalidSpec(f"{job} needs the whole board, but this position {lacks}")


def prove(
    engine: Engine, position: Position, methods: tuple[str, ...], trust_flags: bool, budget: int
) -> Deduction:
    return Deduction(*proven_cells(engine, position, methods, trust_flags, budget))


def proven_cells(
    engine: Engine, position: Position, methods: tuple[str, ...], trust_flags: bool, budget: int
) -> tuple[Cells, Cells]:
    """Loads a position and gives the safe cells and mines that the methods prove, or raises.

    Of a part, the engine gets the padded whole, and only the cells that are shown are given.
    """
    if position.clues.size > _LARGE_POSITION:
        # The frontier and the list of proven cells are both longest on a half-open board.
        share = np.count_nonzero(position.covered) / position.clues.size
        require_memory(position.width, position.height, 24 + 300 * min(share, 1 - share))
    budget = whole_number(budget, "the budget", 1, 400_000_000)
    padding = Padding(position) if position.is_part else None
    engine.load(padding.whole if padding else position, trust_flags)
    logic, too_hard = _exhaust(engine, methods, budget)
    if logic.impossible:
        raise _bridge.impossible(engine, logic, Padding(position), trust_flags)
    safe, mines = engine.known.proofs()
    if padding:
        safe, mines = padding.shown(safe), padding.shown(mines)
    if too_hard:
        raise BudgetExceeded(
            "the frontier is too wide to count within the budget: "
            f"{len(safe):,} safe cells and {len(mines):,} mines were proven",
            safe,
            mines,
        )
    return safe, mines


def _exhaust(engine: Engine, methods: tuple[str, ...], budget: int) -> tuple[Logic, bool]:
    """Proves all that it can. Returns the last logic used, and whether the answer is unfinished.

    Where a count gives up, a search finds the cells that the clues alone make certain.
    """
    has_total = engine.known.total >= 0
    logic = engine.logic(methods, budget if has_total else min(budget, _QUICK_COUNT))
    logic.exhaust()
    if logic.impossible or not logic.too_hard:
        return logic, False
    undecided = engine.known.undecided
    search = _core.Certainty(engine.known)
    search.prove(_SEARCH_SHARE * budget)
    if search.impossible:
        engine.known.clash = search.last_clue
    elif not has_total and not search.too_hard:
        return logic, False
    elif has_total and engine.known.undecided == undecided:
        return logic, True
    # What the search proved may have made the rest narrow enough.
    logic = engine.logic(methods, budget)
    logic.exhaust()
    return logic, logic.too_hard
