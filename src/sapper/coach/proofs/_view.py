"""A position as clues and the covered cells that they touch."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache

import numpy as np

from sapper._base import COVERED, Cell, Cells, cells_of
from sapper._bridge import Padding
from sapper.errors import BudgetExceeded
from sapper.position import Position
from sapper.topology import Topology

# True on a cell known to be a mine, and False on one known to be safe.
Facts = dict[Cell, bool]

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


@lru_cache(maxsize=4)
def _remembered_neighbours(topology: Topology) -> Callable[[Cell], Cells]:
    """One proof after another asks about the same cells."""
    return lru_cache(maxsize=4096)(topology.neighbours)


class View:
    """Looks at a cell only when asked, so that a huge position costs no more than a small one.

    A view serves one proof, and counts the work spent on it. It shows part of a board with
    its padding, and numbers the cells accordingly.
    """

    def __init__(self, position: Position) -> None:
        self.padding = Padding(position)
        self.position = position = self.padding.whole
        self._shown = position.clues.data
        self._across: dict[Cell, Cells] = {}
        self._spent = 0
        self.neighbours = _remembered_neighbours(position.topology)

    def spend(self, work: int) -> None:
        self._spent += work
        if self._spent > _BUDGET:
            raise BudgetExceeded("the clues are too entangled to find a proof within the budget")

    @cached_property
    def covered(self) -> Cells:
        self.spend(_WORK_A_CELL * int(np.count_nonzero(self.position.covered)))
        return cells_of(self.position.covered)

    def number(self, clue: Cell) -> int:
        return self._shown[clue]

    def name(self, cell: Cell) -> str:
        """A cell as a sentence calls it. One beyond a cut side goes by the nearest cell shown."""
        part = self.padding.part
        if part is self.position:
            return str(cell)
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

    def touching(self, cell: Cell) -> Cells:
        """The covered cells around a clue, or the clues around a covered cell."""
        if (across := self._across.get(cell)) is None:
            shown, around = self._shown, self.neighbours(cell)
            if shown[cell] == COVERED:
                across = tuple([near for near in around if shown[near] >= 0])
            else:
                across = tuple([near for near in around if shown[near] == COVERED])
            self._across[cell] = across
        return across

    def sharing_two(self, cells: Iterable[Cell]) -> list[Cell]:
        """The clues that touch two or more of these cells, in the order in which they are met."""
        twice: dict[Cell, bool] = {}
        for cell in cells:
            for clue in self.touching(cell):
                twice[clue] = clue in twice
        return [clue for clue in twice if twice[clue]]

    def cells_around(self, clues: Iterable[Cell]) -> set[Cell]:
        return {cell for clue in clues for cell in self.touching(clue)}

    def remaining(self, clue: Cell, facts: Facts) -> tuple[list[Cell], int]:
        """A clue's undecided cells, and the mines that it still needs among them."""
        cells, need = [], self._shown[clue]
        for cell in self.touching(clue):
            if cell not in facts:
                cells.append(cell)
            elif facts[cell]:
                need -= 1
        return cells, need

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
