"""The units that 3BV counts: the openings, and the lone cells, which no opening uncovers."""

import cython
from cython import int as i32
from cython.cimports.sapper._core.base.terms import MINED, NUMBER_BITS, UNCOVERED

from sapper._core.base.buffers import ints, octets
from sapper._core.base.stack import Stack
from sapper._core.game.minefield import Minefield


class Units:
    """Openings are numbered from 1, and `opened_by` has those that uncover a cell, or 0.

    There are at most two: any third would be joined to one of them. The numbered cells around
    opening n, its rim, lie in `rims` from `rim_ends[n - 1]` up to `rim_ends[n]`.
    """

    def __init__(self, field: Minefield) -> None:
        self.field = field
        self.grid = field.grid
        self.openings = self.islands = 0
        self.opened_by = ints(self.grid.size, 2)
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
            for direction in range(8):
                near: i32 = cell + self.grid.steps[direction]
                if self.field.content[near] & MINED:
                    continue
                if self.openings in (self.opened_by[near, 0], self.opened_by[near, 1]):
                    continue
                self.opened_by[near, 1 if self.opened_by[near, 0] else 0] = self.openings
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
            for direction in range(8):
                near: i32 = cell + self.grid.steps[direction]
                if self.is_number(near) and not self.opened_by[near, 0] and not self.lone[near]:
                    self.lone[near] = True
                    self.waiting.push(near)
        return 0

    def unsolved(self) -> int:
        """The lone cells that are still covered, and the openings not yet open to their rims."""
        unfinished = set()
        covered: i32 = 0
        cell: i32
        for cell in range(self.grid.size):
            if not self.field.content[cell] & (MINED | UNCOVERED):
                covered += self.lone[cell]
                unfinished.add(self.opened_by[cell, 0])
                unfinished.add(self.opened_by[cell, 1])
        return covered + len(unfinished - {0})
