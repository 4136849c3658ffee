# cython: always_allow_keywords=False
# A game calls these methods on every move, and within the Limited API keywords slow each call.
"""The secret side of a game: the mines, the numbers, and which cells are uncovered."""

from collections.abc import Iterable
from typing import Any

import cython
import numpy as np
from cython import int as i32
from cython.cimports.libc.string import memset
from cython.cimports.sapper._core.base.terms import MINED, NUMBER_BITS, UNCOVERED

from sapper._core.base.buffers import Buffer, octets
from sapper._core.base.grid import Grid
from sapper._core.base.meter import Meter
from sapper._core.base.stack import Stack


class Minefield:
    """A cell's `content` is its number and two flags. The border has both flags set."""

    def __init__(self, grid: Grid, meter: Meter) -> None:
        self.grid = grid
        self.meter = meter
        self.content = octets(grid.size)
        self.revealed = Stack()
        self.mines = 0
        self.safe_left = grid.cells
        self.exploded = 0  # The first mine that was opened.

    def lay(self, layout: Buffer[int]) -> i32:
        """Starts a game on a layout: a byte a cell, row after row, and not 0 for a mine."""
        width: i32 = self.grid.width
        row: i32
        column: i32
        direction: i32
        if layout.shape[0] != self.grid.cells:
            with cython.gil:
                raise ValueError("the layout does not fit the grid")
        memset(cython.address(self.content[0]), MINED | UNCOVERED, self.grid.size)
        for row in range(self.grid.height):
            memset(cython.address(self.content[self.grid.cell(row, 0)]), 0, width)
        self.mines = self.exploded = 0
        steps: cython.p_int = self.grid.steps
        for row in range(self.grid.height):
            # Gathering the mines first spares a branch that cannot be predicted.
            self.revealed.size = 0
            self.revealed.reserve(width + 1)
            first: i32 = self.grid.cell(row, 0)
            found: i32 = 0
            mines: cython.p_int = cython.address(self.revealed.items[0])
            for column in range(width):
                mines[found] = first + column
                found += layout[row * width + column] != 0
            for column in range(found):
                content: cython.p_uchar = cython.address(self.content[mines[column]])
                content[0] |= MINED
                for direction in range(8):
                    content[steps[direction]] += 1
            self.mines += found
            self.meter.spend(width)
        self.safe_left = self.grid.cells - self.mines
        return 0

    def open(self, cell: i32) -> bool:
        """Uncovers a cell and what its zeros lead to, all listed in `revealed`. False on a mine."""
        self.revealed.size = 0
        if self.content[cell] & MINED:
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
        self.grid.inside(self.content)[cells] |= UNCOVERED
        self.safe_left -= int(np.count_nonzero(cells))

    def outcome(self) -> int:
        """1 once the game is won, -1 once it is lost, and 0 until then."""
        if self.exploded:
            return -1
        return self.safe_left == 0

    def _spread(self) -> i32:
        done: i32 = 0
        direction: i32
        while done < self.revealed.size:
            cell: i32 = self.revealed.items[done]
            done += 1
            if self.content[cell] == UNCOVERED:
                self.revealed.reserve(9)
                size: i32 = self.revealed.size
                content: cython.p_uchar = cython.address(self.content[0])
                revealed: cython.p_int = cython.address(self.revealed.items[0])
                steps: cython.p_int = self.grid.steps
                for direction in range(8):
                    near: i32 = cell + steps[direction]
                    revealed[size] = near
                    size += content[near] < UNCOVERED
                    content[near] |= UNCOVERED
                self.safe_left -= size - self.revealed.size
                self.revealed.size = size
            if done % 4096 == 0:
                self.meter.spend(16384)
        return 0

    def toggle(self, cell: i32) -> i32:
        """Puts a mine on a covered cell or takes it off, and returns the change in mines."""
        change: i32 = -1 if self.content[cell] & MINED else 1
        direction: i32
        self.content[cell] ^= MINED
        for direction in range(8):
            self.content[cell + self.grid.steps[direction]] += change
        self.mines += change
        self.safe_left -= change
        return change

    def has_blind_pair(self) -> bool:
        """Whether a mine and a safe cell side by side could swap with no clue changing.

        Such a board needs a guess, and this sees it far sooner than solving does.
        """
        stride: i32 = self.grid.stride
        cell: i32
        content: cython.p_uchar = cython.address(self.content[0])
        for cell in range(stride + 1, self.grid.size - stride - 1):
            # One rarely true test, for a wall of mines to the left or above.
            left: i32 = content[cell - 1] & content[cell - 1 + stride]
            above: i32 = content[cell - stride] & content[cell - stride + 1]
            if not content[cell - stride - 1] & (left | above) & MINED:
                continue
            if self._is_blind(cell, 1, stride) or self._is_blind(cell, stride, 1):
                return True
        return False

    def _is_blind(self, cell: i32, along: i32, across: i32) -> bool:
        behind: i32 = cell - along
        wall: i32 = self.content[behind] & self.content[behind - across]
        if not wall & self.content[behind + across] & MINED:
            return False
        other: i32 = cell + along
        if (self.content[cell] | self.content[other]) & UNCOVERED:
            return False
        beyond: i32 = other + along
        wall = self.content[beyond] & self.content[beyond - across] & self.content[beyond + across]
        differ: i32 = self.content[cell] ^ self.content[other]
        return differ & wall & MINED != 0

    def shown(self, cell: i32) -> int:
        """The number on a cell, or -1 while it is covered."""
        content: i32 = self.content[cell]
        # -1 has every bit set. A branch would be mispredicted all over a half-open board.
        covered: i32 = content & UNCOVERED == 0
        return content & NUMBER_BITS | -covered

    def shown_at(self, row_and_column: Any) -> int:
        row, column = row_and_column
        return self.shown(self.grid.cell(row, column))

    def covered_around(self, row: i32, column: i32) -> list[tuple[int, int]]:
        """The rows and columns of a cell's covered neighbours, in reading order."""
        direction: i32
        covered = []
        for direction in range(8):
            near: i32 = self.grid.cell(row, column) + self.grid.steps[direction]
            if not self.content[near] & UNCOVERED:
                covered.append((self.grid.row(near), self.grid.column(near)))
        return covered

    def clues(self) -> Any:
        """What a player sees, in a new array: the numbers, and -1 on covered cells."""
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
        return 0
