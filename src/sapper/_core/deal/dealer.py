"""Lays mines uniformly. Seeds deal the same boards in every release, so no draw may change."""

import cython
from cython import int as i32
from cython.cimports.libc.string import memset
from cython.cimports.sapper._core.base.terms import CLASSIC

from sapper._core.base.buffers import octets
from sapper._core.base.meter import Meter
from sapper._core.base.rng import Rng

GENERATORS = ("classic", "opening", "no-guess")


class Dealer:
    """`layout` has a byte a cell, row after row with no border: 1 for a mine."""

    def __init__(self, width: i32, height: i32, mines: i32, meter: Meter) -> None:
        self.width = width
        self.height = height
        self.mines = mines
        self.meter = meter
        self.layout = octets(width * height)
        self.rng = Rng()
        self.gap_start = self.gap_width = self.gap_rows = 0

    def deal(self, generator: i32, row: i32, column: i32) -> i32:
        """Deals the next layout of `rng`'s stream. The caller has checked that the mines fit."""
        if generator == CLASSIC:
            self.gap_rows = 0
            self._scatter()
            start: i32 = row * self.width + column
            moved: i32 = start
            if self.layout[start]:
                while self.layout[moved]:
                    moved = self.rng.below(self.width * self.height)
                    self.meter.spend(1)
                self.layout[moved] = 1
                self.layout[start] = 0
        else:
            top: i32 = max(row - 1, 0)
            left: i32 = max(column - 1, 0)
            self.gap_start = top * self.width + left
            self.gap_width = min(column + 2, self.width) - left
            self.gap_rows = min(row + 2, self.height) - top
            self._scatter()
        return 0

    def _scatter(self) -> i32:
        """Floyd's sampling over the cells outside the gap: one draw a mine, at any density."""
        cells: i32 = self.width * self.height
        free: i32 = cells - self.gap_rows * self.gap_width
        last: i32
        memset(cython.address(self.layout[0]), 0, cells)
        for last in range(free - self.mines, free):
            cell: i32 = self._skip_gap(self.rng.below(last + 1))
            if self.layout[cell]:
                cell = self._skip_gap(last)
            self.layout[cell] = 1
            if last % 1024 == 0:
                self.meter.spend(min(self.mines, 4096))
        return 0

    def _skip_gap(self, index: i32) -> i32:
        """The cell that is number `index` among those outside the gap."""
        row: i32
        for row in range(self.gap_rows):
            index += self.gap_width * (index >= self.gap_start + row * self.width)
        return index
