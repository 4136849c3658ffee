"""Finds every cell that the clues alone make certain, with no counting.

It finds one layout, a clue at a time, and then tries to change each cell that has not changed yet.
"""

import cython
from cython import int as i32
from cython import longlong as i64
from cython.cimports.sapper._core.base.terms import (
    BY_COUNT,
    COUNTED,
    IMPOSSIBLE,
    MINE,
    OPEN,
    TOO_HARD,
    UNDECIDED,
)

from sapper._core.base.buffers import octets
from sapper._core.base.stack import Stack
from sapper._core.deduce.knowledge import Knowledge
from sapper._core.puzzle.layout_search import LayoutSearch


class Certainty:
    """Good for one call of `prove`, after which the position may be `impossible` or `too_hard`.

    If it is impossible, the clues up to `last_clue` clash. Otherwise `layout` fits, and so does the
    one with the `differing` cells changed. Those are none if there is no other.
    """

    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self.search = LayoutSearch(known.grid, known.meter)
        self.varies = octets(known.grid.size)
        self.layout = octets(known.grid.size)
        self.differing = Stack()

    def prove(self, budget: i64) -> None:
        with cython.nogil:
            self.search.work_left = budget + budget // 20_000 * self.known.undecided
            status: i32 = self._find_layout()
            self.impossible = status == IMPOSSIBLE
            self.too_hard = status == TOO_HARD
            if status == COUNTED:
                # A hard cell is put off, since what the others prove often makes it easy.
                allowance: i64 = 10_000
                self.too_hard = True
                while self.too_hard and self.search.work_left > 0:
                    self._try_each_cell(allowance)
                    allowance *= 4

    def _find_layout(self) -> i32:
        cell: i32
        self.search.clear()
        for cell in range(self.known.grid.size):
            if self.known.state[cell] == UNDECIDED:
                self.search.set_free(cell, True)
        for cell in range(self.known.grid.size):
            if self.known.state[cell] >= OPEN:
                self.last_clue = cell
                if self.known.need[cell] < 0:
                    return IMPOSSIBLE
                status: i32 = self.search.add_clue(cell, self.known.need[cell])
                if status != COUNTED:
                    return status
        for cell in range(self.known.grid.size):
            self.layout[cell] = self.search.mined[cell] or self.known.state[cell] == MINE
        return COUNTED

    def _try_each_cell(self, allowance: i64) -> i32:
        cell: i32
        self.too_hard = False
        for cell in range(self.known.grid.size):
            if self.known.state[cell] == UNDECIDED and not self.varies[cell]:
                self.known.meter.progress = cell / (self.known.grid.size + 0.0)
                held_back: i64 = max(self.search.work_left - allowance, 0)
                self.search.work_left -= held_back
                status: i32 = self.search.change(cell)
                self.search.work_left += held_back
                if status == COUNTED:
                    self._note_changes()
                    self.search.undo(0)
                elif status == IMPOSSIBLE:
                    self.known.prove(cell, self.search.mined[cell] != 0, BY_COUNT)
                else:
                    self.too_hard = True
        return 0

    def _note_changes(self) -> i32:
        is_first: cython.bint = not self.differing.size
        index: i32 = self.search.trail.size - 1
        while index >= 0 and self.search.level[self.search.trail.items[index]] > 0:
            cell: i32 = self.search.trail.items[index]
            self.varies[cell] |= self.search.changed[cell]
            if is_first and self.search.changed[cell]:
                self.differing.push(cell)
            index -= 1
        return 0
