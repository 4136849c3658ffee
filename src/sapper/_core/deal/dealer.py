"""Lays mines uniformly. Seeds deal the same boards in every release, so no draw may change."""

import cython
import numpy as np
from cython import int as i32
from cython.cimports.libc.string import memset
from cython.cimports.sapper._core.base.grid import kind_of
from cython.cimports.sapper._core.base.terms import CLASSIC

from sapper._core.base.buffers import octets
from sapper._core.base.grid import Grid
from sapper._core.base.meter import Meter
from sapper._core.base.rng import Rng

GENERATORS = ("classic", "opening", "no-guess")


class Dealer:
    """`layout` has a byte a place, row after row with no border: 1 for a mine.

    A cell's rank is its number among the cells that exist. With holes, `places` and `ranks` turn
    one into the other. The gap is the start and its neighbours, as runs of ranks.
    """

    def __init__(self, grid: Grid, mines: i32, meter: Meter) -> None:
        self.grid = grid
        self.width = grid.width
        self.height = grid.height
        self.mines = mines
        self.meter = meter
        self.layout = octets(grid.area)
        self.rng = Rng()
        self.gap_centre = self.gap_runs = 0
        self.gap_starts = [0] * 17
        self.gap_widths = [0] * 17
        self.has_holes = grid.cells < grid.area
        if self.has_holes:
            exists = np.ones((grid.height, grid.width), np.bool_)
            exists[grid.locate(np.asarray(grid.holes))] = False
            self.places = np.flatnonzero(exists).astype(np.intc)
            self.ranks = np.cumsum(exists, dtype=np.intc) - 1

    def deal(self, generator: i32, row: i32, column: i32) -> i32:
        """Deals the next layout of `rng`'s stream. The caller has checked that the mines fit."""
        if generator == CLASSIC:
            self._scatter(0)
            start: i32 = row * self.width + column
            moved: i32 = start
            if self.layout[start]:
                while self.layout[moved]:
                    moved = self.any_place()
                    self.meter.spend(1)
                self.layout[moved] = 1
                self.layout[start] = 0
        else:
            self._find_gap(self.grid.cell(row, column))
            self._scatter(self.gap_runs)
        return 0

    def any_place(self) -> i32:
        """That of a cell drawn at random."""
        return self._skip_gap(self.rng.below(self.grid.cells), 0)

    def _find_gap(self, centre: i32) -> i32:
        if centre == self.gap_centre:
            return 0
        direction: i32 = 0
        kind = kind_of(self.grid, centre)
        self.gap_centre, self.gap_runs = centre, 0
        while direction < kind.count and kind.steps[direction] < 0:
            self._add_to_gap(centre + kind.steps[direction])
            direction += 1
        self._add_to_gap(centre)
        while direction < kind.count:
            self._add_to_gap(centre + kind.steps[direction])
            direction += 1
        return 0

    def _add_to_gap(self, cell: i32) -> i32:
        """The cells must come in reading order."""
        place: i32 = self.grid.place(cell)
        if place < 0:
            return 0
        rank: i32 = self.ranks[place] if self.has_holes else place
        last: i32 = self.gap_runs - 1
        if last >= 0 and rank == self.gap_starts[last] + self.gap_widths[last]:
            self.gap_widths[last] += 1
        else:
            self.gap_starts[last + 1], self.gap_widths[last + 1] = rank, 1
            self.gap_runs += 1
        return 0

    def _scatter(self, runs: i32) -> i32:
        """Floyd's sampling outside so many runs of the gap: one draw a mine, at any density."""
        free: i32 = self.grid.cells
        run: i32
        last: i32
        for run in range(runs):
            free -= self.gap_widths[run]
        memset(cython.address(self.layout[0]), 0, self.grid.area)
        for last in range(free - self.mines, free):
            place: i32 = self._skip_gap(self.rng.below(last + 1), runs)
            if self.layout[place]:
                place = self._skip_gap(last, runs)
            self.layout[place] = 1
            if last % 1024 == 0:
                self.meter.spend(min(self.mines, 4096))
        return 0

    def _skip_gap(self, rank: i32, runs: i32) -> i32:
        """The place of the cell that has this rank among those outside so many runs of the gap."""
        run: i32
        for run in range(runs):
            rank += self.gap_widths[run] * (rank >= self.gap_starts[run])
        return self.places[rank] if self.has_holes else rank
