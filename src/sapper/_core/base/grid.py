"""How the core numbers cells, and finds their neighbours on any topology.

Cells lie row after row inside a border. Each has a kind, which holds the steps to its neighbours.
A `plain` grid, of squares with no wrap-around and no holes, has a single kind whose steps may lead
into the border, so it needs no table and no loop tests for an edge. On other grids the steps lead
only to cells that exist, and the border and the holes have no neighbours.
"""

from typing import Any

import cython
import numpy as np
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.libc.string import memcmp, memset
from cython.cimports.sapper._core.base.bits import (
    bit_at,
    first_bit_code,
    frame_place,
    has_bit,
    opposite_bit,
    step_to,
)
from cython.cimports.sapper._core.base.grid import kind_of, touches

from sapper._core.base.buffers import Buffer, grown, ints, octets, structs
from sapper._core.base.stack import Stack
from sapper.errors import InvalidSpec
from sapper.topology import Topology

_DIRECTIONS = [(row, column) for row in range(3) for column in range(3) if (row, column) != (1, 1)]


def _as_frame(directions: int) -> int:
    frame = 0
    for direction, (row, column) in enumerate(_DIRECTIONS):
        if has_bit(directions, direction):
            frame |= bit_at(frame_place(row, column))
    return frame


def _fill_bit_tables(counts: Any, firsts: Any) -> None:
    mask: i32
    for mask in range(1, 65536):
        counts[mask] = counts[mask >> 1] + (mask & 1)
        firsts[mask] = 0 if mask & 1 else firsts[mask >> 1] + 1


# For each set of neighbours: its size, and its first direction. `grid.pxd` makes room for them.
BIT_COUNT: list[int]
FIRST_BIT: list[int]
_fill_bit_tables(BIT_COUNT, FIRST_BIT)  # noqa: F821
# For each such set on a plain grid: its picture in a frame's corner.
AS_FRAME = [_as_frame(mask) for mask in list(range(256))]
# For each direction: its place in that picture.
FRAME_PLACE = [frame_place(row, column) for row, column in _DIRECTIONS]
# For each `first_bit_code` of a word: the place of its first bit.
FIRST_PLACE = sorted(range(64), key=lambda place: first_bit_code(bit_at(place)))

_NO_HOLES = ints(0)


class Grid:
    """Of the `area` places in the rectangle, `cells` exist and the others are `holes`.

    A place is `row * width + column`. A grid never changes, so threads can share one.
    """

    square: Any  # The kind of every cell of a plain grid.

    def __init__(self, topology: Topology) -> None:
        direction: i32
        if (topology.height + 2) * (topology.width + 1) >= 2**31 - 1:
            limit = f"700,000,000 cells, not {topology.width:,}"
            raise InvalidSpec(f"a single row can be played up to {limit}")
        self.width = topology.width
        self.height = topology.height
        self.area = self.cells = self.width * self.height
        # One border cell ends a row and begins the next.
        self.stride = self.width + 1
        self.size = (self.height + 2) * self.stride + 1
        self.plain = topology.is_plain
        if self.plain:
            self.holes = _NO_HOLES
            self.square.count = self.most_neighbours = 8
            for direction in range(8):
                self.square.steps[direction] = step_to(direction, self.stride)
                self.square.back[direction] = opposite_bit(direction)
            return
        rows, columns = np.nonzero(~topology.exists)
        self.holes = ((rows + 1) * self.stride + columns + 1).astype(np.intc)
        self.cells -= len(rows)
        self.most_neighbours = 1
        table = topology.neighbour_table()
        table.view(np.uint32).sort()  # With no sign, -1 comes last.
        self._find_kinds(table)

    def _find_kinds(self, table: Buffer[int]) -> i32:
        """The `table` has each place's neighbours in reading order, and then -1.

        A kind is looked up among `recent` ones by its hash. A miss only makes a second copy.
        """
        recent = cython.declare("int[4096]")
        self.kinds = structs(16, count="i", steps="16i", back="16H")
        self.kind_numbers = ints(self.size)
        memset(recent, 0, cython.sizeof(recent))
        mixer: u64 = 0x9E3779B97F4A7C15
        made: i32 = 1  # Kind 0 has no neighbours.
        place: i32
        for place in range(self.area):
            if made == self.kinds.shape[0]:
                self.kinds = grown(self.kinds, made + 1)
            kind = cython.address(self.kinds[made])
            memset(kind, 0, cython.sizeof(kind[0]))
            cell: i32 = self.stride + 1 + place + place // self.width
            hashed: u64 = 0
            while kind.count < table.shape[1] and table[place, kind.count] >= 0:
                near: i32 = table[place, kind.count]
                back: i32 = 0
                while back < table.shape[1] - 1 and table[near, back] != place:
                    back += 1
                kind.steps[kind.count] = self.stride + 1 + near + near // self.width - cell
                kind.back[kind.count] = 1 << back
                hashed = (hashed + 16 * cython.cast(u64, kind.steps[kind.count]) + back) * mixer
                kind.count += 1
            self.most_neighbours = max(self.most_neighbours, kind.count)
            slot: i32 = hashed >> 52
            if memcmp(kind, cython.address(self.kinds[recent[slot]]), cython.sizeof(kind[0])):
                recent[slot] = made
                made += 1
            self.kind_numbers[cell] = recent[slot]
        return 0

    def cell(self, row: i32, column: i32) -> i32:
        return (row + 1) * self.stride + column + 1

    def row(self, cell: i32) -> i32:
        return cell // self.stride - 1

    def column(self, cell: i32) -> i32:
        return cell % self.stride - 1

    def place(self, cell: i32) -> i32:
        """-1 in the border."""
        row: i32 = self.row(cell)
        column: i32 = self.column(cell)
        return row * self.width + column if 0 <= row < self.height and column >= 0 else -1

    def are_near(self, cell: i32, other: i32) -> bool:
        """Whether two cells of the board are at most two steps apart."""
        direction: i32
        if self.plain:
            rows: i32 = abs(self.row(cell) - self.row(other))
            return max(rows, abs(self.column(cell) - self.column(other))) <= 2
        kind = kind_of(self, cell)
        for direction in range(kind.count):
            near: i32 = cell + kind.steps[direction]
            if near == other or touches(self, near, other):
                return True
        return cell == other

    def spread(self, first: i32, most: i32, cells: Stack, seen: Buffer[int]) -> i32:
        """Lists so many cells at `most`, the nearest to `first` first. Not for a plain grid.

        `seen` has a byte for each cell, and is all 0 before and after.
        """
        index: i32 = 0
        direction: i32
        cells.size = 0
        cells.push(first)
        seen[first] = True
        while index < cells.size < most:
            kind = kind_of(self, cells.items[index])
            for direction in range(kind.count):
                near: i32 = cells.items[index] + kind.steps[direction]
                if not seen[near] and cells.size < most:
                    seen[near] = True
                    cells.push(near)
            index += 1
        for index in range(cells.size):
            seen[cells.items[index]] = False
        return 0

    def is_connected(self) -> bool:
        """Whether steps from neighbour to neighbour lead from any cell to any other."""
        if self.plain:
            return True
        reached: Stack = Stack()
        # Any cell that has a neighbour will do. If none has, this is one of the border.
        first: i32 = int(np.argmax(np.asarray(self.kind_numbers)))
        self.spread(first, self.cells, reached, octets(self.size))
        return reached.size == self.cells

    def locate(self, cells: Any) -> Any:
        """The row and column of a cell, or the rows and columns of an array of cells."""
        return divmod(cells - (self.stride + 1), self.stride)

    def inside(self, buffer: Any) -> Any:
        """A view of an array over the cells by `[row, column]`, without the border."""
        return np.asarray(buffer)[:-1].reshape(-1, self.stride)[1:-1, 1:]
