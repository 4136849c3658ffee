"""Proving cells safe or mined by one named method."""

from dataclasses import dataclass

import numpy as np

from sapper._base import Cells, one_of, require_memory, whole_number
from sapper._bridge import ANALYSIS_BUDGET, Engine, impossible
from sapper.errors import BudgetExceeded, InvalidSpec
from sapper.position import Position

_LARGE_POSITION = 250_000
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


def borrow_for(position: Position) -> Engine:
    if not isinstance(position, Position):
        raise InvalidSpec(f"expected a Position, not {type(position).__name__}")
    return Engine.borrow(position.width, position.height)


def prove(
    engine: Engine, position: Position, methods: tuple[str, ...], trust_flags: bool, budget: int
) -> Deduction:
    """Loads a position and exhausts the methods on it, or raises the reason why it cannot."""
    if position.clues.size > _LARGE_POSITION:
        # The frontier and the list of proven cells are both longest on a half-open board.
        share = np.count_nonzero(position.covered) / position.clues.size
        require_memory(position.width, position.height, 24 + 300 * min(share, 1 - share))
    logic = engine.logic(methods, whole_number(budget, "the budget", 1, 400_000_000))
    engine.load(position, trust_flags)
    logic.exhaust()
    if logic.impossible:
        raise impossible(engine, logic, position, trust_flags)
    safe, mines = engine.known.proofs()
    if logic.too_hard:
        raise BudgetExceeded(
            "the frontier is too wide to count within the budget: "
            f"{len(safe):,} safe cells and {len(mines):,} mines were proven",
            safe,
            mines,
        )
    return Deduction(safe, mines)
