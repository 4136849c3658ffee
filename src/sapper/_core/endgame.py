"""Perfect play over a table of layouts.

The wins in a set of layouts are the most, over the cells, of the wins summed over the numbers that
the cell can show. A dead cell, which can show only one number, splits nothing and is never needed;
with only dead cells left, one layout is won. A safe living cell is opened without a second thought.
"""

import cython
from cython import int as i32
from cython import longlong as i64
from cython import ulonglong as u64
from cython.cimports.sapper._core.rng import scramble
from cython.cimports.sapper._core.terms import MAX_COLUMNS, MINE_BYTE

from sapper._core.buffers import grown, ints, words
from sapper._core.layouts import Layouts
from sapper._core.stack import Stack


class Endgame:
    """A set of layouts is a run of `members`. Sets are remembered by a 64-bit hash.

    A search with a `floor` gives the exact wins if they pass it, and otherwise only some bound on
    them that does not. That lets a move be dropped as soon as it cannot beat the best.
    """

    def __init__(self, table: Layouts) -> None:
        self.table = table
        self.meter = table.known.meter
        self.members = Stack()
        self.moves = Stack()
        self.layout_keys = words(0)
        self.memo_keys = words(1)
        self.memo = ints(1, 3)  # The search that wrote it, the wins, and whether they are exact.
        self.any_bits = words(MAX_COLUMNS // 8)
        self.all_bits = words(MAX_COLUMNS // 8)
        self.mine_counts = ints(MAX_COLUMNS)
        self.search = self.memo_mask = self.wins = self.column = 0

    def solve(self, budget: i64) -> bool:
        """Finds the table's `wins` and a `column` that gets them. False if the budget runs out."""
        count: i32 = self.table.count
        layout: i32
        self.memo_mask = 255
        while self.memo_mask < min(32 * count, 500_000):
            self.memo_mask = 2 * self.memo_mask + 1
        if self.memo_mask >= self.memo_keys.shape[0] or count > self.layout_keys.shape[0]:
            with cython.gil:
                self.memo_keys = grown(self.memo_keys, self.memo_mask + 1)
                self.memo = grown(self.memo, self.memo_mask + 1)
                self.layout_keys = grown(self.layout_keys, count)
        self.members.size = self.moves.size = 0
        self.members.reserve(count)
        self.members.size = count
        for layout in range(count):
            self.members.items[layout] = layout
            self.layout_keys[layout] = scramble(layout + 1)
        self.search += 1
        self.work_left = budget
        self.column = -1
        self.wins = self._wins(0, count, 0)
        if self.column < 0:  # Every cell is dead: any that may be safe will do.
            self._count_mines(0, count)
            self.column = 0
            for layout in range(self.table.cells.size):
                if self.mine_counts[layout] < self.mine_counts[self.column]:
                    self.column = layout
        return self.work_left >= 0

    def wins_after(self, column: i32) -> i32:
        """After `solve`, the wins of any first move; -1 if the rest of the budget runs out."""
        best: i32 = self.column
        wins: i32 = self._open(column, 0, self.table.count, -1)
        self.column = best
        return wins if self.work_left >= 0 else -1

    def mines_at(self, column: i32) -> i32:
        mines: i32 = 0
        layout: i32
        for layout in range(self.table.count):
            mines += self._shown(layout, column) == MINE_BYTE
        return mines

    def _wins(self, first: i32, count: i32, floor: i32) -> i32:
        if count == 1 or count <= floor or self.work_left < 0:
            return count
        key: u64 = 0
        index: i32
        for index in range(first, first + count):
            key += self.layout_keys[self.members.items[index]]
        slot: i32 = key & self.memo_mask
        remembered: cython.bint = self.memo_keys[slot] == key and self.memo[slot, 0] == self.search
        if remembered and (self.memo[slot, 2] or self.memo[slot, 1] <= floor):
            return self.memo[slot, 1]
        work: i32 = 16 + count * self.table.words
        self.work_left -= work
        self.meter.spend(work)
        column: i32 = self._find_safe_move(first, count)
        wins: i32
        if column < 0:
            wins = self._best_guess(first, count, floor)
        else:
            wins = self._open(column, first, count, floor)
            if first == 0:
                self.column = column
        self.memo_keys[slot] = key
        self.memo[slot, 0] = self.search
        self.memo[slot, 1] = wins
        self.memo[slot, 2] = wins > floor
        return wins

    def _find_safe_move(self, first: i32, count: i32) -> i32:
        """A safe living column, or -1. Then `any_bits ^ all_bits` shows which columns live."""
        lanes: u64 = 0x0101010101010101
        word: i32
        index: i32
        for word in range(self.table.words):
            any_bits: u64 = 0
            all_bits: u64 = lanes * 255
            for index in range(first, first + count):
                row: u64 = self.table.rows[self.members.items[index] * self.table.words + word]
                any_bits |= row
                all_bits &= row | (row >> 7 & lanes) * 15
            self.any_bits[word] = any_bits
            self.all_bits[word] = all_bits
            telling: u64 = (any_bits ^ all_bits) & (~any_bits >> 7 & lanes) * 15
            if telling:
                column: i32 = 8 * word
                while not telling & 255:
                    telling >>= 8
                    column += 1
                return column
        return -1

    def _count_mines(self, first: i32, count: i32) -> i32:
        lanes: u64 = 0x0101010101010101
        word: i32
        lane: i32
        index: i32
        for word in range(self.table.words):
            for lane in range(8):
                self.mine_counts[8 * word + lane] = 0
            start: i32 = first
            while start < first + count:
                end: i32 = min(start + 255, first + count)  # As many as a byte can count.
                sums: u64 = 0
                for index in range(start, end):
                    row: u64 = self.table.rows[self.members.items[index] * self.table.words + word]
                    sums += row >> 7 & lanes
                for lane in range(8):
                    self.mine_counts[8 * word + lane] += sums >> 8 * lane & 255
                start = end
        return 0

    def _best_guess(self, first: i32, count: i32, floor: i32) -> i32:
        """Tries the living columns, the safest first."""
        outdone = cython.declare("unsigned long long[32]")
        self._count_mines(first, count)
        self.moves.reserve(MAX_COLUMNS)
        bottom: i32 = self.moves.size
        best: i32 = max(floor, 1)
        column: i32
        index: i32
        word: i32
        member: i32
        for column in range(self.table.cells.size):
            varies: u64 = self.any_bits[column >> 3] ^ self.all_bits[column >> 3]
            if count - self.mine_counts[column] > best and varies >> 8 * (column & 7) & 15:
                move: i32 = self.mine_counts[column] * MAX_COLUMNS + column
                index = self.moves.size
                while index > bottom and self.moves.items[index - 1] > move:
                    self.moves.items[index] = self.moves.items[index - 1]
                    index -= 1
                self.moves.items[index] = move
                self.moves.size += 1
        for word in range(self.table.words):
            outdone[word] = 0
        for index in range(bottom, self.moves.size):
            column = self.moves.items[index] % MAX_COLUMNS
            if count - self.moves.items[index] // MAX_COLUMNS <= best or self.work_left < 0:
                break
            if outdone[column >> 3] >> 8 * (column & 7) & MINE_BYTE:
                continue
            wins: i32 = self._open(column, first, count, best)
            if wins > best:
                best = wins
                if first == 0:
                    self.column = column
            # A cell that is mined whenever this one is cannot be the better one to open first.
            mined_end: i32 = self.members.size + self.moves.items[index] // MAX_COLUMNS
            for word in range(self.table.words):
                always: u64 = ~cython.cast(u64, 0)
                for member in range(self.members.size, mined_end):
                    always &= self.table.rows[self.members.items[member] * self.table.words + word]
                outdone[word] |= always
        self.moves.size = bottom
        return best

    def _open(self, column: i32, first: i32, count: i32, floor: i32) -> i32:
        """Splits the set by what the column shows, and sums the wins of the parts.

        The layouts with a mine there are left just past the end of `members`.
        """
        sizes = cython.declare("int[10]")
        ends = cython.declare("int[10]")
        number: i32
        index: i32
        for number in range(10):
            sizes[number] = 0
        for index in range(first, first + count):
            sizes[min(self._shown(self.members.items[index], column), 9)] += 1
        bottom: i32 = self.members.size
        if bottom + count > self.members.items.shape[0]:
            self.members.reserve(count)
        for number in range(9, -1, -1):
            ends[number] = self.members.size
            self.members.size += sizes[number]
        for index in range(first, first + count):
            layout: i32 = self.members.items[index]
            number = min(self._shown(layout, column), 9)
            self.members.items[ends[number]] = layout
            ends[number] += 1
        self.work_left -= 8 + count
        # Small parts go first: what they lose raises the floor for the costly ones.
        bound: i32 = count - sizes[9]
        while bound > floor:
            smallest: i32 = -1
            for number in range(9):
                if sizes[number] > 1 and (smallest < 0 or sizes[number] < sizes[smallest]):
                    smallest = number
            if smallest < 0:
                break
            size: i32 = sizes[smallest]
            sizes[smallest] = 0
            bound -= size
            bound += self._wins(ends[smallest] - size, size, floor - bound)
        self.members.size = bottom
        return bound

    def _shown(self, layout: i32, column: i32) -> i32:
        return self.table.rows[layout * self.table.words + (column >> 3)] >> 8 * (column & 7) & 255
