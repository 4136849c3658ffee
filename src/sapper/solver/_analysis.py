"""The exact probability of a mine on every covered cell."""

from dataclasses import dataclass, field
from numbers import Real

import numpy as np

from sapper import _bridge, _drawing
from sapper._base import (
    COVERED,
    REPR_CELLS,
    Cells,
    Probabilities,
    brief,
    cells_of,
    frozen,
    require_memory,
)
from sapper._bridge import ANALYSIS_BUDGET, Padding
from sapper._core import COMPLETE
from sapper.errors import BudgetExceeded, InvalidSpec
from sapper.position import Position
from sapper.solver._deduction import borrow_for, proven_cells
from sapper.spec import Spec

_LEAST_DENSITY = 0.001


@dataclass(frozen=True, eq=False)
class Analysis:
    """All that follows from a position.

    `safe` and `mines` are every certain cell, and `wrong_flags` the flags on safe cells.
    `mine_probability` is NaN on open and unseen cells, and exactly 0.0 or 1.0 on the certain cells
    and on no others. It is None if there is neither a total for the cells shown nor a density.
    """

    position: Position = field(repr=False)
    safe: Cells
    mines: Cells
    wrong_flags: Cells
    mine_probability: Probabilities | None = field(repr=False)

    def __init__(
        self,
        position: Position,
        safe: Cells,
        mines: Cells,
        wrong_flags: Cells,
        mine_probability: Probabilities | None,
    ) -> None:
        # Three times as quick as the way in which a dataclass gets past frozen.
        fields = vars(self)
        fields["position"], fields["safe"], fields["mines"] = position, safe, mines
        fields["wrong_flags"], fields["mine_probability"] = wrong_flags, mine_probability

    def _svg(self) -> str:
        position = self.position
        return _drawing.analysis_svg(
            position._header(),
            position.topology,
            position.clues,
            position.covered,
            position.flags,
            self.safe,
            self.mines,
            self.mine_probability,
        )

    def _repr_svg_(self) -> str | None:
        return self._svg() if self.position.clues.size <= REPR_CELLS else None


def analyze(
    position: Position,
    *,
    trust_flags: bool = False,
    generator: str | None = None,
    density: float | None = None,
    budget: int = ANALYSIS_BUDGET,
) -> Analysis:
    """Counts the layouts that fit the position, all taken as equally likely.

    With nothing open and a `generator`, the mines are yet to be laid, so any cell is safe to open.

    The total is not used if a side is cut off. Where there is none to use, the risks are those if
    each cell held a mine with the probability `density`. That never makes a cell certain.

    Raises `ImpossiblePosition` if no layout fits, and `BudgetExceeded`, with the cells proven so
    far, if a region of the frontier takes more than `budget` units of work. With no total, a
    search takes over from the count, so that happens only if the search runs out too.
    """
    density = None if density is None else checked_density(density)
    with borrow_for(position) as engine:
        if generator is not None and awaits_first_click(position, generator):
            require_memory(position.width, position.height, 160)  # A tuple for each cell.
            zeros = frozen(np.zeros(position.clues.shape))
            return Analysis(position, cells_of(position.covered), (), (), zeros)
        safe, mines = proven_cells(engine, position, COMPLETE, trust_flags, budget)
        chances = None
        if has_own_total(position):
            chances = engine.logic(COMPLETE, budget).counter.chances()
        elif density is not None:
            if not engine.logic(COMPLETE, budget).counter.count_by_density(density):
                too_wide = "the frontier is too wide to count its risks within the budget"
                raise BudgetExceeded(too_wide, safe, mines)
            chances = engine.logic(COMPLETE, budget).counter.chances()
    if position.is_part and chances is not None:
        chances = Padding(position).shown_chances(chances)
    wrong_flags = tuple(sorted(set(position.flags) & set(safe))) if position.flags else ()
    return Analysis(position, safe, mines, wrong_flags, chances)


def has_own_total(position: Position) -> bool:
    """Whether there is a total that counts just the cells of the position."""
    return position.mines is not None and not position.cut_off


def checked_density(density: object) -> float:
    if not (isinstance(density, Real) and _LEAST_DENSITY <= float(density) <= 1 - _LEAST_DENSITY):
        raise InvalidSpec(
            f"the density must be a share from {_LEAST_DENSITY} to {1 - _LEAST_DENSITY}, "
            f"such as 0.2 for expert, not {brief(density)}"
        )
    return float(density)


def awaits_first_click(position: Position, generator: str | None) -> bool:
    """Whether the generator's rule applies. If so, checks that it has room for the mines."""
    if generator is None:
        return False
    generator = _bridge.generator_name(generator)
    if position.clues.max() != COVERED or not position.is_exact:
        return False
    spec = Spec(position.width, position.height, position.mines or 0, position.topology)
    _bridge.Recipe(spec, generator).roomiest_start()
    return True
