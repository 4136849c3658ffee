"""Turns a counted position into the inputs of the learned value, which `features.pxd` lists.

They depend only on the open cells and the chances, and not on what has been marked as proven. So a
supposed position in the search reads the same as the real one in training.
"""

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.libc.math import sqrt
from cython.cimports.libc.string import memcpy
from cython.cimports.sapper._core.base.bits import step_to, without_first
from cython.cimports.sapper._core.base.grid import BIT_COUNT, FIRST_BIT
from cython.cimports.sapper._core.base.terms import SAFE, UNDECIDED
from cython.cimports.sapper._core.search.features import (
    BEST_PROMISE,
    CELL_BEST_SAFETY,
    CELL_BLANK,
    CELL_BOX_MINES,
    CELL_BOX_SIZE,
    CELL_CHANCE,
    CELL_DEAD,
    CELL_DENSITY,
    CELL_FEATURES,
    CELL_GROUP_CLOSED,
    CELL_GROUP_RISK,
    CELL_GROUP_SHARE,
    CELL_QUIET,
    CELL_SPREAD,
    CELL_STAKE,
    CELL_UNCERTAIN,
    CELL_UNSEEN,
    CLOSED_RISK,
    CROWDING,
    DENSITY,
    FEATURES,
    FRONTIER_ROOT,
    FULL,
    LAYOUTS,
    LAYOUTS_ROOT,
    MINE_CODE,
    MINES,
    MINES_ROOT,
    NEXT_MOVES,
    OPEN_CODE,
    OPEN_RISK,
    PAIR_RISK,
    ROW_BYTES,
    SAFE_ANY,
    SAFE_BLANK,
    SAFE_CODE,
    SAFE_QUIET,
    SAFE_ROOT,
    SAFE_SEVERAL,
    SAFETY,
    SECOND_PROMISE,
    SQUARE_RISK,
    UNSEEN_CELLS,
    UNSEEN_CODE,
    UNSEEN_EDGE,
    UNSEEN_EDGE_ROOT,
    UNSEEN_FOURTH_ROOT,
    UNSEEN_ROOT,
)

from sapper._core.base.buffers import grown, ints, octets, words
from sapper._core.base.stack import Stack
from sapper._core.search.chart import Chart
from sapper._core.search.position_summary import PositionSummary


def _byte(share: f64) -> cython.uchar:
    return cython.cast(cython.uchar, cython.cast(i32, 255 * min(share, 1.0) + 0.5))


class Encoder:
    """`begin` comes once for a position and all its variations, and `encode` after each count.

    After `Counter.vary`, the `patterns` must be collected again.

    The frontier's cells, the living safe ones and the hemmed-in ones each get one of the `rows`,
    group after group. `next_cells` are the most promising moves, the best first. `maybe_living` is
    a safe cell that looks dead but may not be, or 0.
    """

    def __init__(self, summary: PositionSummary) -> None:
        self.summary = summary
        self.patterns = summary.patterns
        self.counter = summary.counter
        self.known = summary.known
        self.frontier = summary.frontier
        self.chart = Chart(self.known)
        self.safe = Stack()
        self.hemmed_in = Stack()
        self.new_mines = Stack()
        self.cells = Stack()
        self.grouped = Stack()
        self.group_sizes = Stack()
        self.turn = 0  # Counts the calls of `encode`, so that old visits need no clearing.
        self.visited_at = words(self.known.grid.size)
        self.row_of = ints(self.known.grid.size)  # One more than its draft, until it is grouped.
        self.drafts = octets(64, ROW_BYTES)  # The rows as they are found, in the order of `cells`.
        self.rows = octets(64, ROW_BYTES)
        self.features = [0.0 for _ in range(FEATURES)]
        self.safety = [0.0, 0.0, 0.0]
        self.next_cells = [0 for _ in range(NEXT_MOVES)]
        self.next_promise = [0.0 for _ in range(NEXT_MOVES)]
        self.next_safety = [0.0 for _ in range(NEXT_MOVES)]

    def begin(self) -> i32:
        cell: i32
        self.chart.begin()
        self.patterns.collect()
        self.safe.size = self.hemmed_in.size = 0
        for cell in range(self.known.grid.size):
            state: i32 = self.known.state[cell]
            if state == SAFE:
                self.safe.push(cell)
            elif (state == UNDECIDED) & (BIT_COUNT[self.known.around[cell]] <= 4):
                self.hemmed_in.push(cell)
        return 0

    def encode(self) -> i32:
        index: i32
        box: i32
        self._clear()
        self.patterns.estimate()
        for index in range(self.known.supposed.size):
            self.chart.paint(self.known.supposed.items[index], OPEN_CODE)
        for index in range(self.safe.size):
            self._add_certain(self.safe.items[index], False)
        for index in range(self.counter.active.size):
            region: i32 = self.counter.active.items[index]
            for box in range(self.frontier.first_box[region], self.frontier.first_box[region + 1]):
                self._add_box(box)
        self._add_unseen()
        if not self.safe_cells and 1 - self.density > self.next_promise[NEXT_MOVES - 1]:
            self._suggest_unseen()
        self.grouped.reserve(self.cells.size + 1)
        for index in range(self.cells.size):
            if self.row_of[self.cells.items[index]]:
                self._add_group(self.cells.items[index])
        self._add_totals()
        return self.known.meter.spend(64 * self.cells.size)

    def _clear(self) -> i32:
        index: i32
        self.chart.wipe()
        for index in range(FEATURES):
            self.features[index] = 0
        for index in range(NEXT_MOVES):
            self.next_cells[index] = 0
            self.next_promise[index] = 0
        self.safety[0] = self.safety[1] = self.safety[2] = self.mines = 0.0
        self.safe_cells = self.frontier_cells = self.cells.size = self.new_mines.size = 0
        self.grouped.size = self.group_sizes.size = self.maybe_living = 0
        self.turn += 1
        self.density = self.counter.outside_chance if self.counter.outside else 0
        if self.density == 1:  # Then, as at 0, nothing is unseen.
            self.density = 0
        return 0

    def _add_box(self, box: i32) -> i32:
        member: i32
        chance: f64 = self.frontier.chance[box]
        size: i32 = self.frontier.box_size[box]
        living: cython.bint = False
        for member in range(size):
            cell: i32 = self.frontier.box_cells[box, member]
            if chance == 0 or chance == 1:
                if self.known.state[cell] == UNDECIDED:
                    self._add_certain(cell, chance == 1)
                continue
            self.summary.survey(cell, chance)
            living |= not self.summary.dead
            self.frontier_cells += 1
            self.mines += chance
            self.chart.paint(cell, min(cython.cast(i32, FULL * chance + 0.5), FULL - 1))
            self._add_row(cell, chance, size)
        return self._rank(1 - chance) if living else 0

    def _add_unseen(self) -> i32:
        index: i32
        cell: i32
        if not self.density:
            for cell in range(self.known.grid.size if self.counter.outside else 0):
                if self.known.state[cell] == UNDECIDED and not self.frontier.place[cell]:
                    self._add_certain(cell, self.counter.outside_chance == 1)
            return 0
        self._rank(1 - self.density)
        for index in range(self.hemmed_in.size):
            self._add_if_hemmed_in(self.hemmed_in.items[index])
        for index in range(self.new_mines.size):
            cell = self.new_mines.items[index]
            around: i32 = self.known.around[cell]
            while around:
                self._add_if_hemmed_in(cell + self.known.grid.square.steps[FIRST_BIT[around]])
                around = without_first(around)
        return 0

    def _add_if_hemmed_in(self, cell: i32) -> i32:
        if not self.row_of[cell] and self.chart.is_hemmed_in(cell):
            self.summary.survey(cell, self.density)
            self._add_row(cell, self.density, 0)
        return 0

    def _add_certain(self, cell: i32, mine: bool) -> i32:
        if mine:
            self.chart.paint(cell, MINE_CODE)
            return self.new_mines.push(cell)
        self.summary.survey(cell, 0)
        if self.summary.dead:
            if self.summary.boxes_seen > 1:
                self.maybe_living = cell
            return self.chart.paint(cell, OPEN_CODE)
        self.chart.paint(cell, SAFE_CODE)
        self.safe_cells += 1
        self.features[SAFE_BLANK] += (1 - self.features[SAFE_BLANK]) * self.summary.blank
        if self.summary.unseen:
            self.features[SAFE_QUIET] += (1 - self.features[SAFE_QUIET]) * self.summary.quiet
        self._rank(1)
        return self._add_row(cell, 0, 0)

    def _add_row(self, cell: i32, chance: f64, box_size: i32) -> i32:
        """Adds the cell just surveyed."""
        if self.cells.size == self.rows.shape[0]:
            with cython.gil:
                self.drafts = grown(self.drafts, self.cells.size + 1)
                self.rows = grown(self.rows, self.cells.size + 1)
        row: cython.p_uchar = cython.address(self.drafts[self.cells.size, 0])
        self.cells.push(cell)
        self.row_of[cell] = self.cells.size
        row[CELL_CHANCE] = _byte(chance)
        row[CELL_DEAD] = 255 * self.summary.dead
        row[CELL_UNSEEN] = 31 * self.summary.unseen
        row[CELL_UNCERTAIN] = 31 * self.summary.uncertain
        row[CELL_BLANK] = _byte(self.summary.blank)
        row[CELL_QUIET] = _byte(self.summary.quiet)
        row[CELL_SPREAD] = _byte(self.summary.spread / 2)
        row[CELL_BOX_SIZE] = 31 * box_size
        row[CELL_BOX_MINES] = _byte(box_size * chance / 4)
        row[CELL_STAKE] = _byte(min(self.patterns.stakes[cell], 2 * chance))
        row[CELL_DENSITY] = _byte(2 * self.density)
        return 0 if self.summary.dead else self._suggest(cell, chance)

    def _suggest_unseen(self) -> i32:
        """Offers the unseen cells beside those with rows: they have none, but are good guesses."""
        index: i32
        for index in range(self.cells.size):
            cell: i32 = self.cells.items[index]
            around: i32 = self.known.around[cell] if self.frontier.place[cell] else 0
            while around:
                near: i32 = cell + self.known.grid.square.steps[FIRST_BIT[around]]
                around = without_first(around)
                fresh: cython.bint = self.visited_at[near] != self.turn and not self.row_of[near]
                if fresh and self.chart.codes[self.chart.spots[near]] == UNSEEN_CODE:
                    self.visited_at[near] = self.turn
                    self.summary.survey(near, self.density)
                    self._suggest(near, self.density)
        return 0

    def _rank(self, safety: f64) -> i32:
        self.safety[2] = max(self.safety[2], min(self.safety[1], safety))
        self.safety[1] = max(self.safety[1], min(self.safety[0], safety))
        self.safety[0] = max(self.safety[0], safety)
        return 0

    def _suggest(self, cell: i32, chance: f64) -> i32:
        """Offers the cell just surveyed for the `next_cells`, which keep only one of equals."""
        stake: f64 = min(self.patterns.stakes[cell], 2 * chance)
        prospects: f64 = 0.84 + 0.08 * self.summary.quiet + 0.08 * self.summary.blank
        promise: f64 = (1 - chance + 0.35 * stake) * prospects + 0.25 * (chance == 0)
        place: i32 = NEXT_MOVES
        index: i32
        while place and promise > self.next_promise[place - 1] + 1e-9:
            place -= 1
        if place == NEXT_MOVES or (place and promise > self.next_promise[place - 1] - 1e-9):
            return 0
        for index in range(NEXT_MOVES - 1, place, -1):
            self.next_cells[index] = self.next_cells[index - 1]
            self.next_promise[index] = self.next_promise[index - 1]
            self.next_safety[index] = self.next_safety[index - 1]
        self.next_cells[place] = cell
        self.next_promise[place] = promise
        self.next_safety[place] = 1 - chance
        return 0

    def _add_group(self, cell: i32) -> i32:
        """Finishes the rows of the group that holds a cell."""
        least: i32 = 128
        unseen: i32 = 0
        first: i32 = self.grouped.size
        index: i32
        self._gather_group(cell)
        for index in range(first, self.grouped.size):
            row: cython.p_uchar = cython.address(self.drafts[self.grouped.items[index], 0])
            unseen |= row[CELL_UNSEEN]
            least = min(least, row[CELL_CHANCE] | row[CELL_DEAD])
        for index in range(first, self.grouped.size):
            draft: i32 = self.grouped.items[index]
            row = cython.address(self.rows[index, 0])
            memcpy(row, cython.address(self.drafts[draft, 0]), CELL_FEATURES)
            row[CELL_GROUP_CLOSED] = 0 if unseen else 255
            row[CELL_GROUP_SHARE] = 255 // (self.grouped.size - first)
            row[CELL_GROUP_RISK] = least
            row[CELL_BEST_SAFETY] = _byte(self.safety[0])
            self.chart.copy_window(self.cells.items[draft], cython.address(row[CELL_FEATURES]))
        self.features[OPEN_RISK if unseen else CLOSED_RISK] += least / 255.0
        return self.group_sizes.push(self.grouped.size - first)

    def _gather_group(self, cell: i32) -> i32:
        clues = cython.declare("int[9]")
        done: i32 = self.grouped.size
        stride: i32 = self.known.grid.stride
        turn: cython.ulonglong = self.turn
        direction: i32
        index: i32
        self.grouped.push(self.row_of[cell] - 1)
        self.row_of[cell] = 0
        while done < self.grouped.size:
            cell = self.cells.items[self.grouped.items[done]]
            done += 1
            self._gather_around(cell)
            codes: cython.p_uchar = cython.address(self.chart.codes[self.chart.spots[cell]])
            visits: cython.p_ulonglong = cython.address(self.visited_at[cell])
            count: i32 = 0
            for direction in range(8):
                is_open: i32 = codes[step_to(direction, stride + 1)] == OPEN_CODE
                clues[count] = cell + step_to(direction, stride)
                count += is_open & (visits[step_to(direction, stride)] != turn)
            for index in range(count):
                self.visited_at[clues[index]] = turn
                self._gather_around(clues[index])
        return 0

    def _gather_around(self, cell: i32) -> i32:
        grouped: cython.p_int = cython.address(self.grouped.items[0])
        row_of: cython.p_int = cython.address(self.row_of[cell])
        stride: i32 = self.known.grid.stride
        size: i32 = self.grouped.size
        direction: i32
        for direction in range(8):
            row: i32 = row_of[step_to(direction, stride)]
            row_of[step_to(direction, stride)] = 0
            grouped[size] = row - 1  # Always written and only sometimes kept, to spare a branch.
            size += row != 0
        self.grouped.size = size
        return 0

    def _add_totals(self) -> i32:
        index: i32
        unseen: f64 = self.counter.outside if self.density else 0
        mines: f64 = self.mines + unseen * self.density
        layouts: f64 = max(self.counter.log_layouts(), 0.0)
        self.features[UNSEEN_CELLS] = unseen
        self.features[UNSEEN_ROOT] = sqrt(unseen)
        self.features[UNSEEN_FOURTH_ROOT] = sqrt(sqrt(unseen))
        self.features[UNSEEN_EDGE] = self.chart.unseen_edge
        self.features[UNSEEN_EDGE_ROOT] = sqrt(self.chart.unseen_edge)
        self.features[FRONTIER_ROOT] = sqrt(self.frontier_cells)
        self.features[MINES] = mines
        self.features[MINES_ROOT] = sqrt(mines)
        self.features[DENSITY] = self.density
        self.features[CROWDING] = unseen * self.density * self.density * self.density
        self.features[LAYOUTS] = layouts
        self.features[LAYOUTS_ROOT] = sqrt(layouts)
        self.features[PAIR_RISK] = self.patterns.risk[0]
        self.features[SQUARE_RISK] = self.patterns.risk[1]
        self.features[SAFE_ANY] = self.safe_cells > 0
        self.features[SAFE_SEVERAL] = self.safe_cells > 1
        self.features[SAFE_ROOT] = sqrt(self.safe_cells)
        self.features[BEST_PROMISE] = max(self.next_promise[0], 0.4)
        self.features[SECOND_PROMISE] = max(self.next_promise[1], 0.4)
        for index in range(3):
            self.features[SAFETY + index] = max(self.safety[index], 0.4)
        return 0
