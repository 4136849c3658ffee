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
from cython.cimports.sapper._core.base.terms import (
    MEMO_EXACT,
    MEMO_FIELDS,
    MEMO_SEARCH,
    MEMO_WINS,
    PART_BOUND,
    PART_COUNT,
    PART_FIELDS,
    PART_FIRST,
)
from cython.cimports.sapper._core.search.layout_rows import (
    BYTE_MAX,
    COLUMNS_A_WORD,
    LANES,
    MAX_COLUMNS,
    MAX_WORDS,
    MINE_BYTE,
    NUMBER_MASK,
    byte_of,
    first_column,
    in_every_column,
    mined_columns,
    nonzero_columns,
    number_masks,
    safe_columns,
    word_of,
)

from sapper._core.base.buffers import grown, ints, words
from sapper._core.base.stack import Stack
from sapper._core.game.records import Rival
from sapper._core.search.layouts import Layouts
from sapper._core.search.twins import Twins


def _packed_move(bound: i32, column: i32) -> i32:
    """One number that sorts moves by their bound, and puts the earlier of equal columns higher."""
    return bound * MAX_COLUMNS + MAX_COLUMNS - 1 - column


def _bound_of(move: i32) -> i32:
    return move // MAX_COLUMNS


def _column_of(move: i32) -> i32:
    return MAX_COLUMNS - 1 - move % MAX_COLUMNS


class Endgame:
    """A set of layouts is a run of `members`, with each family of twins kept together.

    A search with a `floor` gives the exact wins if they pass it, and otherwise only some bound on
    them that does not. That lets a move be dropped as soon as it cannot beat the best.
    Sets are remembered by a 64-bit hash.
    """

    def __init__(self, layouts: Layouts) -> None:
        self.layouts = layouts
        self.twins = Twins(layouts)
        self.meter = layouts.known.meter
        self.members = Stack()
        self.moves = Stack()
        self.parts = Stack()  # Sets that wait to be searched, of PART_FIELDS items each.
        self.family_ends = words(0)
        self.memo_keys = words(1)
        self.memo = ints(1, MEMO_FIELDS)
        self.safe_moves = words(MAX_WORDS)
        self.living = words(MAX_WORDS)
        self.losses = ints(MAX_COLUMNS)
        self.search = self.memo_mask = self.wins = self.column = 0

    def solve(self, budget: i64) -> bool:
        """Finds the table's `wins` and a `column` that gets them. False if the budget runs out."""
        count: i32 = self.layouts.count
        self.memo_mask = 255
        while self.memo_mask < min(8 * count, 500_000):
            self.memo_mask = 2 * self.memo_mask + 1
        if self.memo_mask >= self.memo_keys.shape[0] or count > self.family_ends.shape[0]:
            with cython.gil:
                self.memo_keys = grown(self.memo_keys, self.memo_mask + 1)
                self.memo = grown(self.memo, self.memo_mask + 1)
                self.family_ends = grown(self.family_ends, count)
        if not self.twins.find(self.members, budget):
            return False
        self.moves.size = self.parts.size = 0
        self.search += 1
        self.work_left = self.twins.work_left
        self.column = self._find_safe_move(0, count)
        if self.column >= 0:
            self.wins = self.wins_after(self.column)
        else:
            self.wins = self._best_guess(0, count, 0, count)
        if self.column < 0:  # Every cell is dead, and the safest is as good as any.
            self.column = self._safest_column()
        return self.work_left >= 0

    def _safest_column(self) -> i32:
        safest: i32 = 0
        fewest: i32 = self.layouts.count
        column: i32
        for column in range(self.layouts.cells.size):
            mines: i32 = self.layouts.mines_at(column)
            if mines < fewest:
                safest, fewest = column, mines
        return safest

    def wins_after(self, column: i32) -> i32:
        """After `solve`, the wins of any first move; -1 if the rest of the budget runs out."""
        self.members.size = self.layouts.count
        self.parts.size = 0
        wins: i32 = self._search_parts(0, self._split(column, 0, self.layouts.count, -1), -1)
        return wins if self.work_left >= 0 else -1

    def searched_moves(self, most: i32) -> tuple[Rival, ...]:
        """After `solve`, the safest cells but the chosen one, searched while the budget lasts."""
        count: i32 = self.layouts.count
        by_risk = sorted([(self.layouts.mines_at(i), i) for i in range(self.layouts.cells.size)])
        rivals = []
        column: i32
        for mines, column in [pair for pair in by_risk if pair[1] != self.column][:most]:
            wins = self.wins_after(column)
            cell = self.layouts.known.grid.locate(self.layouts.cells.items[column])
            rivals.append(Rival(cell, mines / count, None if wins < 0 else wins / float(count)))
        return tuple(rivals)

    def _search_parts(self, bottom: i32, bound: i32, floor: i32) -> i32:
        """Turns the bound that a split gave into wins, by searching the parts that it left.

        Showing that many parts each lose a little is far cheaper than solving a few. So each is
        asked for its share of the fall to the floor, and small ones first, which may give more.
        """
        waiting: i32 = 0  # The bounds of the parts that this round has yet to ask.
        size: i32 = 0
        part: i32
        while bound > floor and self.work_left >= 0:
            if not waiting:
                size = 2
                waiting = self._open_bounds(bottom)
                if not waiting:
                    break
            part = bottom
            while part < self.parts.size and bound > floor and self.work_left >= 0:
                count: i32 = self.parts.items[part + PART_COUNT]
                most: i32 = self.parts.items[part + PART_BOUND]
                if most and size < count <= 4 * size:
                    share: i64 = (cython.cast(i64, bound - floor) * most + waiting - 1) // waiting
                    asked: i32 = max(0, most - share)
                    first: i32 = self.parts.items[part + PART_FIRST]
                    wins: i32 = self._best_guess(first, count, asked, most)
                    self.parts.items[part + PART_BOUND] = wins if wins <= asked else 0
                    bound -= most - wins
                    waiting -= most
                part += PART_FIELDS
            size *= 4
        return bound

    def _open_bounds(self, part: i32) -> i32:
        """Sums the bounds from this part on. That of a solved part is 0."""
        bounds: i32 = 0
        while part < self.parts.size:
            bounds += self.parts.items[part + PART_BOUND]
            part += PART_FIELDS
        return bounds

    def _split(self, column: i32, first: i32, count: i32, floor: i32) -> i32:
        """Splits a set by what the column shows, the mined part first, and bounds its wins."""
        sizes = cython.declare("int[18]")
        ends = cython.declare("int[18]")
        families = cython.declare("int[18]")
        unsolved = cython.declare("int[18]")
        if self.members.size + count > self.members.items.shape[0]:
            self.members.reserve(count)
        members: cython.p_int = cython.address(self.members.items[0])
        heads: cython.p_int = cython.address(self.twins.head[0])
        rows: cython.p_ulonglong = cython.address(self.layouts.rows[word_of(column)])
        width: i32 = self.layouts.words
        number: i32
        index: i32
        shows_mine: i32 = self.layouts.shows_mine
        for number in range(shows_mine + 1):
            sizes[number] = families[number] = 0
            ends[number] = -1
        for index in range(first, first + count):
            layout: i32 = members[index]
            number = min(byte_of(rows[layout * width], column), shows_mine)
            sizes[number] += 1
            families[number] += ends[number] != heads[layout]
            ends[number] = heads[layout]
        self.work_left -= 16 + 2 * count
        ends[shows_mine] = self.members.size
        end: i32 = self.members.size + sizes[shows_mine]
        bound: i32 = 0
        left: i32 = 0
        for number in range(shows_mine):
            ends[number] = end
            end += sizes[number]
            bound += families[number]
            unsolved[left] = number
            left += families[number] > 1
        self.members.size = end
        for index in range(first, first + count):
            layout = members[index]
            number = min(byte_of(rows[layout * width], column), shows_mine)
            members[ends[number]] = layout
            ends[number] += 1
        while left and bound > floor:  # High numbers go first, since they lose the most.
            left -= 1
            number = unsolved[left]
            bound -= families[number]
            bound += self._play_safe_moves(
                ends[number] - sizes[number], sizes[number], families[number], floor - bound
            )
        return bound

    def _play_safe_moves(self, first: i32, count: i32, families: i32, floor: i32) -> i32:
        """Bounds a set's wins by making its safe moves. What is still open goes on `parts`."""
        column: i32 = self._find_safe_move(first, count)
        if column < 0:
            return 1 if count == 2 else self._bound_guess(first, count)
        if families == 2:
            return 2
        if count < 12:  # Quicker to play than to look up.
            return self._split(column, first, count, floor)
        key: u64 = self._key(first, count)
        word: i32
        for word in range(self.layouts.words):
            key = scramble(key + nonzero_columns(self.safe_moves[word]))
        slot: i32 = self._recall(key)
        if slot >= 0 and (self.memo[slot, MEMO_EXACT] or self.memo[slot, MEMO_WINS] <= floor):
            return self.memo[slot, MEMO_WINS]
        parts: i32 = self.parts.size
        bound: i32 = self._split(column, first, count, floor)
        self._remember(key, bound, bound > floor and self.parts.size == parts)
        return bound

    def _bound_guess(self, first: i32, count: i32) -> i32:
        """Bounds a set with no safe move by its best first guess, and puts it on `parts`."""
        key: u64 = self._key(first, count)
        slot: i32 = self._recall(key)
        column: i32
        if slot < 0:
            families: i32 = self._count_losses(first, count)
            most: i32 = 1
            for column in range(self.layouts.cells.size):
                if byte_of(self.living[word_of(column)], column):
                    most = max(most, families - self.losses[column])
            slot = self._remember(key, most, most <= 2)  # Any living cell wins two.
        if not self.memo[slot, MEMO_EXACT]:
            self.parts.push(first)
            self.parts.push(count)
            self.parts.push(self.memo[slot, MEMO_WINS])
        return self.memo[slot, MEMO_WINS]

    def _best_guess(self, first: i32, count: i32, floor: i32, bound: i32) -> i32:
        """The wins of a set with no safe move, which are known not to pass `bound`."""
        outdone = cython.declare("unsigned long long[64]")
        key: u64 = self._key(first, count)
        slot: i32 = self._recall(key)
        if slot >= 0 and (self.memo[slot, MEMO_EXACT] or self.memo[slot, MEMO_WINS] <= floor):
            return self.memo[slot, MEMO_WINS]
        bottom: i32 = self.moves.size
        families: i32 = self._count_losses(first, count)
        best: i32 = 1
        column: i32
        self.moves.reserve(MAX_COLUMNS)
        for column in range(self.layouts.cells.size):
            if byte_of(self.living[word_of(column)], column):
                self._queue(bottom, families - self.losses[column], column)
        for column in range(self.layouts.words):
            outdone[column] = 0
        while self.moves.size > bottom:
            self.moves.size -= 1
            move: i32 = self.moves.items[self.moves.size]
            most: i32 = min(_bound_of(move), bound)
            if most <= max(best, floor) or self.work_left < 0:
                best = max(best, most)
                break
            column = _column_of(move)
            if byte_of(outdone[word_of(column)], column) & MINE_BYTE:
                continue
            self.meter.spend(64 + 4 * count * self.layouts.words)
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
        self._remember(key, best, best > floor)
        return best

    def _queue(self, bottom: i32, bound: i32, column: i32) -> i32:
        """Keeps the moves from `bottom` up sorted, with the highest bound on top."""
        move: i32 = _packed_move(bound, column)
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
        while self.layouts.shown(self.members.items[end], column) == MINE_BYTE:
            end += 1
        for word in range(self.layouts.words):
            always: u64 = ~cython.cast(u64, 0)
            for member in range(first, end):
                always &= self.layouts.rows[self.members.items[member] * self.layouts.words + word]
            outdone[word] |= always
        return 0

    def _find_safe_move(self, first: i32, count: i32) -> i32:
        """A safe living column, or -1. Each such column gets some bits in `safe_moves`."""
        any_bits = cython.declare("unsigned long long[4]")
        all_bits = cython.declare("unsigned long long[4]")
        members: cython.p_int = cython.address(self.members.items[first])
        width: i32 = self.layouts.words
        word: i32 = 0
        lane: i32
        index: i32
        while word < width:
            rows: cython.p_ulonglong = cython.address(self.layouts.rows[word])
            for lane in range(LANES):
                any_bits[lane] = all_bits[lane] = rows[members[0] * width + lane]
            for index in range(1, count):
                row: cython.p_ulonglong = cython.address(rows[members[index] * width])
                for lane in range(LANES):
                    any_bits[lane] |= row[lane]
                    all_bits[lane] &= row[lane]
            for lane in range(LANES):
                safe: u64 = number_masks(safe_columns(any_bits[lane]))
                self.safe_moves[word + lane] = any_bits[lane] & ~all_bits[lane] & safe
            self.work_left -= 8 + 2 * count
            word += LANES
        for word in range(width):
            if self.safe_moves[word]:
                return COLUMNS_A_WORD * word + first_column(self.safe_moves[word])
        return -1

    def _count_losses(self, first: i32, count: i32) -> i32:
        """Counts the set's families, and as each column's `losses` those that it wipes out.

        Each living column also gets some bits in `living`.
        """
        families: i32 = 0
        word: i32
        offset: i32
        index: i32
        for index in range(count):
            last: cython.bint = index == count - 1 or (
                self.twins.head[self.members.items[first + index]]
                != self.twins.head[self.members.items[first + index + 1]]
            )
            self.family_ends[index] = in_every_column(last)
            families += last
        for word in range(self.layouts.words):
            any_bits: u64 = 0
            all_bits: u64 = in_every_column(NUMBER_MASK)
            for offset in range(COLUMNS_A_WORD):
                self.losses[COLUMNS_A_WORD * word + offset] = 0
            wiped: u64 = in_every_column(1)  # Where the family has had only mines so far.
            start: i32 = 0
            while start < count:
                end: i32 = min(start + BYTE_MAX, count)  # As many as a byte can count.
                sums: u64 = 0
                for index in range(start, end):
                    layout: i32 = self.members.items[first + index]
                    row: u64 = self.layouts.rows[layout * self.layouts.words + word]
                    any_bits |= row
                    all_bits &= row | number_masks(mined_columns(row))  # A mine agrees with all.
                    wiped &= mined_columns(row)
                    sums += wiped & self.family_ends[index]
                    wiped |= self.family_ends[index]
                for offset in range(COLUMNS_A_WORD):
                    self.losses[COLUMNS_A_WORD * word + offset] += byte_of(sums, offset)
                start = end
            self.living[word] = any_bits & ~all_bits & in_every_column(NUMBER_MASK)
            self.work_left -= 32 + count
        return families

    def _key(self, first: i32, count: i32) -> u64:
        """A hash of how the layouts differ from their mean, so that settled cells do not count.

        Sets that came about in different ways then share a key if the same game is left.
        """
        members: cython.p_int = cython.address(self.members.items[first])
        keys: cython.p_ulonglong = cython.address(self.layouts.keys[0])
        total: u64 = 0
        key: u64 = 0
        index: i32
        for index in range(count):
            total += keys[members[index]]
        for index in range(count):
            key += scramble(keys[members[index]] * count - total)
        self.work_left -= 8 + count
        return key

    def _recall(self, key: u64) -> i32:
        """The key's slot in the memo, or -1."""
        slot: i32 = key & self.memo_mask
        if self.memo_keys[slot] == key and self.memo[slot, MEMO_SEARCH] == self.search:
            return slot
        return -1

    def _remember(self, key: u64, wins: i32, exact: bool) -> i32:
        slot: i32 = key & self.memo_mask
        self.memo_keys[slot] = key
        self.memo[slot, MEMO_SEARCH] = self.search
        self.memo[slot, MEMO_WINS] = wins
        self.memo[slot, MEMO_EXACT] = exact
        return slot
