"""Changes a layout that fits the clues into another that does, or proves that there is none.

It changes one cell, and then cells around each clue that this breaks, until none is broken. Only
the clues beside a changed cell are looked at, so the work does not grow with the board. At a dead
end it learns which choices were to blame and goes back to the last of them, as a SAT solver does
(conflict-driven clause learning: Marques-Silva and Sakallah, 1996).
"""

import cython
from cython import bint
from cython import int as i32
from cython import longlong as i64
from cython.cimports.libc.string import memset
from cython.cimports.sapper._core.base.bits import without_first
from cython.cimports.sapper._core.base.grid import (
    BIT_COUNT,
    back_in,
    count_in,
    first_neighbour,
    kind_of,
    step_in,
)
from cython.cimports.sapper._core.base.terms import COUNTED, IMPOSSIBLE, TOO_HARD
from cython.cimports.sapper._core.puzzle.nogoods import FACTS, LENGTH, LINKS

from sapper._core.base.buffers import floats, ints, octets
from sapper._core.base.grid import Grid
from sapper._core.base.meter import Meter
from sapper._core.base.stack import Stack
from sapper._core.puzzle.nogoods import Nogoods


class LayoutSearch:
    """`mined` is the layout, and `number` is each clue, or -1. A search ends as a count does.

    A free cell has a `level` of -1. Any other is settled: at level 0 for certain, or else after so
    many choices. Its `reason` is a clue, minus a nogood, or 0. The `trail` lists the settled cells
    in `order`, and `touched` lists the clues beside those that have `changed`.

    A search that has had to start over `is_hard`. Mending broken clues may be leading it ever
    further afield, so it follows every clue, and first chooses the cells lately `blamed`.
    """

    def __init__(self, grid: Grid, meter: Meter) -> None:
        self.grid = grid
        self.meter = meter
        self.nogoods = Nogoods(grid.size)
        self.mined = octets(grid.size)
        self.changed = octets(grid.size)
        self.was_mined = octets(grid.size)
        self.blame = floats(grid.size)
        self.blamed = Stack()
        self.seen = octets(grid.size)
        self.number = ints(grid.size, kind="int8")
        self.free_around = ints(grid.size, kind="uint16")
        self.mines_around = ints(grid.size, kind="uint16")
        self.changed_around = ints(grid.size, kind="uint16")
        self.level = ints(grid.size)
        self.reason = ints(grid.size)
        self.order = ints(grid.size)
        self.last_clash = ints(grid.size, kind="longlong")
        self.trail = Stack()
        self.touched = Stack()
        self.causes = Stack()
        self.lesson = Stack()
        self.depth = self.checked = self.new_clue = 0
        self.work_left = self.clashes = self.clashes_before = 0

    def clear(self) -> i32:
        """Leaves no clue, no mine and no free cell."""
        self.forget()
        self.touched.size = 0
        memset(cython.address(self.mined[0]), 0, self.grid.size)
        memset(cython.address(self.number[0]), -1, self.grid.size)
        memset(cython.address(self.free_around[0]), 0, 2 * self.grid.size)
        memset(cython.address(self.mines_around[0]), 0, 2 * self.grid.size)
        memset(cython.address(self.level[0]), 0, 4 * self.grid.size)
        return 0

    def set_free(self, cell: i32, free: bool) -> i32:
        """Frees a settled cell, or settles a free one as it is."""
        self.level[cell] = -1 if free else 0
        return self._tell_neighbours(cython.address(self.free_around[cell]), cell)

    def toggle(self, cell: i32) -> i32:
        """Lays a mine, or takes it away."""
        self.mined[cell] ^= 1
        return self._tell_neighbours(cython.address(self.mines_around[cell]), cell)

    def _tell_neighbours(self, around: cython.p_ushort, cell: i32) -> i32:
        """Flips the cell's bit in each neighbour's set. `around` points at the cell's own."""
        if self.grid.plain:
            return self._flip_bits(around, cell, True)
        return self._flip_bits(around, cell, False)

    def _flip_bits(self, around: cython.p_ushort, cell: i32, plain: bool) -> i32:
        direction: i32
        stride: i32 = self.grid.stride
        kind = kind_of(self.grid, cell)
        for direction in range(count_in(kind, plain)):
            around[step_in(kind, direction, stride, plain)] ^= back_in(kind, direction, plain)
        return 0

    def surplus(self, clue: i32) -> i32:
        mines: i32 = BIT_COUNT[self.mines_around[clue]]
        return mines - self.number[clue]

    def add_clue(self, clue: i32, number: i32) -> i32:
        """Changes the layout so that it fits one more clue."""
        self.number[clue] = number
        self.new_clue = clue
        self.touched.push(clue)
        status: i32 = self._search(0) if self._follow_clue(clue) else IMPOSSIBLE
        if status == COUNTED:
            self.keep()
        self.new_clue = 0
        return status

    def change(self, cell: i32) -> i32:
        """Looks for a layout in which this cell differs. `keep` or `undo` one that is found."""
        return self._search(cell) if self.level[cell] < 0 else IMPOSSIBLE

    def keep(self) -> i32:
        """Makes the layout that was found the one to go on from."""
        index: i32
        direction: i32
        for index in range(self.touched.size):
            kind = kind_of(self.grid, self.touched.items[index])
            for direction in range(kind.count):
                self.changed[self.touched.items[index] + kind.steps[direction]] = False
            self.changed_around[self.touched.items[index]] = 0
        self.touched.size = 0
        return self.undo(0)

    def undo(self, depth: i32) -> i32:
        """Frees the cells that were settled after more than so many choices."""
        direction: i32
        while self.trail.size and self.level[self.trail.items[self.trail.size - 1]] > depth:
            self.trail.size -= 1
            cell: i32 = self.trail.items[self.trail.size]
            self.set_free(cell, True)
            self.was_mined[cell] = self.mined[cell]
            if self.changed[cell]:
                self.changed[cell] = False
                self.toggle(cell)
                kind = kind_of(self.grid, cell)
                for direction in range(kind.count):
                    clue: i32 = cell + kind.steps[direction]
                    if self.number[clue] >= 0:
                        self.changed_around[clue] ^= kind.back[direction]
                        self.touched.size -= not self.changed_around[clue]
        self.depth = max(depth, 0)
        self.checked = min(self.checked, self.trail.size)
        return 0

    def forget(self) -> i32:
        """Drops all that was learnt, as it must before a clue is taken away."""
        self.undo(-1)
        return self.nogoods.clear()

    def _search(self, goal: i32) -> i32:
        """The first choice is to change the `goal`, if there is one."""
        self.clashes_before = self.clashes
        self.is_hard = False
        while self.blamed.size:
            self.blame[self.blamed.pop()] = 0
        self.blame_step = 1.0
        patience: i32 = 48
        restart_at: i64 = self.clashes + patience
        while self.work_left > 0:
            work_left: i64 = self.work_left
            clash: i32 = self._follow()
            if clash:
                if not self.depth:
                    return IMPOSSIBLE
                self._learn(clash)
            elif self.clashes >= restart_at:  # Early choices may have been bad ones.
                patience += 4
                self.is_hard = True
                restart_at = self.clashes + patience
                self.undo(0)
            elif goal and not self.depth and self.level[goal] == 0:
                return IMPOSSIBLE
            elif not (self.is_hard and (self.depth or not goal) and self._settle_blamed()):
                cell: i32 = goal if goal and not self.depth else self._choose()
                if not cell:
                    return COUNTED
                self.depth += 1
                self._settle(cell, not self.mined[cell], 0)
            self.meter.spend(work_left - self.work_left)
        self.undo(0)
        return TOO_HARD

    def _settle_blamed(self) -> bool:
        """Chooses the free cell with the most blame, and sets it as it last was. False if none."""
        chosen: i32 = 0
        index: i32
        self.work_left -= self.blamed.size // 4
        for index in range(self.blamed.size):
            cell: i32 = self.blamed.items[index]
            if self.blame[cell] > self.blame[chosen] and self.level[cell] < 0:
                chosen = cell
        if chosen:
            self.depth += 1
            self._settle(chosen, self.was_mined[chosen] != 0, 0)
        return chosen != 0

    def _age_blame(self) -> i32:
        """Each clash counts for a little more than the last."""
        index: i32
        self.blame_step *= 1.05
        if self.blame_step > 1e100:
            self.blame_step *= 1e-100
            for index in range(self.blamed.size):
                cell: i32 = self.blamed.items[index]
                self.blame[cell] = max(self.blame[cell] * 1e-100, 1e-100)
        return 0

    def _choose(self) -> i32:
        """The cell to change next, or 0 if no clue is broken.

        Its clue is the one that was last in a clash, and then the one with the fewest ways out.
        """
        best: i64 = -1
        chosen: i32 = 0
        ways: i32 = 0
        index: i32
        self.work_left -= self.touched.size
        for index in range(self.touched.size):
            clue: i32 = self.touched.items[index]
            surplus: i32 = self.surplus(clue)
            if surplus:
                mines: i32 = self.mines_around[clue]
                helpful: i32 = self.free_around[clue] & (mines if surplus > 0 else ~mines)
                lately: i64 = max(self.last_clash[clue] - self.clashes_before, 0)
                urgency: i64 = 32 * lately + 16 - BIT_COUNT[helpful]
                if urgency > best:
                    best, chosen, ways = urgency, clue, helpful
        best_cell: i32 = 0
        best_gain: i32 = 0
        while ways:
            cell: i32 = first_neighbour(self.grid, chosen, ways)
            gain: i32 = self._gain(cell)
            if not best_cell or gain > best_gain:
                best_cell, best_gain = cell, gain
            ways = without_first(ways)
        return best_cell

    def _gain(self, cell: i32) -> i32:
        """The clues that changing a cell would bring closer to their numbers, less the others."""
        gain: i32 = 0
        sign: i32 = 1 if self.mined[cell] else -1
        direction: i32
        kind = kind_of(self.grid, cell)
        for direction in range(kind.count):
            if self.number[cell + kind.steps[direction]] >= 0:
                gain += 1 if sign * self.surplus(cell + kind.steps[direction]) > 0 else -1
        return gain

    def _settle(self, cell: i32, mine: bool, reason: i32) -> i32:
        direction: i32
        self.set_free(cell, False)
        self.level[cell], self.reason[cell], self.order[cell] = self.depth, reason, self.trail.size
        self.trail.push(cell)
        self.work_left -= 8
        if self.mined[cell] != mine:
            self.changed[cell] = True
            self.toggle(cell)
            kind = kind_of(self.grid, cell)
            for direction in range(kind.count):
                clue: i32 = cell + kind.steps[direction]
                if self.number[clue] >= 0:
                    if not self.changed_around[clue]:
                        self.touched.push(clue)
                    self.changed_around[clue] ^= kind.back[direction]
        return 0

    def _follow(self) -> i32:
        """Settles all that is forced. Returns the reason of a clash, or 0."""
        direction: i32
        while self.checked < self.trail.size:
            cell: i32 = self.trail.items[self.checked]
            self.checked += 1
            kind = kind_of(self.grid, cell)
            for direction in range(kind.count):
                clue: i32 = cell + kind.steps[direction]
                is_touched: bint = self.number[clue] >= 0 and (
                    self.is_hard or self.changed_around[clue] != 0 or clue == self.new_clue
                )
                if is_touched and not self._follow_clue(clue):
                    return clue
            clash: i32 = self._follow_nogoods(cell)
            if clash:
                return clash
        return 0

    def _follow_clue(self, clue: i32) -> bool:
        """False if the clue cannot be met."""
        free: i32 = self.free_around[clue]
        need: i32 = self.number[clue] - BIT_COUNT[self.mines_around[clue] & ~free]
        if need != 0 and need != BIT_COUNT[free]:
            return 0 < need < BIT_COUNT[free]
        while free:
            self._settle(first_neighbour(self.grid, clue, free), need != 0, clue)
            free = without_first(free)
        return True

    def _follow_nogoods(self, cell: i32) -> i32:
        """Moves each watch on a fact that has come true to one that has not, if there is one."""
        fact: i32 = 2 * cell + self.mined[cell]
        watcher: i32 = self.nogoods.first[fact]
        clash: i32 = 0
        self.nogoods.first[fact] = 0
        while watcher:
            nogood: i32 = watcher >> 1
            slot: i32 = watcher & 1
            fields: cython.p_int = cython.address(self.nogoods.store.items[nogood])
            watcher = fields[LINKS + slot]
            other: i32 = fields[FACTS + 1 - slot]
            index: i32 = 2
            if not clash and not self._holds(other ^ 1):
                while index < fields[LENGTH] and self._holds(fields[FACTS + index]):
                    index += 1
                if index < fields[LENGTH]:
                    fields[FACTS + slot], fields[FACTS + index] = fields[FACTS + index], fact
                elif self._holds(other):
                    clash = -nogood
                else:
                    self._settle(other >> 1, not other & 1, -nogood)
            self.nogoods.watch(nogood, slot)
            self.work_left -= index
        return clash

    def _holds(self, fact: i32) -> bool:
        return self.level[fact >> 1] >= 0 and self.mined[fact >> 1] == fact & 1

    def _learn(self, clash: i32) -> i32:
        """Traces a clash back to one cell of the last choice's level, and reverses that cell."""
        index: i32
        cell: i32 = 0
        place: i32 = self.trail.size
        untraced: i32 = 0
        self.clashes += 1
        self._age_blame()
        self.lesson.size = 1
        while untraced or not cell:
            self._list_causes(self.reason[cell] if cell else clash, cell)
            for index in range(self.causes.size):
                cause: i32 = self.causes.items[index]
                if not self.seen[cause] and self.level[cause] > 0:
                    self.seen[cause] = True
                    if not self.blame[cause]:
                        self.blamed.push(cause)
                    self.blame[cause] += self.blame_step
                    if self.level[cause] == self.depth:
                        untraced += 1
                    else:
                        self.lesson.push(2 * cause + self.mined[cause])
            while not self.seen[self.trail.items[place - 1]]:
                place -= 1
            cell = self.trail.items[place - 1]
            self.seen[cell] = False
            untraced -= 1
        self._trim_lesson()
        facts: cython.p_int = cython.address(self.lesson.items[0])
        facts[0] = 2 * cell + self.mined[cell]
        for index in range(1, self.lesson.size):  # The latest of the others is watched too.
            if self.level[facts[index] >> 1] > self.level[facts[1] >> 1]:
                facts[1], facts[index] = facts[index], facts[1]
        is_certain: bint = self.lesson.size == 1
        self.undo(0 if is_certain else self.level[facts[1] >> 1])
        self._settle(cell, not facts[0] & 1, 0 if is_certain else -self.nogoods.add(self.lesson))
        return 0

    def _trim_lesson(self) -> i32:
        """Drops each fact that the others force, and leaves no cell `seen`."""
        facts: cython.p_int = cython.address(self.lesson.items[0])
        kept: i32 = 1
        index: i32
        for index in range(1, self.lesson.size):
            if not self._is_forced(facts[index] >> 1):
                facts[kept], facts[index] = facts[index], facts[kept]
                kept += 1
        for index in range(1, self.lesson.size):
            self.seen[facts[index] >> 1] = False
        self.lesson.size = kept
        return 0

    def _is_forced(self, cell: i32) -> bool:
        index: i32
        if not self.reason[cell]:
            return False
        self._list_causes(self.reason[cell], cell)
        for index in range(self.causes.size):
            if not self.seen[self.causes.items[index]] and self.level[self.causes.items[index]]:
                return False
        return True

    def _list_causes(self, reason: i32, cell: i32) -> i32:
        """Lists the cells by which a reason settled a cell, or with a cell of 0 came to a clash."""
        index: i32
        self.causes.size = 0
        self.work_left -= 8
        if reason < 0:
            for index in range(self.nogoods.store.items[LENGTH - reason]):
                cause: i32 = self.nogoods.store.items[FACTS - reason + index] >> 1
                if cause != cell:
                    self.causes.push(cause)
            return 0
        self.last_clash[reason] = self.clashes
        by_mines: bint = not self.mined[cell] if cell else self.surplus(reason) > 0
        before: i32 = self.order[cell] if cell else self.trail.size
        kind = kind_of(self.grid, reason)
        for index in range(kind.count):
            cause = reason + kind.steps[index]
            is_earlier: bint = self.level[cause] > 0 and self.order[cause] < before
            if is_earlier and self.mined[cause] == by_mines:
                self.causes.push(cause)
        return 0
