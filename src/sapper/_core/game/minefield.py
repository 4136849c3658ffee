# cython: always_allow_keywords=False
# A game calls these methods on every move, and within the Limited API keywords slow each call.
"""The secret side of a game: the mines, the numbers, and which cells are uncovered."""

from collections.abc import Iterable
from typing import Any

import cython
import numpy as np
from cython import Py_ssize_t as isize
from cython import int as i32
from cython.cimports.libc.string import memset
from cython.cimports.sapper._core.base.bits import step_to
from cython.cimports.sapper._core.base.grid import count_in, kind_of, step_in
from cython.cimports.sapper._core.base.terms import (
    BORDER,
    MINED,
    MOST_NEIGHBOURS,
    NUMBER_BITS,
    UNCOVERED,
)

from sapper._core.base.buffers import Buffer, octets
from sapper._core.base.grid import Grid
from sapper._core.base.meter import Meter
from sapper._core.base.stack import Stack


class Minefield:
    """A cell's `content` is its number and two flags. The border and holes have both flags set."""

    def __init__(self, grid: Grid, meter: Meter) -> None:
        self.grid = grid
        self.meter = meter
        self.content = octets(grid.size)
        self.revealed = Stack()
        self.mines = 0
        self.safe_left = grid.cells
        self.exploded = 0  # The first mine that was opened.

    def lay(self, layout: Buffer[int]) -> i32:
        """Starts a game on a layout: a byte a place, row after row, and not 0 for a mine."""
        width: isize = self.grid.width
        mines: i32 = 0
        row: isize
        column: isize
        if layout.shape[0] != self.grid.area:
            with cython.gil:
                raise ValueError("the layout does not fit the grid")
        memset(cython.address(self.content[0]), BORDER, self.grid.size)
        for row in range(self.grid.height):
            content: cython.p_uchar = cython.address(self.content[(row + 1) * (width + 1) + 1])
            for column in range(width):
                mined: cython.uchar = layout[row * width + column] != 0
                content[column] = MINED * mined
                mines += mined
        self.mines = mines
        if self.grid.plain:
            self._number_squares()
        else:
            self._number_by_mines()
        self.safe_left = self.grid.cells - self.mines
        self.exploded = self.revealed.size = 0
        return 0

    def _number_squares(self) -> i32:
        first: i32 = self.grid.stride + 1
        end: i32 = self.grid.size - first
        while first < end:
            self._add_numbers(first, min(1024, end - first))
            first += min(1024, end - first)
        return 0

    def _number_by_mines(self) -> i32:
        """Marks the holes, which hold no mine whatever the layout says, and counts each mine."""
        cell: i32
        index: i32
        for index in range(self.grid.holes.shape[0]):
            self.mines -= self.content[self.grid.holes[index]] == MINED
            self.content[self.grid.holes[index]] = BORDER
        for cell in range(self.grid.size):
            if self.content[cell] & MINED:
                kind = kind_of(self.grid, cell)
                for index in range(kind.count):
                    self.content[cell + kind.steps[index]] += 1
        return self.meter.spend(self.grid.size)

    def _add_numbers(self, first: i32, span: i32) -> i32:
        """Bytes and no branches, so that the loops are vectorised."""
        numbers = cython.declare("unsigned char[1024]")
        content: cython.p_uchar = cython.address(self.content[first])
        stride: isize = self.grid.stride
        direction: i32
        i: isize
        for i in range(span):
            # Not a sum of comparisons: GCC 12 can get its sign wrong when it vectorises.
            mined: cython.uchar = 0
            for direction in range(7):  # An eighth MINED would not fit in the byte.
                near: cython.uchar = content[i + step_to(direction, stride)]
                mined += near & MINED if near < UNCOVERED else 0
            near = content[i + step_to(7, stride)]
            last: cython.uchar = near & MINED if near < UNCOVERED else 0
            numbers[i] = mined // MINED + last // MINED
        for i in range(span):
            content[i] += numbers[i]
        return self.meter.spend(span)

    def open(self, cell: i32) -> bool:
        """Uncovers a cell and what its zeros lead to, all listed in `revealed`. False on a mine."""
        self.revealed.size = 0
        if self.content[cell] & (MINED | UNCOVERED) == MINED:
            self.exploded = self.exploded or cell
            return False
        if not self.content[cell] & UNCOVERED:
            self.content[cell] |= UNCOVERED
            self.revealed.items[0] = cell
            self.revealed.size = 1
            self.safe_left -= 1
            if self.content[cell] == UNCOVERED:
                self._spread()
        return True

    def open_at(self, row_and_column: Any) -> None:
        row, column = row_and_column
        self.open(self.grid.cell(row, column))

    def open_up_to(self, cell: i32, flags: Iterable[tuple[int, int]]) -> None:
        """Opens a cell, but a spreading zero stops at the flags, which are on covered cells."""
        spreads: i32 = self.content[cell] == 0
        stops = [self.grid.cell(flag[0], flag[1]) for flag in flags] if spreads else []
        stop: i32
        for stop in stops:
            self.content[stop] |= UNCOVERED
        self.open(cell)
        for stop in stops:
            self.content[stop] &= ~UNCOVERED

    def uncover(self, cells: Any) -> None:
        """Uncovers a mask of safe cells on a field just laid. No zero spreads."""
        content = self.grid.inside(self.content)
        self.safe_left -= int(np.count_nonzero(content[cells] < UNCOVERED))  # Holes do not count.
        content[cells] |= UNCOVERED

    def outcome(self) -> int:
        """1 once the game is won, -1 once it is lost, and 0 until then."""
        if self.exploded:
            return -1
        return self.safe_left == 0

    def _spread(self) -> i32:
        done: i32 = 0
        while done < self.revealed.size:
            cell: i32 = self.revealed.items[done]
            done += 1
            if self.content[cell] == UNCOVERED:
                if self.grid.plain:
                    self._open_around(cell, True)
                else:
                    self._open_around(cell, False)
            if done % 4096 == 0:
                self.meter.spend(16384)
        return 0

    def _open_around(self, cell: i32, plain: bool) -> i32:
        direction: i32
        if self.revealed.size + MOST_NEIGHBOURS >= self.revealed.items.shape[0]:
            self.revealed.reserve(MOST_NEIGHBOURS + 1)
        size: isize = self.revealed.size
        content: cython.p_uchar = cython.address(self.content[0])
        revealed: cython.p_int = cython.address(self.revealed.items[0])
        stride: i32 = self.grid.stride
        kind = cython.address(self.grid.square) if plain else kind_of(self.grid, cell)
        for direction in range(count_in(kind, plain)):
            near: isize = cell + step_in(kind, direction, stride, plain)
            revealed[size] = near
            size += content[near] < UNCOVERED
            content[near] |= UNCOVERED
        self.safe_left -= size - self.revealed.size
        self.revealed.size = size
        return 0

    def toggle(self, cell: i32) -> i32:
        """Puts a mine on a covered cell or takes it off, and returns the change in mines."""
        change: i32 = -1 if self.content[cell] & MINED else 1
        direction: i32
        self.content[cell] ^= MINED
        kind = kind_of(self.grid, cell)
        for direction in range(kind.count):
            self.content[cell + kind.steps[direction]] += change
        self.mines += change
        self.safe_left -= change
        return change

    def has_blind_swap(self) -> bool:
        """Whether some mines and safe cells could swap with no other cell's number changing.

        Such a board needs a guess, and this sees the common cases far sooner than solving does.
        It knows only those of a plain grid.
        """
        if not self.grid.plain:
            return False
        stride: i32 = self.grid.stride
        in_pair: cython.bint = self._has_blind_pair(1, stride) or self._has_blind_pair(stride, 1)
        return in_pair or self._has_blind_square()

    def _has_blind_pair(self, along: isize, across: isize) -> bool:
        """A mine and a safe cell side by side, with a wall of mines or border at each end."""
        content: cython.p_uchar = cython.address(self.content[0])
        found: cython.uchar = 0
        cell: isize
        for cell in range(along + across, self.grid.size - 2 * along - across):
            behind: isize = cell - along
            beyond: isize = cell + 2 * along
            walls: cython.uchar = content[behind - across] & content[behind]
            walls &= content[behind + across] & content[beyond - across]
            walls &= content[beyond] & content[beyond + across]
            found |= walls & self._unlike(content[cell], content[cell + along])
        return found & MINED != 0

    def _has_blind_square(self) -> bool:
        """A 2x2 with mines on one diagonal, and a mine or border off each corner."""
        content: cython.p_uchar = cython.address(self.content[0])
        stride: isize = self.grid.stride
        found: cython.uchar = 0
        cell: isize
        for cell in range(stride + 1, self.grid.size - 2 * stride - 2):
            below: isize = cell + stride
            blind: cython.uchar = content[cell - stride - 1] & content[cell - stride + 2]
            blind &= content[below + stride - 1] & content[below + stride + 2]
            blind &= self._unlike(content[cell], content[cell + 1])
            blind &= self._unlike(content[below], content[below + 1])
            found |= blind & (content[cell] ^ content[below])
        return found & MINED != 0

    def _unlike(self, one: cython.uchar, other: cython.uchar) -> cython.uchar:
        """Has MINED set if just one of two contents is a mine, and neither is the border."""
        border: cython.uchar = (one | other) >> 1  # UNCOVERED is the bit above MINED.
        return (one ^ other) & ~border

    def shown(self, cell: i32) -> int:
        """The number on a cell, or -1 while it is covered."""
        content: i32 = self.content[cell]
        # -1 has every bit set. A branch would be mispredicted all over a half-open board.
        covered: i32 = content & UNCOVERED == 0
        return content & NUMBER_BITS | -covered

    def shown_at(self, row_and_column: Any) -> int:
        row, column = row_and_column
        cell: i32 = self.grid.cell(row, column)
        return -2 if self.content[cell] == BORDER else self.shown(cell)

    def covered_around(self, row: i32, column: i32) -> list[tuple[int, int]]:
        """The rows and columns of a cell's covered neighbours, in reading order."""
        direction: i32
        covered = []
        cell: i32 = self.grid.cell(row, column)
        kind = kind_of(self.grid, cell)
        for direction in range(kind.count):
            near: i32 = cell + kind.steps[direction]
            if not self.content[near] & UNCOVERED:
                covered.append((self.grid.row(near), self.grid.column(near)))
        return covered

    def numbers(self) -> Any:
        """In a new array: the number that each cell would show, -1 on a mine and -2 on a hole."""
        numbers = np.empty((self.grid.height, self.grid.width), np.int8)
        self._write_numbers(numbers)
        return numbers

    def _write_numbers(self, numbers: Buffer[int]) -> i32:
        width: isize = self.grid.width
        row: isize
        column: isize
        for row in range(self.grid.height):
            content: cython.p_uchar = cython.address(self.content[(row + 1) * (width + 1) + 1])
            number: cython.p_schar = cython.address(numbers[row, 0])
            for column in range(width):
                number[column] = -1 if content[column] & MINED else content[column] & NUMBER_BITS
        return self.write_holes(numbers)

    def clues(self) -> Any:
        """What a player sees, in a new array: the numbers, -1 if covered and -2 on a hole."""
        clues = np.empty((self.grid.height, self.grid.width), np.int8)
        self._write_clues(clues)
        return clues

    def _write_clues(self, clues: Buffer[int]) -> i32:
        row: i32
        column: i32
        width: i32 = self.grid.width
        for row in range(self.grid.height):
            first: i32 = self.grid.cell(row, 0)
            for column in range(width):
                clues[row, column] = self.shown(first + column)
        return self.write_holes(clues)

    def write_holes(self, clues: Buffer[int]) -> i32:
        index: i32
        for index in range(self.grid.holes.shape[0]):
            hole: i32 = self.grid.holes[index]
            clues[self.grid.row(hole), self.grid.column(hole)] = -2
        return 0
