"""Perfect play over a table of layouts.

The wins in a set of layouts are the most, over the cells, of the wins summed over the numbers that
the cell can show. A dead cell, which can show only one number, splits nothing and is never needed;
with only dead cells left, one layout is won. A safe living cell is opened without a second thought.
"""

import cython
from cython import int as i32
from cython import longlong as i64
from cython import ulonglong as u64
from cython.cimports.sapper._core.base.rng import scramble
from cython.cimports.sapper._core.base.terms import MAX_COLUMNS, MINE_BYTE

from sapper._core.base.buffers import grown, ints, words
from sapper._core.base.stack import Stack
from sapper._core.search.layouts import Layouts
from sapper._core.search.twins import Twins


class Endgame:
    """A set of layouts is a run of `members`, with each family of twins kept together.

    A search with a `floor` gives the exact wins if they pass it, and otherwise only some bound on
    them that does not. That lets a move be dropped as soon as it cannot beat the best.
    Sets with no safe move are remembered by a 64-bit hash.
    """

    def __init__(self, table: Layouts) -> None:
        self.table = table
        self.twins = Twins(table)
        self.meter = table.known.meter
        self.members = Stack()
        self.moves = Stack()
        self.parts = Stack()  # Sets that wait to be searched: first member, count, bound.
        self.layout_keys = words(0)
        self.family_ends = words(0)
        self.memo_keys = words(1)
        self.memo = ints(1, 3)  # The search that wrote it, the wins, and whether they are exact.
        self.living = words(MAX_COLUMNS // 8)
        self.losses = ints(MAX_COLUMNS)
        self.search = self.memo_mask = self.wins = self.column = 0

    def solve(self, budget: i64) -> bool:
        """Finds the table's `wins` and a `column` that gets them. False if the budget runs out."""
        count: i32 = self.table.count
        index: i32
        self.memo_mask = 255
        while self.memo_mask < min(16 * count, 500_000):
            self.memo_mask = 2 * self.memo_mask + 1
        if self.memo_mask >= self.memo_keys.shape[0] or count > self.layout_keys.shape[0]:
            with cython.gil:
                self.memo_keys = grown(self.memo_keys, self.memo_mask + 1)
                self.memo = grown(self.memo, self.memo_mask + 1)
                self.layout_keys = grown(self.layout_keys, count)
                self.family_ends = grown(self.family_ends, count)
        self.twins.find()
        self.members.size = self.moves.size = self.parts.size = 0
        for index in range(count):
            self.layout_keys[index] = scramble(index + 1)
            layout: i32 = index if self.twins.head[index] == index else -1
            while layout >= 0:
                self.members.push(layout)
                layout = self.twins.following[layout]
        self.search += 1
        self.work_left = budget
        self.column = self._find_safe_move(0, count)
        if self.column >= 0:
            self.wins = self.wins_after(self.column)
        else:
            self.wins = self._best_guess(0, count, 0)
        if self.column < 0:  # Every cell is dead, and the safest is as good as any.
            self.column = 0
            for index in range(self.table.cells.size):
                if self.table.mines_at(index) < self.table.mines_at(self.column):
                    self.column = index
        return self.work_left >= 0

    def wins_after(self, column: i32) -> i32:
        """After `solve`, the wins of any first move; -1 if the rest of the budget runs out."""
        self.members.size = self.table.count
        self.parts.size = 0
        wins: i32 = self._search_parts(0, self._split(column, 0, self.table.count, -1), -1)
        return wins if self.work_left >= 0 else -1

    def _search_parts(self, bottom: i32, bound: i32, floor: i32) -> i32:
        """Turns the bound that a split gave into wins, by searching the parts that it left."""
        index: i32
        while bound > floor and self.parts.size > bottom and self.work_left >= 0:
            # Small parts go first: what they lose raises the floor for the costly ones.
            smallest: i32 = bottom
            for index in range(bottom, self.parts.size, 3):
                if self.parts.items[index + 1] < self.parts.items[smallest + 1]:
                    smallest = index
            start: i32 = self.parts.items[smallest]
            size: i32 = self.parts.items[smallest + 1]
            bound -= self.parts.items[smallest + 2]
            self.parts.size -= 3
            for index in range(3):
                self.parts.items[smallest + index] = self.parts.items[self.parts.size + index]
            self._find_safe_move(start, size)
            bound += self._best_guess(start, size, floor - bound)
        return bound

    def _split(self, column: i32, first: i32, count: i32, floor: i32) -> i32:
        """Splits a set by what the column shows, the mined part first, and bounds its wins."""
        sizes = cython.declare("int[10]")
        ends = cython.declare("int[10]")
        families = cython.declare("int[10]")
        width: i32 = self.table.words
        shift: i32 = 8 * (column & 7)
        number: i32
        index: i32
        for number in range(10):
            sizes[number] = families[number] = 0
            ends[number] = -1
        for index in range(first, first + count):
            layout: i32 = self.members.items[index]
            number = min(self.table.rows[layout * width + (column >> 3)] >> shift & 255, 9)
            sizes[number] += 1
            families[number] += ends[number] != self.twins.head[layout]
            ends[number] = self.twins.head[layout]
        if self.members.size + count > self.members.items.shape[0]:
            self.members.reserve(count)
        bound: i32 = -families[9]
        for number in range(9, -1, -1):
            ends[number] = self.members.size
            self.members.size += sizes[number]
            bound += families[number]
        for index in range(first, first + count):
            layout = self.members.items[index]
            number = min(self.table.rows[layout * width + (column >> 3)] >> shift & 255, 9)
            self.members.items[ends[number]] = layout
            ends[number] += 1
        self.work_left -= 16 + 2 * count
        for number in range(9):
            if families[number] > 1 and bound > floor:
                bound -= families[number]
                bound += self._sift(ends[number] - sizes[number], sizes[number], floor - bound)
        return bound

    def _sift(self, first: i32, count: i32, floor: i32) -> i32:
        """Bounds a set's wins by making its safe moves. What is still open goes on `parts`."""
        column: i32 = self._find_safe_move(first, count)
        if count == 2:
            return 2 if column >= 0 else 1
        if column >= 0:
            return self._split(column, first, count, floor)
        key: u64 = self._key(first, count)
        slot: i32 = key & self.memo_mask
        if self.memo_keys[slot] != key or self.memo[slot, 0] != self.search:
            families: i32 = self._count_losses(first, count)
            most: i32 = 1
            for column in range(self.table.cells.size):
                if self.living[column >> 3] >> 8 * (column & 7) & 15:
                    most = max(most, families - self.losses[column])
            self._remember(key, most, most <= 2)  # Any living cell wins two.
        if not self.memo[slot, 2]:
            self.parts.push(first)
            self.parts.push(count)
            self.parts.push(self.memo[slot, 1])
        return self.memo[slot, 1]

    def _best_guess(self, first: i32, count: i32, floor: i32) -> i32:
        """The wins of a set in which `_find_safe_move` has just found none."""
        outdone = cython.declare("unsigned long long[32]")
        bottom: i32 = self.moves.size
        families: i32 = self._count_losses(first, count)
        best: i32 = 1
        column: i32
        self.meter.spend(64 + 4 * count * self.table.words)
        self.moves.reserve(MAX_COLUMNS)
        for column in range(self.table.cells.size):
            if self.living[column >> 3] >> 8 * (column & 7) & 15:
                self._queue(bottom, families - self.losses[column], column)
        for column in range(self.table.words):
            outdone[column] = 0
        while self.moves.size > bottom:
            self.moves.size -= 1
            move: i32 = self.moves.items[self.moves.size]
            most: i32 = move // MAX_COLUMNS
            if most <= max(best, floor) or self.work_left < 0:
                best = max(best, most)
                break
            column = MAX_COLUMNS - 1 - move % MAX_COLUMNS
            if outdone[column >> 3] >> 8 * (column & 7) & MINE_BYTE:
                continue
            members: i32 = self.members.size
            parts: i32 = self.parts.size
            most = self._split(column, first, count, max(best, floor))
            self._mark_outdone(column, members, outdone)
            most = self._search_parts(parts, most, max(best, floor))
            if most > best and first == 0:
                self.column = column
            best = max(best, most)
            self.members.size = members
            self.parts.size = parts
        self.moves.size = bottom
        return self._remember(self._key(first, count), best, best > floor)

    def _queue(self, bottom: i32, bound: i32, column: i32) -> i32:
        """Keeps the moves from `bottom` up sorted, with the highest bound on top."""
        move: i32 = bound * MAX_COLUMNS + MAX_COLUMNS - 1 - column
        index: i32 = self.moves.size
        while index > bottom and self.moves.items[index - 1] > move:
            self.moves.items[index] = self.moves.items[index - 1]
            index -= 1
        self.moves.items[index] = move
        self.moves.size += 1
        return 0

    def _mark_outdone(self, column: i32, first: i32, outdone: cython.p_ulonglong) -> i32:
        """A cell that is mined whenever this one is cannot be the better one to open first."""
        end: i32 = first
        word: i32
        member: i32
        while self.table.shown(self.members.items[end], column) == MINE_BYTE:
            end += 1
        for word in range(self.table.words):
            always: u64 = ~cython.cast(u64, 0)
            for member in range(first, end):
                always &= self.table.rows[self.members.items[member] * self.table.words + word]
            outdone[word] |= always
        return 0

    def _find_safe_move(self, first: i32, count: i32) -> i32:
        """A safe living column, or -1. Then `living` has a byte set for each living column."""
        lanes: u64 = 0x0101010101010101
        word: i32
        index: i32
        for word in range(self.table.words):
            any_bits: u64 = 0
            all_bits: u64 = lanes * 15
            for index in range(first, first + count):
                row: u64 = self.table.rows[self.members.items[index] * self.table.words + word]
                any_bits |= row
                all_bits &= row | (row >> 7 & lanes) * 15
            self.work_left -= 4 + count
            self.living[word] = any_bits & ~all_bits & lanes * 15
            telling: u64 = self.living[word] & (~any_bits >> 7 & lanes) * 15
            if telling:
                column: i32 = 8 * word
                while not telling & 255:
                    telling >>= 8
                    column += 1
                return column
        return -1

    def _count_losses(self, first: i32, count: i32) -> i32:
        """Counts the set's families, and as each column's `losses` those that it wipes out."""
        lanes: u64 = 0x0101010101010101
        families: i32 = 0
        word: i32
        lane: i32
        index: i32
        for index in range(count):
            last: cython.bint = index == count - 1 or (
                self.twins.head[self.members.items[first + index]]
                != self.twins.head[self.members.items[first + index + 1]]
            )
            self.family_ends[index] = lanes * last
            families += last
        for word in range(self.table.words):
            if not self.living[word]:
                continue
            for lane in range(8):
                self.losses[8 * word + lane] = 0
            wiped: u64 = lanes
            start: i32 = 0
            while start < count:
                end: i32 = min(start + 255, count)  # As many as a byte can count.
                sums: u64 = 0
                for index in range(start, end):
                    layout: i32 = self.members.items[first + index]
                    wiped &= self.table.rows[layout * self.table.words + word] >> 7
                    sums += wiped & self.family_ends[index]
                    wiped |= self.family_ends[index]
                for lane in range(8):
                    self.losses[8 * word + lane] += sums >> 8 * lane & 255
                start = end
            self.work_left -= 32 + count
        return families

    def _key(self, first: i32, count: i32) -> u64:
        key: u64 = 0
        index: i32
        for index in range(first, first + count):
            key += self.layout_keys[self.members.items[index]]
        return key

    def _remember(self, key: u64, wins: i32, exact: bool) -> i32:
        slot: i32 = key & self.memo_mask
        self.memo_keys[slot] = key
        self.memo[slot, 0] = self.search
        self.memo[slot, 1] = wins
        self.memo[slot, 2] = exact
        return wins
