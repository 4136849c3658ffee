"""Follows a game that somebody else plays, and keeps up with what can be proven."""

import cython
from cython import int as i32
from cython.cimports.sapper._core.base.grid import kind_of
from cython.cimports.sapper._core.base.terms import BY_SPREAD, OUTSIDE, SAFE, UNDECIDED

from sapper._core.base.stack import Stack
from sapper._core.count.logic import Logic
from sapper._core.game.minefield import Minefield


class Onlooker:
    """What is proven stays proven, so a move costs only what it changes, in any order of play."""

    def __init__(self, logic: Logic, total: i32) -> None:
        self.logic = logic
        self.known = logic.known
        self.known.reset(total)
        self.unseen = Stack()

    def see(self, field: Minefield, row: i32, column: i32) -> i32:
        """Reads the number on a cell that was just opened, and those that its zeros led to."""
        direction: i32
        self.known.meter.spend(1024)  # For the caller's own work on the move.
        self.unseen.push(self.known.grid.cell(row, column))
        while self.unseen.size:
            cell: i32 = self.unseen.pop()
            number: i32 = field.shown(cell)
            if number >= 0 and self.known.state[cell] < OUTSIDE:
                self.known.reveal(cell, number, BY_SPREAD)
                self.known.meter.spend(16)
                kind = kind_of(self.known.grid, cell)
                for direction in range(kind.count if number == 0 else 0):
                    self.unseen.push(cell + kind.steps[direction])
        return 0

    def proves_safe(self, row: i32, column: i32) -> bool:
        """Reasons no further than it takes to decide a covered cell."""
        cell: i32 = self.known.grid.cell(row, column)
        if self.known.state[cell] == UNDECIDED:
            with cython.nogil:
                while self.logic.step() and not self.logic.counted:
                    if self.known.state[cell] != UNDECIDED:
                        break
        return self.known.state[cell] == SAFE
