"""Searches for the set of chords that clears a board in the fewest clicks, by annealing.

Distant parts of a board hardly affect each other, and one run is rarely at its best in all of
them. So there are many short runs, and each takes over the patches where the best so far is better.
"""

import cython
from cython import double as f64
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.sapper._core.base.grid import kind_of

from sapper._core.base.buffers import octets
from sapper._core.base.rng import Rng
from sapper._core.base.stack import Stack
from sapper._core.clicks.chords import Chords
from sapper._core.clicks.units import Units


class Annealer:
    """`best` is set on the cells to chord for the fewest clicks found, at first on `start`."""

    def __init__(self, units: Units, start: Stack) -> None:
        cell: i32
        index: i32
        self.chords = Chords(units)
        self.grid = units.grid
        self.meter = units.field.meter
        self.rng = Rng()
        self.candidates = Stack()
        self.patch = Stack()
        self.is_candidate = octets(self.grid.size)
        self.differs = octets(self.grid.size)
        self.best = octets(self.grid.size)
        for cell in range(self.grid.size):
            if units.is_number(cell):
                self.is_candidate[cell] = True
                self.candidates.push(cell)
        for index in range(start.size):
            self.chords.toggle(start.items[index])
            self.best[start.items[index]] = True
        self.fewest = self.chords.clicks

    def search(self, runs: i32, sweeps: i32) -> None:
        run: i32
        with cython.nogil:
            for run in range(runs):
                self.meter.progress = run / (runs + 0.0)
                self._cool(sweeps)
                self._merge()

    def _cool(self, sweeps: i32) -> i32:
        """The heat is the chance that a step may cost one more click: from 0.1 down to 0."""
        sweep: i32
        index: i32
        for sweep in range(sweeps):
            left: f64 = 1 - (sweep + 1.0) / sweeps
            heat: u64 = cython.cast(u64, 0.1 * left * left * 65536)
            for index in range(self.candidates.size):
                cell: i32 = self.candidates.items[index]
                if self.chords.chosen[cell]:
                    self._move(cell, self._allowance(heat))
                else:
                    self.chords.add_within(cell, self._allowance(heat))
            self.meter.spend(8 * self.candidates.size)
        return 0

    def _allowance(self, heat: u64) -> i32:
        bits: u64 = self.rng.bits()
        allowance: i32 = 0
        while allowance < 4 and bits & 65535 < heat:
            allowance += 1
            bits >>= 16
        return allowance

    def _move(self, cell: i32, allowance: i32) -> i32:
        """Drops a chord, or shifts it to a neighbour, if the allowance covers that."""
        before: i32 = self.chords.clicks
        self.chords.toggle(cell)
        allowance -= self.chords.clicks - before
        if allowance >= 0:
            return 0
        kind = kind_of(self.grid, cell)
        direction: i32 = cython.cast(cython.uint, self.rng.bits()) % cython.cast(
            cython.uint, kind.count
        )
        for _ in range(kind.count):
            near: i32 = cell + kind.steps[direction]
            direction = direction + 1 if direction + 1 < kind.count else 0
            is_free: i32 = self.is_candidate[near] and not self.chords.chosen[near]
            if is_free and self.chords.add_within(near, allowance):
                return 0
        self.chords.put(cell)
        self.chords.clicks = before
        return 0

    def _merge(self) -> i32:
        index: i32
        cell: i32
        for index in range(self.candidates.size):
            cell = self.candidates.items[index]
            self.differs[cell] = self.chords.chosen[cell] != self.best[cell]
        for index in range(self.candidates.size):
            if self.differs[self.candidates.items[index]]:
                before: i32 = self.chords.clicks
                self._gather_patch(self.candidates.items[index])
                self._toggle_patch()
                if self.chords.clicks >= before:
                    self._toggle_patch()
        if self.chords.clicks <= self.fewest:
            self.fewest = self.chords.clicks
            for cell in range(self.grid.size):
                self.best[cell] = self.chords.chosen[cell]
        return 0

    def _gather_patch(self, first: i32) -> i32:
        """Takes from `differs` the cells whose chords overlap this one's, or theirs, and so on."""
        direction: i32
        onward: i32
        done: i32 = 0
        self.patch.size = 0
        self.patch.push(first)
        self.differs[first] = False
        while done < self.patch.size:
            kind = kind_of(self.grid, self.patch.items[done])
            for direction in range(kind.count):
                between: i32 = self.patch.items[done] + kind.steps[direction]
                its_kind = kind_of(self.grid, between)
                for onward in range(its_kind.count):
                    near: i32 = between + its_kind.steps[onward]
                    if 0 <= near < self.grid.size and self.differs[near]:
                        self.differs[near] = False
                        self.patch.push(near)
            done += 1
        return self.meter.spend(64 * done)

    def _toggle_patch(self) -> i32:
        index: i32
        for index in range(self.patch.size):
            self.chords.toggle(self.patch.items[index])
        return 0
