"""Finds out exactly whether so many clues are enough to prove a cell.

Take the true layout, change the cell, and change others until the clues chosen so far are met
again. If that cannot be done, those clues prove the cell. If it can, any proof must also have one
of the clues that the new layout breaks, and those are few, so each is tried in turn.
"""

from typing import Any

import cython
from cython import Py_ssize_t as isize
from cython import bint
from cython import int as i32
from cython.cimports.sapper._core.base.bits import step_to, without_first
from cython.cimports.sapper._core.base.grid import FIRST_BIT, first_neighbour, kind_of
from cython.cimports.sapper._core.base.terms import MINED, OPEN, UNDECIDED
from cython.cimports.sapper._core.deal.rating_terms import (
    CHOSEN,
    MOST_CHANGES,
    PASSED_OVER,
    UNTRIED,
)

from sapper._core.base.buffers import ints, octets
from sapper._core.base.stack import Stack
from sapper._core.deduce.knowledge import Knowledge
from sapper._core.game.minefield import Minefield


class ProofSearch:
    """A clue's `surplus` is the mines that the `changed` cells add around it.

    A `pinned` cell has been changed, or has been tried and must stay as it is. `chosen_around`
    counts the chosen clues that touch a cell.
    """

    def __init__(self, known: Knowledge, field: Minefield) -> None:
        self.known = known
        self.field = field
        self.role = octets(known.grid.size)
        self.pinned = octets(known.grid.size)
        self.surplus = ints(known.grid.size, kind="int8")
        self.chosen_around = ints(known.grid.size, kind="int8")
        self.chosen = Stack()
        self.changed = Stack()
        self.broken = Stack()
        self.undecided = Stack()
        self.uses_total = False
        self.total_surplus = self.safe_count = 0

    def allow_total(self, allowed: bool) -> i32:
        """Says whether proofs have the total for free. Call it again once a cell is decided."""
        cell: i32
        mined: i32
        self.uses_total = allowed
        self.changed.reserve(self.known.undecided)
        self.undecided.size = 0
        for mined in range(2 if allowed else 0):  # The safe cells come first.
            self.safe_count = self.undecided.size
            for cell in range(self.known.grid.size):
                if self.known.state[cell] == UNDECIDED and self._is_mined(cell) == mined:
                    self.undecided.push(cell)
        return 0

    def proves(self, cell: i32, clues: i32) -> bool:
        """Whether at most so many clues prove an undecided cell. False too if the work runs out."""
        self.goal = cell
        self.changes_left = MOST_CHANGES
        proven: bint = self._extend(clues)
        self.known.meter.spend(32 * (MOST_CHANGES - self.changes_left))
        return proven

    def _extend(self, room: i32) -> bool:
        first: i32 = self.broken.size
        self.has_room = room > 0
        proven: bint = not self._try_changing(self.goal)
        end: i32 = self.broken.size
        index: i32
        for index in range(first, end):
            clue: i32 = self.broken.items[index]
            if not proven and self.role[clue] == UNTRIED:
                self.role[clue] = CHOSEN
                self.chosen.push(clue)
                self._add_around(cython.address(self.chosen_around[0]), clue, 1)
                proven = self._extend(room - 1)
                self._add_around(cython.address(self.chosen_around[0]), clue, -1)
                self.role[self.chosen.pop()] = PASSED_OVER
        while self.broken.size > first:
            self.role[self.broken.pop()] = UNTRIED
        return proven

    def _try_changing(self, cell: i32) -> bool:
        """Whether the chosen clues can be met with this cell changed too."""
        self.changes_left -= 1
        if self.changes_left < 0:
            return True
        self.pinned[cell] = True
        self._change(cell)
        met: bint = self._meet_chosen()
        self._change_back()
        self.pinned[cell] = False
        return met

    def _meet_chosen(self) -> bool:
        """If it finds a way, and `has_room` for another clue, it lists those `broken` by it."""
        index: i32
        for index in range(self.chosen.size):
            surplus: i32 = self.surplus[self.chosen.items[index]]
            if surplus:
                return self._change_around(index, index + 1, surplus > 0)
        if not self.uses_total or not self.total_surplus:
            self._list_broken()
            return True
        if self._meet_total_elsewhere():
            return True
        return self._change_around(0, self.chosen.size, self.total_surplus > 0)

    def _change_around(self, index: i32, end: i32, mined: bool) -> bool:
        """Tries each mine, or each safe cell, around the chosen clues from `index` up to `end`."""
        if index == end:
            return False
        clue: i32 = self.chosen.items[index]
        directions: i32 = self.known.around[clue]
        tried: i32 = 0
        met: bint = False
        while directions and not met:
            cell: i32 = first_neighbour(self.known.grid, clue, directions)
            if not self.pinned[cell] and self._is_mined(cell) == mined:
                met = self._try_changing(cell)
                self.pinned[cell] = True
                tried |= 1 << FIRST_BIT[directions]
            directions = without_first(directions)
        met = met or self._change_around(index + 1, end, mined)
        while tried:
            self.pinned[first_neighbour(self.known.grid, clue, tried)] = False
            tried = without_first(tried)
        return met

    def _meet_total_elsewhere(self) -> bool:
        """To the total, the cells that no chosen clue touches are all alike, so any will do."""
        first: i32 = self.changed.size
        index: i32 = self.safe_count if self.total_surplus > 0 else 0
        end: i32 = self.undecided.size if self.total_surplus > 0 else self.safe_count
        missing: i32 = max(self.total_surplus, -self.total_surplus)
        while index < end and missing:
            cell: i32 = self.undecided.items[index]
            if cell != self.goal and not self.chosen_around[cell]:
                missing -= 1
                if self.has_room:  # Otherwise it is enough that there are such cells.
                    self._change(cell)
            index += 1
        if not missing:
            self._list_broken()
        while self.changed.size > first:
            self._change_back()
        return not missing

    def _change(self, cell: i32) -> i32:
        self.changed.items[self.changed.size] = cell
        self.changed.size += 1
        return self._add_mines(cell, -1 if self._is_mined(cell) else 1)

    def _change_back(self) -> i32:
        self.changed.size -= 1
        cell: i32 = self.changed.items[self.changed.size]
        return self._add_mines(cell, 1 if self._is_mined(cell) else -1)

    def _add_mines(self, cell: i32, mines: i32) -> i32:
        self.total_surplus += mines
        return self._add_around(cython.address(self.surplus[0]), cell, mines)

    def _add_around(self, counts: Any, cell: i32, more: i32) -> i32:
        direction: i32
        stride: isize = self.known.grid.stride
        if self.known.grid.plain:
            for direction in range(8):
                counts[cell + step_to(direction, stride)] += more
        else:
            kind = kind_of(self.known.grid, cell)
            for direction in range(kind.count):
                counts[cell + kind.steps[direction]] += more
        return 0

    def _list_broken(self) -> i32:
        index: i32
        direction: i32
        for index in range(self.changed.size if self.has_room else 0):
            kind = kind_of(self.known.grid, self.changed.items[index])
            for direction in range(kind.count):
                near: i32 = self.changed.items[index] + kind.steps[direction]
                is_broken: bint = self.known.state[near] >= OPEN and self.surplus[near] != 0
                if is_broken and self.role[near] == UNTRIED:
                    self.broken.push(near)
        return 0

    def _is_mined(self, cell: i32) -> bool:
        return self.field.content[cell] & MINED != 0
