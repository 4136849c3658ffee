"""The exact probability of a mine on every covered cell."""

from dataclasses import dataclass, field

import numpy as np

from sapper._base import (
    COVERED,
    REPR_CELLS,
    Cells,
    Probabilities,
    cells_of,
    frozen,
    require_memory,
)
from sapper._bridge import ANALYSIS_BUDGET, Recipe, generator_name
from sapper._core import COMPLETE
from sapper._drawing import analysis_svg
from sapper.position import Position
from sapper.solver._deduction import borrow_for, proven_cells
from sapper.spec import Spec


@dataclass(frozen=True, eq=False)
class Analysis:
    """All that follows from a position.

    `safe` and `mines` are every certain cell, and `wrong_flags` the flags on safe cells.
    `mine_probability` is NaN on open cells, and exactly 0.0 or 1.0 on the certain cells and on no
    others. It is None if the total of mines is unknown, since probabilities need one.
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
        return analysis_svg(
            position._header(),
            position.clues,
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
    budget: int = ANALYSIS_BUDGET,
) -> Analysis:
    """Counts the layouts that fit the position, all taken as equally likely.

    With nothing open and a `generator`, the mines are yet to be laid, so any cell is safe to open.

    Raises `ImpossiblePosition` if no layout fits, and `BudgetExceeded`, with the cells proven so
    far, if a region of the frontier takes more than `budget` units of work.
    """
    with borrow_for(position) as engine:
        if generator is not None and awaits_first_click(position, generator):
            require_memory(position.width, position.height, 160)  # A tuple for each cell.
            zeros = frozen(np.zeros(position.clues.shape))
            return Analysis(position, cells_of(position.covered), (), (), zeros)
        safe, mines = proven_cells(engine, position, COMPLETE, trust_flags, budget)
        counted = position.mines is not None
        chances = engine.logic(COMPLETE, budget).counter.chances() if counted else None
    wrong_flags = tuple(sorted(set(position.flags) & set(safe))) if position.flags else ()
    return Analysis(position, safe, mines, wrong_flags, chances)


def awaits_first_click(position: Position, generator: str | None) -> bool:
    """Whether the generator's rule applies. If so, checks that it has room for the mines."""
    if generator is None:
        return False
    generator = generator_name(generator)
    if position.clues.max() != COVERED:
        return False
    spec = Spec(position.width, position.height, position.mines or 0)
    Recipe(spec, generator).check_start((0, 0))
    return True
