"""Tells whether the safe cells would stay connected if one of them became a mine.

It looks only nearby, so it may miss a long way round. The safe cells that are decided count as
connected already, by the steps that led to them.
"""

from cython import bint
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.sapper._core.base.bits import (
    FRAME_MIDDLE,
    frame_place,
    only_first,
    with_neighbours,
    without_first,
)
from cython.cimports.sapper._core.base.grid import AS_FRAME, first_neighbour, kind_of
from cython.cimports.sapper._core.base.terms import MINED, UNDECIDED

from sapper._core.base.buffers import octets
from sapper._core.base.stack import Stack
from sapper._core.deduce.knowledge import Knowledge
from sapper._core.game.minefield import Minefield

# A search from one neighbour stops once it has reached so many cells.
SEARCHED_CELLS = 32


class Detours:
    """`search_of` has the number of the search that `reached` a cell, from 1."""

    def __init__(self, field: Minefield, known: Knowledge) -> None:
        self.field = field
        self.known = known
        self.grid = field.grid
        self.reached = Stack()
        self.search_of = octets(0 if self.grid.plain else self.grid.size)

    def exist(self, cell: i32, safe: i32) -> bool:
        """Whether the cell's neighbours in the `safe` directions are connected without it."""
        if self.grid.plain:
            return self._exist_in_frame(cell, safe)
        return self._exist_by_steps(cell, safe)

    def _exist_in_frame(self, cell: i32, safe: i32) -> bool:
        """Floods the 7x7 around the cell, all its rows at once."""
        passable: u64 = 0
        decided: u64 = 0
        row: i32
        column: i32
        for row in range(7):
            for column in range(7):
                near: i32 = cell + (row - 3) * self.grid.stride + column - 3
                if 0 <= near < self.grid.size and near != cell:
                    bit: u64 = not self.field.content[near] & MINED
                    passable |= bit << frame_place(row, column)
                    decided |= (bit & (self.known.state[near] != UNDECIDED)) << frame_place(
                        row, column
                    )
        reached: u64 = decided if decided else AS_FRAME[only_first(safe)] << FRAME_MIDDLE
        before: u64 = 0
        while reached != before:
            before = reached
            reached = with_neighbours(reached) & passable
        self.field.meter.spend(50)
        return not AS_FRAME[safe] << FRAME_MIDDLE & ~reached

    def _exist_by_steps(self, cell: i32, safe: i32) -> bool:
        """Each neighbour must lead to a cell that an earlier one reached.

        If the first led to a decided cell, any decided cell will do.
        """
        search: i32 = 1
        anchored: bint = self._search(first_neighbour(self.grid, cell, safe), search, cell, True)
        safe = without_first(safe)
        while safe:
            search += 1
            if not self._search(first_neighbour(self.grid, cell, safe), search, cell, anchored):
                break
            safe = without_first(safe)
        self.field.meter.spend(8 * self.reached.size)
        while self.reached.size:
            self.search_of[self.reached.pop()] = 0
        return not safe

    def _search(self, first: i32, search: i32, without: i32, to_decided: bool) -> bool:
        """Whether safe cells lead from the first to an earlier search, or perhaps `to_decided`."""
        if self.search_of[first]:
            return True
        index: i32 = self.reached.size
        end: i32 = index + SEARCHED_CELLS
        direction: i32
        self.search_of[first] = search
        self.reached.push(first)
        while index < self.reached.size:
            cell: i32 = self.reached.items[index]
            index += 1
            if to_decided and self.known.state[cell] != UNDECIDED:
                return True
            kind = kind_of(self.grid, cell)
            for direction in range(kind.count if self.reached.size < end else 0):
                near: i32 = cell + kind.steps[direction]
                if near == without or self.field.content[near] & MINED:
                    continue
                if not self.search_of[near]:
                    self.search_of[near] = search
                    self.reached.push(near)
                elif self.search_of[near] != search:
                    return True
        return False
