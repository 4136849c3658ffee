"""A position as clues and the covered cells that they touch."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache

import numpy as np

from sapper._base import Cell, Cells, cells_of
from sapper._bridge import Padding
from sapper._core import Clues, Facts, Neighbours
from sapper.errors import BudgetExceeded
from sapper.position import Position

# The work allowed on one proof, in the core's units: a few seconds.
_BUDGET = 400_000_000
_WORK_A_CELL = 1_000
# By the step from the nearest cell of the part.
_UNSHOWN = {
    (0, 0): "unseen cell at",
    (-1, 0): "cell above",
    (1, 0): "cell below",
    (0, -1): "cell left of",
    (0, 1): "cell right of",
}


_name_in_whole = lru_cache(maxsize=4096)(str)
_neighbours_of = lru_cache(maxsize=4)(Neighbours)


class View(Clues):
    """Serves one proof, and counts the work spent on it.

    It shows part of a board with its padding, and numbers the cells accordingly.
    """

    def __init__(self, position: Position) -> None:
        self.padding = Padding(position)
        self.position = position = self.padding.whole
        self._spent = 0
        super().__init__(position.clues.ravel(), _neighbours_of(position.topology))

    def spend(self, work: int) -> None:
        self._spent += work
        if self._spent > _BUDGET:
            raise BudgetExceeded("the clues are too entangled to find a proof within the budget")

    @cached_property
    def covered(self) -> Cells:
        self.spend(_WORK_A_CELL * int(np.count_nonzero(self.position.covered)))
        return cells_of(self.position.covered)

    @property
    def name(self) -> Callable[[Cell], str]:
        """Gives a cell the name that a sentence calls it by."""
        return _name_in_whole if self.padding.part is self.position else self._name_in_part

    def _name_in_part(self, cell: Cell) -> str:
        """A cell beyond a cut side goes by the nearest cell shown."""
        part = self.padding.part
        row, column = place = self.padding.in_part(cell)
        if self.padding.is_shown(cell):
            return str(place)
        nearest = min(max(row, 0), part.height - 1), min(max(column, 0), part.width - 1)
        step = row - nearest[0], column - nearest[1]
        return f"the {_UNSHOWN.get(step, 'cell beyond the corner at')} {nearest}"

    @property
    def has_walls(self) -> bool:
        """Whether the cells are plain squares, so that rows and columns make walls and corners."""
        return self.position.topology.is_plain

    def undecided(self, facts: Facts) -> list[Cell]:
        return [cell for cell in self.covered if cell not in facts]

    def mines_left(self, facts: Facts) -> int:
        return (self.position.mines or 0) - sum(facts.values())

    def linked(self, cells: Iterable[Cell], undecided: Callable[[Cell], bool]) -> Iterator[Cell]:
        """The clues that a chain of undecided cells ties to these, the nearest first."""
        queue = list(cells)
        seen = set(queue)
        for cell in queue:
            for clue in self.touching(cell):
                if clue not in seen:
                    yield clue
                    news = [c for c in self.touching(clue) if c not in seen and undecided(c)]
                    queue += news
                    seen.update(news, [clue])
