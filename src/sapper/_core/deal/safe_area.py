"""Picks a connected area of safe cells out of a deal, since no clue can see through a wall."""

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.sapper._core.base.grid import kind_of
from cython.cimports.sapper._core.base.terms import MINED, UNCOVERED

from sapper._core.base.rng import Rng
from sapper._core.base.stack import Stack
from sapper._core.game.minefield import Minefield


class SafeArea:
    """Spreads over the safe cells from the start, and takes a mine out of the `walls` if stuck.

    Asked for all the safe cells of a deal in which they are connected, it changes nothing.
    The board must be in one part.
    """

    def __init__(self, field: Minefield, rng: Rng) -> None:
        self.field = field
        self.rng = rng
        self.wave = Stack()
        self.walls = Stack()

    def link(self, start: i32, wanted: i32, kept: f64) -> i32:
        """Uncovers `wanted` cells as safe. Of the mines that the flood meets, a share is `kept`.

        It marks those as uncovered too, and spoils the numbers: the field must be laid again.
        """
        self.wanted = wanted
        self.wave.size = self.walls.size = self.searched = 0
        self._claim(start)
        while self.wanted:
            if not self.wave.size:
                self._dig()
            self._advance(kept)
        if self.walls.size > 100_000:  # Solving will need the memory.
            with cython.gil:
                self.walls = Stack()
        return 0

    def _advance(self, kept: f64) -> i32:
        """Replaces the wave by the safe cells that lie one step beyond it."""
        old: i32 = self.wave.size
        index: i32
        direction: i32
        for index in range(old):
            cell: i32 = self.wave.items[index]
            kind = kind_of(self.field.grid, cell)
            for direction in range(kind.count):
                near: i32 = cell + kind.steps[direction]
                if self.field.content[near] & UNCOVERED or not self.wanted:
                    continue
                if self.field.content[near] & MINED and self.rng.fraction() < kept:
                    self.field.content[near] |= UNCOVERED
                    self.walls.push(near)
                else:
                    self._claim(near)
        self.wave.size -= old
        for index in range(self.wave.size):
            self.wave.items[index] = self.wave.items[old + index]
        return self.field.meter.spend(16 * old)

    def _dig(self) -> i32:
        """Takes the first mine that leads to new cells, or any mine if none does."""
        index: i32 = self.searched
        while index < self.walls.size and not self._leads_on(self.walls.items[index]):
            index += 1
        self.searched = index
        if index == self.walls.size:
            index = self.rng.below(self.walls.size)
            self.searched -= 1
        self._claim(self.walls.items[index])
        self.walls.size -= 1
        self.walls.items[index] = self.walls.items[self.walls.size]
        return 0

    def _leads_on(self, cell: i32) -> bool:
        direction: i32
        kind = kind_of(self.field.grid, cell)
        for direction in range(kind.count):
            if not self.field.content[cell + kind.steps[direction]] & UNCOVERED:
                return True
        self.field.meter.spend(8)
        return False

    def _claim(self, cell: i32) -> i32:
        self.field.content[cell] = UNCOVERED
        self.wanted -= 1
        return self.wave.push(cell)
