"""Lists the layouts that fit, as a table for the endgame search."""

import cython
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.sapper._core.base.grid import touches
from cython.cimports.sapper._core.base.rng import scramble
from cython.cimports.sapper._core.base.terms import SAFE, UNDECIDED
from cython.cimports.sapper._core.search.layout_rows import (
    LANES,
    MAX_COLUMNS,
    MAX_WORDS,
    MINE_BYTE,
    byte_of,
    in_column,
    mined_columns,
    number_masks,
    word_of,
)

from sapper._core.base.buffers import grown, words
from sapper._core.base.stack import Stack
from sapper._core.count.tank import Tank
from sapper._core.count.weights import Weights
from sapper._core.deduce.frontier import Frontier


class Layouts:
    """A row for each of `count` layouts, and in it a byte for each of `cells`.

    The byte is MINE_BYTE, or the number of undecided mines that the cell would see. The frontier
    must be freshly counted. A listing fails if it would pass `limit` layouts or MAX_COLUMNS cells.
    A layout's key is the sum of a random number for each of its mines.
    """

    def __init__(self, frontier: Frontier) -> None:
        self.known = frontier.known
        self.frontier = frontier
        # Where outcomes are numbered, a mine comes after the highest number.
        self.shows_mine = self.known.grid.most_neighbours + 1
        self.tank = Tank(frontier, Weights())
        self.cells = Stack()
        self.group_start = Stack()  # A group is a box, or all the cells off the frontier.
        self.group_mines = Stack()
        self.rows = words(1024)
        self.keys = words(64)
        self.column_keys = words(MAX_COLUMNS)
        self.row = words(MAX_WORDS)
        self.effects = words(MAX_COLUMNS * MAX_WORDS)  # What each mine adds to a row.
        self.count = self.words = self.limit = 0

    def list_all(self, outside: i32, limit: i32) -> bool:
        """The whole position. Safe cells that are still covered get columns too."""
        cell: i32
        self._add_boxes(0, self.frontier.region_count)
        for cell in range(self.known.grid.size if outside else 0):
            if self.known.state[cell] == UNDECIDED and not self.frontier.place[cell]:
                self.cells.push(cell)
        self.group_start.push(self.cells.size)
        for cell in range(self.known.proven.size):
            safe: i32 = self.known.proven.items[cell]
            if self.known.state[safe] == SAFE and self.known.around[safe]:
                self.cells.push(safe)
        mines: i32 = self.known.total - self.known.mines_found
        return self._list(0, self.frontier.region_count, mines, limit)

    def list_region(self, region: i32, limit: i32) -> bool:
        """One region, which holds the same number of mines in all its layouts."""
        self._add_boxes(region, region + 1)
        self.group_start.push(self.cells.size)
        return self._list(region, region + 1, -1, limit)

    def _add_boxes(self, first_region: i32, end_region: i32) -> i32:
        step: i32
        member: i32
        self.cells.size = self.group_start.size = 0
        self.group_start.push(0)
        for step in range(
            self.frontier.first_box[first_region], self.frontier.first_box[end_region]
        ):
            box: i32 = self.frontier.order[step]
            for member in range(self.frontier.box_size[box]):
                self.cells.push(self.frontier.box_cells[box, member])
            self.group_start.push(self.cells.size)
        return 0

    def _list(self, first_region: i32, end_region: i32, mines: i32, limit: i32) -> bool:
        if self.cells.size > MAX_COLUMNS:
            return False
        boxes: i32 = self.group_start.size - 2
        outside: i32 = self.group_start.items[boxes + 1] - self.group_start.items[boxes]
        budget: cython.longlong = 1_000_000 + 1000 * limit
        box: i32
        self.count = 0
        self._find_effects()
        limit = min(limit, (500_000 + 16 * limit) // self.words)  # Long rows would fill the memory.
        self.limit = limit
        self.group_mines.reserve(boxes + 1)
        self.tank.begin(first_region, end_region)
        while self.count <= limit and (not boxes or self.tank.advance(budget)):
            spare: i32 = mines - self.tank.mines if mines >= 0 else 0
            if 0 <= spare <= outside:
                for box in range(boxes):
                    self.group_mines.items[box] = self.tank.filled[self.tank.first_step + box]
                self.group_mines.items[boxes] = spare
                self._place(-1, 0, 0, 0)
            if not boxes:
                break
        self.known.meter.spend(self.tank.work + self.count * self.words)
        return self.count <= limit and self.tank.work <= budget

    def _find_effects(self) -> i32:
        mine: i32
        other: i32
        self.words = max(1, word_of(self.cells.size - 1) + 1)
        for mine in range(self.cells.size):
            self.column_keys[mine] = scramble(mine + 1)
            effect: i32 = mine * self.words
            for other in range(self.words):
                self.effects[effect + other] = 0
            for other in range(self.cells.size):
                byte: u64 = touches(
                    self.known.grid, self.cells.items[mine], self.cells.items[other]
                )
                if other == mine:
                    byte = MINE_BYTE
                self.effects[effect + word_of(other)] += in_column(byte, other)
        return 0

    def _place(self, group: i32, column: i32, left: i32, key: u64) -> i32:
        """Places the `left` mines of a group from `column` on, then those of the later groups."""
        while left == 0:
            group += 1
            if group == self.group_start.size - 1:
                return self._emit(key)
            column = self.group_start.items[group]
            left = self.group_mines.items[group]
        word: i32
        while column + left <= self.group_start.items[group + 1] and self.count <= self.limit:
            for word in range(self.words):
                self.row[word] += self.effects[column * self.words + word]
            self._place(group, column + 1, left - 1, key + self.column_keys[column])
            for word in range(self.words):
                self.row[word] -= self.effects[column * self.words + word]
            column += 1
        return 0

    def _emit(self, key: u64) -> i32:
        word: i32
        room: i32 = (self.count + 1) * self.words + LANES
        if room > self.rows.shape[0]:
            with cython.gil:
                self.rows = grown(self.rows, room)
        if self.count == self.keys.shape[0]:
            with cython.gil:
                self.keys = grown(self.keys, self.count + 1)
        self.keys[self.count] = key
        for word in range(self.words):
            mined: u64 = mined_columns(self.row[word])
            self.rows[self.count * self.words + word] = self.row[word] & ~number_masks(mined)
        self.count += 1
        return 0

    def shown(self, layout: i32, column: i32) -> i32:
        return byte_of(self.rows[layout * self.words + word_of(column)], column)

    def mines_at(self, column: i32) -> i32:
        """In how many layouts the column is a mine."""
        mines: i32 = 0
        layout: i32
        for layout in range(self.count):
            mines += self.shown(layout, column) == MINE_BYTE
        return mines
