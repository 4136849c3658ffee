"""ZiNi: the clicks that a board takes when the chord that saves most is always played next.

A numbered cell's premium is the units that chording it would solve, less the clicks that takes.
Ties go to the first cell in scan order, which is column by column, each from the top.
"""

import cython
from cython import int as i32
from cython import longlong as i64
from cython.cimports.sapper._core.base.grid import kind_of
from cython.cimports.sapper._core.base.terms import MINED, NUMBER_BITS, UNCOVERED

from sapper._core.base.buffers import ints, octets
from sapper._core.base.stack import Stack
from sapper._core.clicks.units import Units


class Zini:
    """Clears the units' field, which must be just laid, in `clicks`, with chords on `chorded`.

    The `human` kind clicks every opening first, and chords only cells that are already open.
    """

    def __init__(self, units: Units, human: bool) -> None:
        self.units = units
        self.field = units.field
        self.grid = units.grid
        self.human = human
        self.premium = ints(self.grid.size, kind="int8")
        self.flagged = octets(self.grid.size)
        # A tournament over the cells in scan order. A leaf is the premium plus 1, or 0 if that
        # chord is not to be played, and a node holds the greater of its two children.
        self.leaves = 1
        while self.leaves < self.grid.area:
            self.leaves *= 2
        self.tree = ints(2 * self.leaves, kind="int8")
        self.chorded = Stack()
        self.clicks = 0
        with cython.nogil:
            self._play()

    def _play(self) -> i32:
        cell: i32
        for cell in range(self.grid.size):
            if self.units.is_number(cell):
                self._rate(cell)
        for cell in range(self.grid.size if self.human else 0):
            if self.units.is_zero(cell):
                self.clicks += self._open(cell)
        place: i64 = 0
        while self.field.safe_left:
            if self.tree[1]:
                self._chord(self._best())
                continue
            cell = self._in_scan_order(place)
            place += 1
            if self.units.lone[cell] or self.units.is_zero(cell):
                self.clicks += self._open(cell)
        return 0

    def _rate(self, cell: i32) -> i32:
        direction: i32
        solves: i32 = self.units.lone[cell] + self.units.openings_at(cell)
        kind = kind_of(self.grid, cell)
        for direction in range(kind.count):
            solves += self.units.lone[cell + kind.steps[direction]]
        self.field.meter.spend(16)
        return self._add(cell, solves - (self.field.content[cell] & NUMBER_BITS) - 2)

    def _in_scan_order(self, place: i64) -> i32:
        return self.grid.cell(place % self.grid.height, place // self.grid.height)

    def _best(self) -> i32:
        node: i64 = 1
        while node < self.leaves:
            node = 2 * node + (self.tree[2 * node] < self.tree[node])
        return self._in_scan_order(node - self.leaves)

    def _chord(self, cell: i32) -> i32:
        direction: i32
        self.clicks += self._open(cell) + 1
        kind = kind_of(self.grid, cell)
        for direction in range(kind.count):
            near: i32 = cell + kind.steps[direction]
            if self.field.content[near] & (MINED | UNCOVERED) != MINED:
                self._open(near)
            elif not self.flagged[near]:
                self.flagged[near] = True
                self.clicks += 1
                self._add_around(near, 1)
        return self.chorded.push(cell)

    def _open(self, cell: i32) -> i32:
        """Returns 1 if the cell was covered."""
        index: i32
        if self.field.content[cell] & UNCOVERED:
            return 0
        self.field.open(cell)
        self.field.meter.spend(64)
        for index in range(self.field.revealed.size):
            self._add(self.field.revealed.items[index], 1)
        if self.units.lone[cell]:
            self._add(cell, -1)
            self._add_around(cell, -1)
        elif self.units.is_zero(cell):
            opening: i32 = self.units.opened_by[cell, 0]
            first: i32 = self.units.rim_ends.items[opening - 1]
            for index in range(first, self.units.rim_ends.items[opening]):
                self._add(self.units.rims.items[index], -1)
        return 1

    def _add_around(self, cell: i32, change: i32) -> i32:
        direction: i32
        kind = kind_of(self.grid, cell)
        for direction in range(kind.count):
            self._add(cell + kind.steps[direction], change)
        return 0

    def _add(self, cell: i32, change: i32) -> i32:
        """Changes a premium, and carries it up the tournament."""
        if not self.units.is_number(cell):
            return 0
        self.premium[cell] += change
        if self.human and not self.field.content[cell] & UNCOVERED:
            return 0
        node: i64 = self.leaves + self.grid.column(cell) * self.grid.height + self.grid.row(cell)
        value: i32 = max(self.premium[cell] + 1, 0)
        while node and self.tree[node] != value:
            self.tree[node] = value
            value = max(value, self.tree[node ^ 1])
            node >>= 1
        return 0
