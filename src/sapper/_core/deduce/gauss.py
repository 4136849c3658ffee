"""The `gauss` method, after Robert Massaioli: the clues as a matrix, reduced in exact integers."""

import cython
from cython import int as i32
from cython import longlong as i64
from cython.cimports.libc.stdlib import llabs
from cython.cimports.libc.string import memset
from cython.cimports.sapper._core.base.terms import BY_GAUSS, MATRIX_ROWS, UNDECIDED

from sapper._core.base.buffers import grown, ints
from sapper._core.base.stack import Stack
from sapper._core.deduce.frontier import Frontier


class Gauss:
    """A row for each clue. The cells of a box would have equal columns, so they share one.

    The last column is the clues' needs.
    """

    def __init__(self, frontier: Frontier) -> None:
        self.known = frontier.known
        self.frontier = frontier
        self.boxes = Stack()
        self.column_of = ints(64)
        self.matrix = ints(1024, kind="longlong")

    def apply(self) -> i32:
        """Reduces and reads each gathered region, and returns the cells decided."""
        news: i32 = 0
        region: i32
        row: i32
        if self.frontier.box_count > self.column_of.shape[0]:
            with cython.gil:
                self.column_of = grown(self.column_of, self.frontier.box_count)
        for region in range(self.frontier.region_count):
            first: i32 = self.frontier.first_clue[region]
            end: i32 = first
            last: i32 = self.frontier.first_clue[region + 1]
            rows: i32 = MATRIX_ROWS if last - first <= MATRIX_ROWS else MATRIX_ROWS // 4
            while end < last:
                end = min(first + rows, last)
                self._build(first, end)
                self._reduce()
                for row in range(self.rows):
                    news += self._read(row, self.frontier.clue_cell[first])
                first += rows // 2
        return news

    def _build(self, first: i32, end: i32) -> i32:
        clue: i32
        link: i32
        self.boxes.size = 0
        for clue in range(first, end):
            for link in range(self.frontier.clue_box_count[clue]):
                box: i32 = self.frontier.clue_boxes[clue, link]
                column: i32 = self.column_of[box]
                if column >= self.boxes.size or self.boxes.items[column] != box:
                    self.column_of[box] = self.boxes.size
                    self.boxes.push(box)
        self.rows = end - first
        self.columns = self.boxes.size + 1
        if self.rows * self.columns > self.matrix.shape[0]:
            with cython.gil:
                self.matrix = grown(self.matrix, self.rows * self.columns)
        memset(cython.address(self.matrix[0]), 0, 8 * self.rows * self.columns)
        for clue in range(first, end):
            start: i32 = (clue - first) * self.columns
            for link in range(self.frontier.clue_box_count[clue]):
                box = self.frontier.clue_boxes[clue, link]
                # An earlier part may have settled the box.
                undecided: i32 = self.known.state[self.frontier.box_cells[box, 0]] == UNDECIDED
                self.matrix[start + self.column_of[box]] = undecided
            self.matrix[start + self.boxes.size] = self.known.need[self.frontier.clue_cell[clue]]
        return self.known.meter.spend(self.rows * self.columns)

    def _reduce(self) -> i32:
        rank: i32 = 0
        column: i32
        i: i32
        for column in range(self.columns - 1):
            row: i32 = rank
            while row < self.rows and self.matrix[row * self.columns + column] == 0:
                row += 1
            if row == self.rows:
                continue
            for i in range(self.columns if row != rank else 0):
                entry: i64 = self.matrix[row * self.columns + i]
                self.matrix[row * self.columns + i] = self.matrix[rank * self.columns + i]
                self.matrix[rank * self.columns + i] = entry
            for row in range(self.rows):
                if row != rank and self.matrix[row * self.columns + column]:
                    self._eliminate(row, rank, column)
            rank += 1
        return 0

    def _eliminate(self, row: i32, pivot_row: i32, column: i32) -> i32:
        start: i32 = row * self.columns
        pivot_start: i32 = pivot_row * self.columns
        pivot: i64 = self.matrix[pivot_start + column]
        factor: i64 = self.matrix[start + column]
        divisor: i64 = 0
        largest: i64 = 0
        i: i32
        for i in range(self.columns):
            entry: i64 = self.matrix[start + i] * pivot - self.matrix[pivot_start + i] * factor
            self.matrix[start + i] = entry
            entry = llabs(entry)
            largest = max(largest, entry)
            while entry and divisor != 1:
                divisor, entry = entry, divisor % entry
        if divisor and largest // divisor >= 1 << 30:
            # The next product could overflow. Dropping an equation loses proofs, never truth.
            memset(cython.address(self.matrix[start]), 0, 8 * self.columns)
        elif divisor > 1:
            for i in range(self.columns):
                self.matrix[start + i] //= divisor
        return self.known.meter.spend(self.columns)

    def _read(self, row: i32, clue: i32) -> i32:
        """Settles each box whose cells, being 0 or 1, weigh more than the row has to spare."""
        start: i32 = row * self.columns
        above_least: i64 = self.matrix[start + self.boxes.size]
        below_most: i64 = -above_least
        column: i32
        for column in range(self.boxes.size):
            weight: i64 = self.matrix[start + column]
            weight *= self.frontier.box_size[self.boxes.items[column]]
            above_least -= min(weight, 0)
            below_most += max(weight, 0)
        if above_least < 0 or below_most < 0:
            self.known.clash = clue
            return 0
        news: i32 = 0
        for column in range(self.boxes.size):
            weight = self.matrix[start + column]
            if llabs(weight) > above_least:
                news += self.frontier.prove_box(self.boxes.items[column], weight < 0, BY_GAUSS)
            elif llabs(weight) > below_most:
                news += self.frontier.prove_box(self.boxes.items[column], weight > 0, BY_GAUSS)
        return news
