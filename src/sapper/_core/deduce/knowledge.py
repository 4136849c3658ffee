"""What a player has seen and proven so far. Every solver works on this, and it holds no secret."""

from functools import lru_cache
from itertools import product
from typing import Any

import cython
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.libc.string import memset
from cython.cimports.sapper._core.base.bits import (
    ALL_AROUND,
    LEFT_COLUMN,
    RIGHT_COLUMN,
    ROW_ABOVE,
    ROW_BELOW,
    bit_at,
    directions_in_windows,
    low_byte,
    opposite_bit,
    slide,
    without_first,
)
from cython.cimports.sapper._core.base.grid import BIT_COUNT, FIRST_BIT
from cython.cimports.sapper._core.base.rng import scramble
from cython.cimports.sapper._core.base.terms import (
    BY_SINGLE,
    BY_START,
    CELLS_A_WORD,
    IN_UNCOUNTED,
    IN_UNPAIRED,
    LARGE_BOARD,
    METHOD_COUNT,
    MINE,
    NO_NUMBER,
    OPEN,
    OUTSIDE,
    SAFE,
    UNDECIDED,
)

from sapper._core.base.buffers import Buffer, ints, octets, words
from sapper._core.base.grid import Grid
from sapper._core.base.meter import Meter
from sapper._core.base.stack import Stack

METHODS = ("start", "spread", "single", "subset", "gauss", "tank", "count", "guess", "estimate")


class Knowledge:
    """For each cell: its `state`, the undecided cells `around` it, and the mines it still `need`s.

    A covered cell's need is minus the mines found around it, so opening it just adds its number.

    A clue whose surroundings change goes through three lists, one for each depth of logic:
    `changed`, then `unpaired`, then `uncounted`. So no method looks twice at what stood still.
    Safe cells wait in `proven` to be opened. `clash` is a clue that cannot be met, or 0.
    """

    def __init__(self, grid: Grid, meter: Meter) -> None:
        self.grid = grid
        self.meter = meter
        self.state = octets(grid.size)
        self.around = octets(grid.size)
        self.need = ints(grid.size, kind="int8")
        self.watched = octets(grid.size)  # 1 on a clue that a change should list as changed.
        self.listed = octets(grid.size)
        # A bit for each clue that may be unfinished.
        self.unfinished = words(grid.size // CELLS_A_WORD + 1)
        self.decided_by = ints(METHOD_COUNT, kind="longlong")
        self.changed = Stack()
        self.unpaired = Stack()
        self.uncounted = Stack()
        self.proven = Stack()
        self.proven_by = octets(grid.size)  # The method, for each covered cell that is decided.
        self.supposed = Stack()

    def reset(self, total: i32) -> i32:
        """Covers every cell. A total of -1 is unknown."""
        size: i32 = self.grid.size
        width: i32 = self.grid.width
        row: i32
        memset(cython.address(self.state[0]), OUTSIDE, size)
        for row in range(self.grid.height):
            first: i32 = self.grid.cell(row, 0)
            inside: i32 = ALL_AROUND & ~ROW_ABOVE if row == 0 else ALL_AROUND
            if row == self.grid.height - 1:
                inside &= ~ROW_BELOW
            memset(cython.address(self.state[first]), UNDECIDED, width)
            memset(cython.address(self.around[first]), inside, width)
            self.around[first] &= ~LEFT_COLUMN
            self.around[first + width - 1] &= ~RIGHT_COLUMN
        memset(cython.address(self.decided_by[0]), 0, 8 * METHOD_COUNT)
        self.total = total
        self.undecided = self.grid.cells
        self._clear_proofs()
        return 0

    def _clear_proofs(self) -> i32:
        memset(cython.address(self.need[0]), 0, self.grid.size)
        memset(cython.address(self.watched[0]), 0, self.grid.size)
        memset(cython.address(self.listed[0]), 0, self.grid.size)
        memset(cython.address(self.unfinished[0]), 0, 8 * self.unfinished.shape[0])
        self.changed.size = self.unpaired.size = self.uncounted.size = 0
        self.proven.size = self.supposed.size = 0
        self.mines_found = self.clash = 0
        return 0

    def load(self, clues: Buffer[int], total: i32) -> i32:
        """Takes up a position: -1 is covered, and NO_NUMBER is open but withholds its number."""
        row: i32
        column: i32
        if clues.shape[0] != self.grid.height or clues.shape[1] != self.grid.width:
            with cython.gil:
                raise ValueError("the clues do not fit the grid")
        self.reset(total)
        # Here and in `forget`, branches would be mispredicted all over a half-open board, and an
        # array read through `self` would be looked up again after each byte that is stored.
        state = self.state
        width: i32 = self.grid.width
        for row in range(self.grid.height):
            first: i32 = self.grid.cell(row, 0)
            for column in range(width):
                number: i32 = clues[row, column]
                opened: i32 = OPEN + number if number < NO_NUMBER else OUTSIDE
                state[first + column] = opened * (number >= 0)  # UNDECIDED is 0.
        return self.forget()

    def forget(self) -> i32:
        """Drops all proofs, leaving what the position alone says."""
        state = self.state
        undecided: i32 = 0
        cell: i32
        for cell in range(self.grid.size):
            undecided += state[cell] < OUTSIDE
            if state[cell] == MINE or state[cell] == SAFE:
                self.decided_by[self.proven_by[cell]] -= 1
                state[cell] = UNDECIDED
        self.undecided = undecided
        self._clear_proofs()
        # Three windows slide along the board, with a bit set for each undecided cell.
        arounds = self.around
        need = self.need
        stride: i32 = self.grid.stride
        above: i32 = 0
        level: i32 = 0
        below: i32 = 0
        end: i32 = self.grid.size - stride - 1
        first: i32 = stride
        while first < end:
            span: i32 = min(4096, end - first)
            self.changed.reserve(span)
            changed = self.changed.items
            size: i32 = self.changed.size
            for cell in range(first, first + span):
                above = slide(above, state[cell + 1 - stride] == UNDECIDED)
                level = slide(level, state[cell + 1] == UNDECIDED)
                below = slide(below, state[cell + 1 + stride] == UNDECIDED)
                around: i32 = directions_in_windows(above, level, below)
                number: i32 = state[cell] - OPEN
                arounds[cell] = around
                need[cell] = max(number, 0)
                changed[size] = cell
                size += number + (around != 0) > 0  # A clue, but for a zero with nothing to open.
            self.changed.size = size
            first += span
            self.meter.spend(16384 * (span == 4096))
        return 0

    def trust(self, cell: i32) -> None:
        """Takes a mine for granted."""
        self.prove(cell, True, BY_START)

    def reveal(self, cell: i32, number: i32, method: i32) -> i32:
        """Learns the number on a cell that was just opened."""
        if self.state[cell] == UNDECIDED:
            self._decide(cell, False, method)
        self.state[cell] = OPEN + number
        self.need[cell] += number
        if self.changed.size == self.changed.items.shape[0]:
            self.changed.reserve(1)
        self.changed.items[self.changed.size] = cell
        # The game itself opens the cells around a zero.
        self.changed.size += (number != 0) & (self.around[cell] != 0)
        return 0

    def renumber(self, cell: i32, change: i32) -> i32:
        """Learns that the clues around an undecided cell now show `change` more."""
        direction: i32
        for direction in range(8):
            clue: i32 = cell + self.grid.steps[direction]
            if self.state[clue] >= OPEN:
                self.state[clue] += change
                self.need[clue] += change
                self.watched[clue] = 0
                self.changed.push(clue)
        return 0

    def prove(self, cell: i32, mine: bool, method: i32) -> i32:
        """Records a proof, and returns 1 if it is news."""
        if self.state[cell] != UNDECIDED:
            return 0
        self._decide(cell, mine, method)
        self.proven_by[cell] = method
        if mine:
            self.state[cell] = MINE
            self.mines_found += 1
        else:
            self.state[cell] = SAFE
            self.proven.push(cell)
        return 1

    def prove_around(self, clue: i32, directions: i32, mine: bool, method: i32) -> i32:
        news: i32 = 0
        while directions:
            news += self.prove(clue + self.grid.steps[FIRST_BIT[directions]], mine, method)
            directions = without_first(directions)
        return news

    def _decide(self, cell: i32, mine: bool, method: i32) -> i32:
        direction: i32
        if self.changed.size + 9 > self.changed.items.shape[0]:
            self.changed.reserve(9)
        around: cython.p_uchar = cython.address(self.around[0])
        need: cython.p_schar = cython.address(self.need[0])
        watched: cython.p_uchar = cython.address(self.watched[0])
        changed: cython.p_int = cython.address(self.changed.items[0])
        steps: cython.p_int = self.grid.steps
        size: cython.Py_ssize_t = self.changed.size
        for direction in range(8):
            near: cython.Py_ssize_t = cell + steps[direction]
            around[near] &= ~opposite_bit(direction)
            need[near] -= mine
            # Always written and only sometimes kept: a branch here would be mispredicted.
            changed[size] = near
            size += watched[near]
            watched[near] = 0
        self.changed.size = size
        self.undecided -= 1
        self.decided_by[method] += 1
        return 0

    def apply_single(self) -> i32:
        """Settles every clue that needs none of its cells, or all. Returns the cells decided."""
        news: i32 = 0
        while self.changed.size:
            self.changed.size -= 1
            clue: i32 = self.changed.items[self.changed.size]
            around: i32 = self.around[clue]
            need: i32 = self.need[clue]
            if not (around | need):
                continue
            if need == 0 or need == BIT_COUNT[around]:
                news += self.prove_around(clue, around, need != 0, BY_SINGLE)
            elif need < 0 or need > BIT_COUNT[around]:
                self.clash = clue
                break
            else:
                self.watched[clue] = 1
                self._mark_unfinished(clue)
                if not self.listed[clue] & IN_UNPAIRED:
                    self.listed[clue] |= IN_UNPAIRED
                    self.unpaired.push(clue)
        return news

    def _mark_unfinished(self, clue: cython.uint) -> i32:
        self.unfinished[clue // CELLS_A_WORD] |= bit_at(clue % CELLS_A_WORD)
        return 0

    def next_unpaired(self) -> i32:
        """An unfinished clue that has changed since it was compared with others, or 0."""
        while self.unpaired.size:
            self.unpaired.size -= 1
            clue: i32 = self.unpaired.items[self.unpaired.size]
            self.listed[clue] &= ~IN_UNPAIRED
            if self.around[clue]:
                if not self.listed[clue] & IN_UNCOUNTED:
                    self.listed[clue] |= IN_UNCOUNTED
                    self.uncounted.push(clue)
                return clue
        return 0

    def next_uncounted(self) -> i32:
        """An unfinished clue that has changed since its region was examined, or 0."""
        while self.next_unpaired():  # Left over where the logic compares no pairs.
            pass
        while self.uncounted.size:
            clue: i32 = self.uncounted.pop()
            self.listed[clue] &= ~IN_UNCOUNTED
            if self.around[clue]:
                return clue
        return 0

    def list_clues(self, clues: Stack) -> i32:
        """Lists the unfinished clues in reading order, whatever order they were opened in."""
        word: i32
        clues.size = 0
        for word in range(self.unfinished.shape[0]):
            bits: u64 = self.unfinished[word]
            skipped: i32 = 0
            while bits:
                while not low_byte(bits):  # `FIRST_BIT` reads a byte at a time.
                    bits >>= 8
                    skipped += 8
                place: i32 = skipped + FIRST_BIT[low_byte(bits)]
                bits = without_first(bits)
                clue: i32 = CELLS_A_WORD * word + place
                if self.around[clue]:
                    clues.push(clue)
                else:
                    self.unfinished[word] ^= bit_at(place)
        return 0

    def suppose(self, cell: i32, state: i32) -> i32:
        """Gives an undecided cell a state until `retract`. Only `Counter.vary` takes notice."""
        self.supposed.push(cell)
        self.state[cell] = state
        return self._count_supposed(cell, 1)

    def suppose_open(self, cell: i32) -> i32:
        """Supposes the least number that a cell can show: the mines already found around it."""
        return self.suppose(cell, OPEN - self.need[cell])

    def suppose_next(self, cell: i32) -> i32:
        """Raises a supposed number by one."""
        self.state[cell] += 1
        self.need[cell] += 1
        return 0

    def retract(self) -> i32:
        cell: i32 = self.supposed.pop()
        self._count_supposed(cell, -1)
        self.state[cell] = UNDECIDED
        return 0

    def _count_supposed(self, cell: i32, sign: i32) -> i32:
        """Adds a supposed cell to its neighbours' counts, or with a `sign` of -1 takes it out."""
        mines: i32 = sign if self.state[cell] == MINE else 0
        direction: i32
        for direction in range(8):
            near: i32 = cell + self.grid.steps[direction]
            self.around[near] ^= opposite_bit(direction)
            self.need[near] -= mines
        if self.state[cell] >= OPEN:
            self.need[cell] += sign * (self.state[cell] - OPEN)
        self.mines_found += mines
        self.undecided -= sign
        return 0

    def fingerprint(self) -> u64:
        """A hash of the position alone: proofs play no part in it."""
        mixed: u64 = scramble(self.total)
        cell: i32
        for cell in range(self.grid.size):
            if self.state[cell] >= OPEN:
                mixed += scramble(cython.cast(u64, cell) * 16 + self.state[cell])
        return mixed

    def proofs(self) -> tuple[Any, Any]:
        """The covered cells proven safe, and proven mines, as sorted tuples of (row, column)."""
        safe: list[Any] = []
        mines: list[Any] = []
        pairs: tuple[Any, ...] = _cell_pairs(self.grid.width, self.grid.height)
        width: i32 = self.grid.width
        row: i32
        column: i32
        index: i32
        for row in range(self.grid.height):
            state: cython.p_uchar = cython.address(self.state[self.grid.cell(row, 0)])
            self.supposed.reserve(width + 1)  # Borrowed, to gather the columns without a branch.
            columns: cython.p_int = cython.address(self.supposed.items[self.supposed.size])
            found: i32 = 0
            for column in range(width):
                columns[found] = column
                found += (state[column] == MINE) | (state[column] == SAFE)
            for index in range(found):
                column = columns[index]
                pair = pairs[row * width + column] if pairs else (row, column)
                if state[column] == MINE:
                    mines.append(pair)
                else:
                    safe.append(pair)
            self.meter.spend(width)
        return tuple(safe), tuple(mines)


@lru_cache(maxsize=8)
def _cell_pairs(width: int, height: int) -> tuple[Any, ...]:
    """Every (row, column) of a small board, made once. A large board has none."""
    return tuple(product(range(height), range(width))) if width * height <= LARGE_BOARD else ()
