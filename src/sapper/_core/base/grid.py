"""How the core numbers cells.

Cells lie row after row inside a border, so each has eight neighbours at the same eight `steps`
and no loop tests for an edge. `bits.pxd` has the sets of neighbours, and the frames in which
the sets of nearby cells are compared.
"""

from typing import Any

import numpy as np
from cython import int as i32
from cython import longlong as i64
from cython.cimports.sapper._core.base.bits import (
    bit_at,
    first_bit_code,
    frame_place,
    has_bit,
    step_to,
)

from sapper.errors import InvalidSpec

_DIRECTIONS = [(row, column) for row in range(3) for column in range(3) if (row, column) != (1, 1)]


def _as_frame(directions: int) -> int:
    frame = 0
    for direction, (row, column) in enumerate(_DIRECTIONS):
        if has_bit(directions, direction):
            frame |= bit_at(frame_place(row, column))
    return frame


# For each set of neighbours: its size, its first direction, and its picture in a frame's corner.
BIT_COUNT = [mask.bit_count() for mask in list(range(256))]
FIRST_BIT = [max(0, (mask & -mask).bit_length() - 1) for mask in list(range(256))]
AS_FRAME = [_as_frame(mask) for mask in list(range(256))]
# For each direction: its place in that picture.
FRAME_PLACE = [frame_place(row, column) for row, column in _DIRECTIONS]
# For each `first_bit_code` of a word: the place of its first bit.
FIRST_PLACE = sorted(range(64), key=lambda place: first_bit_code(bit_at(place)))


class Grid:
    def __init__(self, width: i32, height: i32) -> None:
        rows: i64 = height + 2
        if rows * (width + 1) >= 2**31 - 1:
            raise InvalidSpec(f"a single row can be played up to 700,000,000 cells, not {width:,}")
        self.width = width
        self.height = height
        self.cells = width * height
        # One border cell ends a row and begins the next.
        self.stride = width + 1
        self.size = (height + 2) * self.stride + 1
        self.steps = [step_to(direction, self.stride) for direction in range(8)]

    def cell(self, row: i32, column: i32) -> i32:
        return (row + 1) * self.stride + column + 1

    def row(self, cell: i32) -> i32:
        return cell // self.stride - 1

    def column(self, cell: i32) -> i32:
        return cell % self.stride - 1

    def locate(self, cells: Any) -> Any:
        """The row and column of a cell, or the rows and columns of an array of cells."""
        return divmod(cells - (self.stride + 1), self.stride)

    def inside(self, buffer: Any) -> Any:
        """A view of an array over the cells by `[row, column]`, without the border."""
        return np.asarray(buffer)[:-1].reshape(-1, self.stride)[1:-1, 1:]
