"""The units that 3BV counts: the openings, and the lone cells, which no opening uncovers."""

import cython
from cython import int as i32
from cython.cimports.sapper._core.base.grid import kind_of
from cython.cimports.sapper._core.base.terms import MINED, NUMBER_BITS, UNCOVERED

from sapper._core.base.buffers import ints, octets
from sapper._core.base.stack import Stack
from sapper._core.game.minefield import Minefield


class Units:
    """Openings are numbered from 1, and `opened_by` has those that uncover a cell, or 0.

    A cell has room for `sides` of them: on a plain grid two, since any third would be joined to one
    of those. The numbered cells around opening n, its rim, lie in `rims` from `rim_ends[n - 1]` up
    to `rim_ends[n]`.
    """

    def __init__(self, field: Minefield) -> None:
        self.field = field
        self.grid = field.grid
        self.openings = self.islands = 0
        self.sides = 2 if self.grid.plain else self.grid.most_neighbours
        self.opened_by = ints(self.grid.size, self.sides)
        self.lone = octets(self.grid.size)
        self.rims = Stack()
        self.rim_ends = Stack()
        self.waiting = Stack()
        with cython.nogil:
            self._find()

    def is_zero(self, cell: i32) -> bool:
        return self.field.content[cell] & (MINED | NUMBER_BITS) == 0

    def is_number(self, cell: i32) -> bool:
        return not self.field.content[cell] & MINED and not self.is_zero(cell)

    def openings_at(self, cell: i32) -> i32:
        """How many openings uncover a cell. They come first in its row of `opened_by`."""
        count: i32 = 0
        while count < self.sides and self.opened_by[cell, count]:
            count += 1
        return count

    def _find(self) -> i32:
        cell: i32
        self.rim_ends.push(0)
        for cell in range(self.grid.size):
            if self.is_zero(cell) and not self.opened_by[cell, 0]:
                self._trace_opening(cell)
        for cell in range(self.grid.size):
            if self.is_number(cell) and not self.opened_by[cell, 0] and not self.lone[cell]:
                self._trace_island(cell)
        return 0

    def _trace_opening(self, zero: i32) -> i32:
        direction: i32
        self.openings += 1
        self.opened_by[zero, 0] = self.openings
        self.waiting.push(zero)
        while self.waiting.size:
            cell: i32 = self.waiting.pop()
            self.field.meter.spend(8)
            kind = kind_of(self.grid, cell)
            for direction in range(kind.count):
                near: i32 = cell + kind.steps[direction]
                if self.field.content[near] & MINED:
                    continue
                side: i32 = self.openings_at(near)
                if side and self.opened_by[near, side - 1] == self.openings:
                    continue
                self.opened_by[near, side] = self.openings
                if self.is_zero(near):
                    self.waiting.push(near)
                else:
                    self.rims.push(near)
        return self.rim_ends.push(self.rims.size)

    def _trace_island(self, first: i32) -> i32:
        direction: i32
        self.islands += 1
        self.lone[first] = True
        self.waiting.push(first)
        while self.waiting.size:
            cell: i32 = self.waiting.pop()
            self.field.meter.spend(8)
            kind = kind_of(self.grid, cell)
            for direction in range(kind.count):
                near: i32 = cell + kind.steps[direction]
                if self.is_number(near) and not self.opened_by[near, 0] and not self.lone[near]:
                    self.lone[near] = True
                    self.waiting.push(near)
        return 0

    def unsolved(self) -> int:
        """The lone cells that are still covered, and the openings not yet open to their rims."""
        unfinished = set()
        covered: i32 = 0
        side: i32
        cell: i32
        for cell in range(self.grid.size):
            if not self.field.content[cell] & (MINED | UNCOVERED):
                covered += self.lone[cell]
                for side in range(self.sides):
                    unfinished.add(self.opened_by[cell, side])
        return covered + len(unfinished - {0})
