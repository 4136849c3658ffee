"""A picture of a position, from which the learned value reads each cell's surroundings."""

import cython
import numpy as np
from cython import int as i32
from cython.cimports.sapper._core.base.terms import MINE, OUTSIDE
from cython.cimports.sapper._core.search.features import (
    LEVELS,
    MINE_CODE,
    OPEN_CODE,
    SAFE_CODE,
    UNSEEN_CODE,
)

from sapper._core.base.buffers import ints, octets
from sapper._core.base.stack import Stack
from sapper._core.deduce.knowledge import Knowledge


class Chart:
    """A code for each cell, at its `spot` in an array with a border two cells wide.

    `begin` draws the open cells and the mines found. `wipe` takes off what was painted since.
    """

    def __init__(self, known: Knowledge) -> None:
        grid = known.grid
        if not grid.plain:
            raise ValueError("the network sees only squares with no wrap-around and no holes")
        self.known = known
        self.stride = grid.width + 2
        self.steps = [y * self.stride + x for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y]
        self.spots = ints(grid.size)
        rows, columns = np.ogrid[2 : grid.height + 2, 2 : grid.width + 2]
        grid.inside(self.spots)[:] = rows * self.stride + columns
        self.on_edge = octets(grid.size)
        grid.inside(self.on_edge)[:] = 1
        grid.inside(self.on_edge)[1:-1, 1:-1] = 0
        self.codes = np.full((grid.height + 4) * self.stride + 2, MINE_CODE, np.uint8)
        openness = np.ones(4 * LEVELS, np.int8)
        openness[[MINE_CODE, UNSEEN_CODE, SAFE_CODE, OPEN_CODE]] = -4, -1, 4, 6
        self.openness = openness
        self.painted = Stack()

    def begin(self) -> i32:
        row: i32
        cell: i32
        states = self.known.state
        unseen_edge: i32 = 0
        for row in range(self.known.grid.height):
            first: i32 = self.known.grid.cell(row, 0)
            codes: cython.p_uchar = cython.address(self.codes[self.spots[first]])
            for cell in range(first, first + self.known.grid.width):
                covered: i32 = MINE_CODE if states[cell] == MINE else UNSEEN_CODE
                code: i32 = OPEN_CODE if states[cell] >= OUTSIDE else covered
                codes[cell - first] = code
                unseen_edge += self.on_edge[cell] & (code == UNSEEN_CODE)
        self.unseen_edge = self.base_unseen_edge = unseen_edge
        self.painted.size = 0
        return 0

    def wipe(self) -> i32:
        index: i32
        codes: cython.p_uchar = cython.address(self.codes[0])
        spots: cython.p_int = cython.address(self.painted.items[0])
        for index in range(self.painted.size):
            codes[spots[index]] = UNSEEN_CODE
        self.painted.size = 0
        self.unseen_edge = self.base_unseen_edge
        return 0

    def paint(self, cell: i32, code: i32) -> i32:
        """Gives an unseen cell another code."""
        self.codes[self.spots[cell]] = code
        self.unseen_edge -= self.on_edge[cell]
        return self.painted.push(self.spots[cell])

    def is_hemmed_in(self, cell: i32) -> bool:
        """Whether a cell is unseen, with mines or the border on half of its sides."""
        spot: i32 = self.spots[cell]
        walls: i32 = 0
        direction: i32
        if self.codes[spot] != UNSEEN_CODE:
            return False
        for direction in range(8):
            walls += self.codes[spot + self.steps[direction]] == MINE_CODE
        return walls >= 4

    def copy_window(self, cell: i32, window: cython.p_uchar) -> i32:
        """The 5x5 around a cell, turned so that the most open side is always the same one."""
        sides = cython.declare("int[8]")
        centre: cython.p_uchar = cython.address(self.codes[self.spots[cell]])
        index: i32
        column: i32
        for index in range(8):
            sides[index] = self.openness[centre[self.steps[index]]]
        down: i32 = 2 * (sides[5] + sides[7] - sides[0] - sides[2]) + 3 * (sides[6] - sides[1])
        right: i32 = 2 * (sides[2] + sides[7] - sides[0] - sides[5]) + 3 * (sides[4] - sides[3])
        vertical: i32 = self.stride if down >= 0 else -self.stride
        horizontal: i32 = 1 if right >= 0 else -1
        major: i32 = vertical if abs(down) >= abs(right) else horizontal
        minor: i32 = vertical + horizontal - major
        for index in range(5):
            for column in range(5):
                window[5 * index + column] = centre[(index - 2) * major + (column - 2) * minor]
        return 0
