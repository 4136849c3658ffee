"""What a player has seen and proven so far. Every solver works on this, and it holds no secret."""

from functools import lru_cache
from itertools import product
from typing import Any

import cython
from cython import Py_ssize_t as isize
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.libc.string import memchr, memset
from cython.cimports.sapper._core.base.bits import (
    ALL_AROUND,
    LEFT_COLUMN,
    RIGHT_COLUMN,
    ROW_ABOVE,
    ROW_BELOW,
    bit_at,
    first_bit_code,
    without_first,
)
from cython.cimports.sapper._core.base.grid import (
    BIT_COUNT,
    FIRST_BIT,
    FIRST_PLACE,
    all_around,
    back_in,
    count_in,
    kind_of,
    step_in,
)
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
    MOST_NEIGHBOURS,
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
        self.around = ints(grid.size, kind="uint16")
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
        # The method, for each covered cell that is decided. Only open cells are ever listed.
        self.proven_by = self.listed
        self.supposed = Stack()

    def reset(self, total: i32) -> i32:
        """Covers every cell. A total of -1 is unknown."""
        row: i32
        cell: i32
        memset(cython.address(self.state[0]), OUTSIDE, self.grid.size)
        for row in range(self.grid.height):
            first: i32 = self.grid.stride * (row + 1) + 1
            memset(cython.address(self.state[first]), UNDECIDED, self.grid.width)
        if self.grid.plain:
            self._surround_squares()
        else:
            self._mark_holes()
            for cell in range(self.grid.size):
                self.around[cell] = all_around(kind_of(self.grid, cell))
        memset(cython.address(self.decided_by[0]), 0, 8 * METHOD_COUNT)
        self.total = total
        self.undecided = self.grid.cells
        self._clear_proofs()
        return 0

    def _surround_squares(self) -> i32:
        """Sets `around` to all the neighbours that are not in the border."""
        width: isize = self.grid.width
        row: isize
        column: isize
        for row in range(self.grid.height):
            around: cython.p_ushort = cython.address(self.around[(row + 1) * (width + 1) + 1])
            inside: i32 = ALL_AROUND & ~ROW_ABOVE if row == 0 else ALL_AROUND
            if row == self.grid.height - 1:
                inside &= ~ROW_BELOW
            for column in range(width):
                around[column] = inside
            around[0] &= ~LEFT_COLUMN
            around[width - 1] &= ~RIGHT_COLUMN
        return 0

    def _mark_holes(self) -> i32:
        index: i32
        for index in range(self.grid.holes.shape[0]):
            self.state[self.grid.holes[index]] = OUTSIDE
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
        """Takes up a position: -1 is covered, and -2 is open but shows no number."""
        if clues.shape[0] != self.grid.height or clues.shape[1] != self.grid.width:
            with cython.gil:
                raise ValueError("the clues do not fit the grid")
        return self._load(cython.address(clues[0, 0]), total)

    def load_bytes(self, clues: bytes, total: i32) -> None:
        """As `load`, row after row. Python hands over bytes far more quickly than an array."""
        if len(clues) != self.grid.area:
            raise ValueError("the clues do not fit the grid")
        self._load(clues, total)

    def _load(self, clues: Any, total: i32) -> i32:
        width: isize = self.grid.width
        row: isize
        column: isize
        memset(cython.address(self.state[0]), OUTSIDE, self.grid.size)
        for row in range(self.grid.height):
            state: cython.p_uchar = cython.address(self.state[(row + 1) * (width + 1) + 1])
            for column in range(width):
                number: cython.schar = clues[row * width + column]
                opened: cython.uchar = OPEN + number if number >= 0 else OUTSIDE
                state[column] = opened if number != -1 else UNDECIDED
        self._mark_holes()
        memset(cython.address(self.decided_by[0]), 0, 8 * METHOD_COUNT)
        self.total = total
        return self._read_states()

    def forget(self) -> i32:
        """Drops all proofs, leaving what the position alone says."""
        state: cython.p_uchar = cython.address(self.state[0])
        cell: i32
        for cell in range(self.grid.size):
            if state[cell] == MINE or state[cell] == SAFE:
                self.decided_by[self.proven_by[cell]] -= 1
                state[cell] = UNDECIDED
        return self._read_states()

    def _read_states(self) -> i32:
        """Works out all else from the states, which hold no proof."""
        self._clear_proofs()
        self.undecided = 0
        first: i32 = self.grid.stride + 1
        end: i32 = self.grid.size - first
        while first < end:
            span: i32 = min(4096, end - first)
            if self.grid.plain:
                self._read_neighbours(first, span, True)
            else:
                self._read_neighbours(first, span, False)
            self._list_changed(first, span)
            first += span
            self.meter.spend(16384 * (span == 4096))
        return 0

    def _read_neighbours(self, first: i32, span: i32, plain: bool) -> i32:
        """Bytes and no branches, so that on a plain grid the loops are vectorised."""
        state: cython.p_uchar = cython.address(self.state[first])
        arounds: cython.p_ushort = cython.address(self.around[first])
        need: cython.p_schar = cython.address(self.need[first])
        stride: isize = self.grid.stride
        undecided: i32 = 0
        direction: i32
        i: isize
        for i in range(span):
            kind = cython.address(self.grid.square) if plain else kind_of(self.grid, first + i)
            low: cython.uchar = 0
            high: cython.uchar = 0
            for direction in range(min(count_in(kind, plain), 8)):
                bit: cython.uchar = 1 << direction
                low |= bit if state[i + step_in(kind, direction, stride, plain)] == UNDECIDED else 0
            for direction in range(8, count_in(kind, plain)):
                high |= (state[i + kind.steps[direction]] == UNDECIDED) << direction - 8
            arounds[i] = high << 8 | low
        for i in range(span):
            need[i] = state[i] - OPEN if state[i] > OPEN else 0
            undecided += state[i] == UNDECIDED
        self.undecided += undecided
        return 0

    def _list_changed(self, first: i32, span: i32) -> i32:
        """Lists every clue, but for a zero with nothing to open."""
        self.changed.reserve(span)
        changed: cython.p_int = cython.address(self.changed.items[0])
        size: isize = self.changed.size
        cell: isize
        for cell in range(first, first + span):
            changed[size] = cell
            size += self.state[cell] + (self.around[cell] != 0) > OPEN
        self.changed.size = size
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
        kind = kind_of(self.grid, cell)
        for direction in range(kind.count):
            clue: i32 = cell + kind.steps[direction]
            if self.state[clue] >= OPEN:
                self.state[clue] += change
                self.need[clue] += change
                self.watched[clue] = 0
                self.changed.push(clue)
        return 0

    def prove(self, cell: i32, mine: bool, method: i32) -> i32:
        """Records a proof, and returns 1 if it is news."""
        return self._record(cell, mine, method) if self.state[cell] == UNDECIDED else 0

    def prove_around(self, clue: i32, directions: i32, mine: bool, method: i32) -> i32:
        """Records proofs of some of the cells `around` a clue, and returns how many are news."""
        directions &= self.around[clue]
        news: i32 = BIT_COUNT[directions]
        steps: cython.p_int = kind_of(self.grid, clue).steps
        while directions:
            self._record(clue + steps[FIRST_BIT[directions]], mine, method)
            directions = without_first(directions)
        return news

    def _record(self, cell: isize, mine: bool, method: i32) -> i32:
        if self.proven.size == self.proven.items.shape[0]:
            self.proven.reserve(1)
        self.proven.items[self.proven.size] = cell
        self.proven.size += not mine
        self.mines_found += mine
        self._decide(cell, mine, method)
        self.proven_by[cell] = method
        self.state[cell] = MINE if mine else SAFE
        return 1

    def _decide(self, cell: isize, mine: bool, method: i32) -> i32:
        if self.changed.size + MOST_NEIGHBOURS >= self.changed.items.shape[0]:
            self.changed.reserve(MOST_NEIGHBOURS + 1)
        self.undecided -= 1
        self.decided_by[method] += 1
        if self.grid.plain:
            self._tell_neighbours(cell, mine, cython.NULL, True)
        else:
            self._tell_neighbours(cell, mine, kind_of(self.grid, cell), False)
        return 0

    def _tell_neighbours(self, cell: isize, mine: bool, kind: Any, plain: bool) -> i32:
        direction: i32
        around: cython.p_ushort = cython.address(self.around[cell])
        need: cython.p_schar = cython.address(self.need[cell])
        watched: cython.p_uchar = cython.address(self.watched[cell])
        changed: cython.p_int = cython.address(self.changed.items[0])
        stride: isize = self.grid.stride
        size: isize = self.changed.size
        for direction in range(count_in(kind, plain)):
            step: isize = step_in(kind, direction, stride, plain)
            # Always written and only sometimes kept: a branch here would be mispredicted.
            changed[size] = cell + step
            size += watched[step]
        self.changed.size = size
        for direction in range(count_in(kind, plain)):
            step = step_in(kind, direction, stride, plain)
            watched[step] = 0
            around[step] &= ~back_in(kind, direction, plain)
            need[step] -= mine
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
                self._list_once(clue, self.unpaired, IN_UNPAIRED)
        return news

    def _list_once(self, clue: i32, clues: Stack, flag: i32) -> i32:
        if clues.size == clues.items.shape[0]:
            clues.reserve(1)
        clues.items[clues.size] = clue
        clues.size += not self.listed[clue] & flag
        self.listed[clue] |= flag
        return 0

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
                self._list_once(clue, self.uncounted, IN_UNCOUNTED)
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
            if bits:
                clues.reserve(CELLS_A_WORD)
            while bits:
                place: i32 = FIRST_PLACE[first_bit_code(bits)]
                bits = without_first(bits)
                clue: i32 = CELLS_A_WORD * word + place
                finished: i32 = self.around[clue] == 0
                clues.items[clues.size] = clue
                clues.size += 1 - finished
                self.unfinished[word] ^= bit_at(place) * finished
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
        if self.grid.plain:
            self._toggle_around(cell, mines, cython.NULL, True)
        else:
            self._toggle_around(cell, mines, kind_of(self.grid, cell), False)
        if self.state[cell] >= OPEN:
            self.need[cell] += sign * (self.state[cell] - OPEN)
        self.mines_found += mines
        self.undecided -= sign
        return 0

    def _toggle_around(self, cell: i32, mines: i32, kind: Any, plain: bool) -> i32:
        direction: i32
        around: cython.p_ushort = cython.address(self.around[cell])
        need: cython.p_schar = cython.address(self.need[cell])
        stride: isize = self.grid.stride
        for direction in range(count_in(kind, plain)):
            step: isize = step_in(kind, direction, stride, plain)
            around[step] ^= back_in(kind, direction, plain)
            need[step] -= mines
        return 0

    def fingerprint(self) -> u64:
        """A hash of the position alone: proofs play no part in it."""
        mixed: u64 = scramble(self.total)
        states: u64 = 16 if self.grid.plain else 32
        cell: i32
        for cell in range(self.grid.size):
            if self.state[cell] >= OPEN:
                mixed += scramble(cell * states + self.state[cell])
        return mixed

    def proofs(self) -> tuple[Any, Any]:
        """The covered cells proven safe, and proven mines, as sorted tuples of (row, column)."""
        pairs = _cell_pairs(self.grid.width, self.grid.height)
        return self._cells_in(SAFE, pairs), self._cells_in(MINE, pairs)

    def _cells_in(self, state: i32, pairs: tuple[Any, ...]) -> tuple[Any, ...]:
        cells: list[Any] = []
        states = cython.address(self.state[0])
        small: cython.bint = len(pairs) > 0
        cell: i32 = 0
        while True:
            found = memchr(states + cell + 1, state, self.grid.size - cell - 1)
            if not found:
                return tuple(cells)
            cell = cython.cast(cython.p_uchar, found) - states
            if small:
                cells.append(pairs[cell])
            else:
                cells.append((self.grid.row(cell), self.grid.column(cell)))
                self.meter.spend(16)


@lru_cache(maxsize=8)
def _cell_pairs(width: int, height: int) -> tuple[Any, ...]:
    """The (row, column) of each cell of a small board, made once. A large board has none."""
    small = width * height <= LARGE_BOARD
    return tuple(product(range(-1, height), range(-1, width))) if small else ()
