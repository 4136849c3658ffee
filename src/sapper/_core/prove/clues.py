"""A position as clues and the covered cells that they touch, and what one clue proves."""

from collections.abc import Iterable
from typing import Any

import cython
from cython import int as i32
from cython.cimports.sapper._core.prove.clues import REMEMBERED_CELLS, Near

from sapper._base import COVERED, Cell, Cells
from sapper._core.base.buffers import Buffer
from sapper.topology import Topology

# True on a cell known to be a mine, and False on one known to be safe.
Facts = dict[Cell, bool]


class Reason:
    """Some `clues`, the `premises` that they take as known, and the `cells` that they prove."""

    def __init__(self, clues: Cells, uses_total: bool, premises: Cells, cells: Facts) -> None:
        self.clues, self.uses_total = clues, uses_total
        self.premises, self.cells = premises, cells
        self.is_compound = len(clues) + uses_total > 1


class Neighbours:
    """Remembers some cells' neighbours, since one proof after another asks about the same cells.

    Unlike a `Grid`, it costs no more on a huge topology than on a small one.
    """

    remembered: Any  # In each slot, one more than the place whose neighbours are in `nears`.
    nears: Any

    def __init__(self, topology: Topology) -> None:
        self.topology, self.width, self.height = topology, topology.width, topology.height

    def place_of(self, cell: Cell) -> i32:
        row: i32
        column: i32
        row, column = cell
        if not (0 <= row < self.height and 0 <= column < self.width):
            raise IndexError(f"{cell} is off the board")
        return row * self.width + column

    def cell_at(self, place: i32) -> Cell:
        return place // self.width, place % self.width

    def of(self, place: i32) -> Near:
        slot: i32 = place % REMEMBERED_CELLS
        if self.remembered[slot] != place + 1:
            near: Near = cython.declare("Near")
            near.count = 0
            for cell in self.topology.neighbours(self.cell_at(place)):
                near.places[near.count] = self.place_of(cell)
                near.count += 1
            self.nears[slot] = near
            self.remembered[slot] = place + 1
        return self.nears[slot]


class Clues:
    """Looks at a cell only when asked, so that a huge position costs no more than a small one."""

    def __init__(self, shown: Buffer[int], board: Neighbours) -> None:
        self.shown = shown
        self.board = board
        self.across: dict[Cell, Cells] = {}

    def number(self, clue: Cell) -> int:
        return self.shown[self.board.place_of(clue)]

    def near(self, place: i32) -> Near:
        """The covered cells around a clue, or the clues around a covered cell."""
        near: Near = self.board.of(place)
        covered: i32 = COVERED
        kept: i32 = 0
        index: i32
        for index in range(near.count):
            number: i32 = self.shown[near.places[index]]
            near.places[kept] = near.places[index]
            kept += number >= 0 if self.shown[place] == covered else number == covered
        near.count = kept
        return near

    def touching(self, cell: Cell) -> Cells:
        """As `near`, by row and column."""
        across = self.across.get(cell)
        if across is None:
            near: Near = self.near(self.board.place_of(cell))
            across = tuple([self.board.cell_at(near.places[i]) for i in range(near.count)])
            self.across[cell] = across
        return across

    def sharing(self, places: Iterable[int]) -> list[int]:
        """The clues that touch two or more of these cells, in the order in which they are met."""
        twice: dict[int, bool] = {}
        index: i32
        for place in places:
            near: Near = self.near(place)
            for index in range(near.count):
                clue: int = near.places[index]
                twice[clue] = clue in twice
        return [clue for clue in twice if twice[clue]]

    def sharing_two(self, cells: Iterable[Cell]) -> list[Cell]:
        """As `sharing`, by row and column."""
        places = [self.board.place_of(cell) for cell in cells]
        return [self.board.cell_at(clue) for clue in self.sharing(places)]

    def cells_around(self, clues: Iterable[Cell]) -> set[Cell]:
        return {cell for clue in clues for cell in self.touching(clue)}

    def remaining(self, clue: Cell, facts: Facts) -> tuple[list[Cell], int]:
        """A clue's undecided cells, and the mines that it still needs among them."""
        cells = []
        found: i32 = 0
        for cell in self.touching(clue):
            mine = facts.get(cell)
            if mine is None:
                cells.append(cell)
            elif mine:
                found += 1
        return cells, self.shown[self.board.place_of(clue)] - found

    def settled(self, clue: Cell, facts: Facts) -> Reason | None:
        """The reason that one clue gives, if `facts` leave it some cells and no choice in them."""
        cells, need = self.remaining(clue, facts)
        if not cells or 0 < need < len(cells):
            return None
        mine = need > 0
        alike = {cell: mine for cell in self.touching(clue) if facts.get(cell, mine) == mine}
        premises = tuple([cell for cell in self.touching(clue) if cell not in alike])
        return Reason((clue,), False, premises, alike)
