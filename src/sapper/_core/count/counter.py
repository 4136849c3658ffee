"""Exact probabilities: counts each region, and joins them by the total of mines."""

from typing import Any

import cython
import numpy as np
from cython import double as f64
from cython import int as i32
from cython import longlong as i64
from cython.cimports.cpython.bytes import PyBytes_AsString, PyBytes_FromStringAndSize
from cython.cimports.libc.math import NAN, lgamma
from cython.cimports.sapper._core.base.bits import without_first
from cython.cimports.sapper._core.base.grid import first_neighbour
from cython.cimports.sapper._core.base.terms import (
    COUNTED,
    IMPOSSIBLE,
    MINE,
    MOST_NEIGHBOURS,
    MOST_WORK,
    OPEN,
    SAFE,
    TOO_HARD,
    UNDECIDED,
    WORK_A_BOX,
)

from sapper._core.base.buffers import Buffer
from sapper._core.base.stack import Stack
from sapper._core.count.join import Join
from sapper._core.count.region_counter import RegionCounter

_DOUBLE = np.dtype(np.float64)


class Counter:
    """After a count, the `active` regions' boxes and the `outside` cells have their chances.

    To look ahead: `count`, then `Knowledge.suppose`, `vary` and `count_variation`, which counts
    only the regions that the suppositions touch. `restore` ends that, but not the changed chances.
    `budget` is the work allowed for one region, and with `WORK_A_BOX` for all of them together.
    It bounds the memory too.
    """

    def __init__(self, regions: RegionCounter, budget: i64) -> None:
        self.regions = regions
        self.known = regions.known
        self.frontier = regions.frontier
        self.weights = regions.weights
        self.join = Join(self.weights, self.known.meter)
        self.budget = budget
        self.active = Stack()
        self.replaced = Stack()
        self.finished = Stack()  # Clues that the suppositions leave with no cell.

    def count(self) -> i32:
        """Counts the whole position, whose total is known: COUNTED, IMPOSSIBLE or TOO_HARD.

        Single clues must be exhausted first.
        """
        region: i32
        self.frontier.gather_all()
        self.active.size = self.replaced.size = 0
        # A weight is some layouts over others, and a region's may be multiplied in twice.
        cells: i64 = self.known.undecided
        for region in range(self.frontier.region_count):
            self.active.push(region)
            cells += self.frontier.region_cells[region]
        self.weights.expect(cells)
        status: i32 = self._count_from(0, False)
        self.base_regions = self.frontier.region_count
        self.base_weights = self.weights.size
        self.base_layouts = self.layouts
        return status

    def _count_from(self, first_region: i32, keep_anchor: bool) -> i32:
        """Counts the regions from `first_region` on, and joins them with the other active ones."""
        status: i32 = self._count_regions(first_region, keep_anchor)
        if status != COUNTED:
            return status
        leaves: i32 = self._begin_join(first_region)
        self._add_varying_regions()
        status = self.run_join(keep_anchor)
        if status != COUNTED:
            return status
        self.layouts = self.join.layouts
        self.outside_chance = self.join.outside_chance
        self._share_varying_regions(leaves)
        return COUNTED

    def count_by_density(self, density: f64) -> bool:
        """Sets the chances with no total, as if each cell held a mine with this probability.

        Single clues must be exhausted first. Returns False if a region is too hard to count.
        """
        region: i32
        i: i32
        self.frontier.gather_all()
        self.weights.expect(MOST_WORK)  # A power of the odds may be of any size.
        if self._count_regions(0, False) != COUNTED:
            return False
        for region in range(self.frontier.region_count):
            span: i32 = self.regions.span[region]
            odds: i32 = self.weights.take(span)
            self.weights.add(odds, 1)
            for i in range(span - 1):
                self.weights.add_scaled(odds + i + 1, odds + i, 1, density / (1 - density))
            self.regions.share(region, odds)
        self.outside_chance = density
        return True

    def run_join(self, keep_anchor: bool) -> i32:
        budget: i64 = 16 * self.budget + 4096 * cython.cast(i64, self.join.leaves)
        return self.join.run(keep_anchor, budget)

    def _count_regions(self, first_region: i32, supposing: bool) -> i32:
        region: i32
        # A long frontier earns more work, so that time and memory are in proportion to the board.
        earned: i64 = WORK_A_BOX * cython.cast(i64, self.frontier.box_count)
        deadline: i64 = self.known.meter.spent + min(self.budget + earned, MOST_WORK)
        for region in range(first_region, self.frontier.region_count):
            left: i64 = deadline - self.known.meter.spent
            status: i32 = self.regions.count(region, True, min(self.budget, left))
            if status == IMPOSSIBLE and not supposing:
                self.known.clash = self.frontier.clue_cell[self.frontier.first_clue[region]]
            if status != COUNTED:
                return status
        return COUNTED

    def _begin_join(self, first_region: i32) -> i32:
        """Sizes the join, and returns its number of leaves.

        Regions with a fixed number of mines only scale the count, so they share leaf 0. Their
        chances do not depend on the total, and are set here.
        """
        index: i32
        fixed: i32 = self.weights.constant(1)
        fixed_mines: i32 = 0
        leaves: i32 = 1
        self.outside = self.known.undecided
        for index in range(self.active.size):
            region: i32 = self.active.items[index]
            self.outside -= self.frontier.region_cells[region]
            if self.regions.span[region] > 1:
                leaves += 1
                continue
            self.weights.multiply_by_weight(fixed, self.regions.layouts[region])
            fixed_mines += self.regions.fewest[region]
            if region >= first_region:
                self.regions.share(region, fixed)
        self.join.begin(leaves, self.known.total - self.known.mines_found, self.outside)
        self.join.set_leaf(0, fixed_mines, 1, fixed)
        return leaves

    def _add_varying_regions(self) -> i32:
        """Gives a leaf of the join to each region whose number of mines can vary."""
        index: i32
        leaf: i32 = 1
        for index in range(self.active.size):
            region: i32 = self.active.items[index]
            span: i32 = self.regions.span[region]
            if span > 1:
                self.join.set_leaf(
                    leaf, self.regions.fewest[region], span, self.regions.layouts[region]
                )
                leaf += 1
        return 0

    def _share_varying_regions(self, leaves: i32) -> i32:
        """Sets those regions' chances, from the weight that the join found for the rest."""
        index: i32
        leaf: i32 = 1
        for index in range(self.active.size):
            region: i32 = self.active.items[index]
            if self.regions.span[region] > 1:
                self.regions.share(region, self.join.outer[leaves + leaf])
                leaf += 1
        return 0

    def prove_certain(self, method: i32) -> i32:
        """Records the cells that the last count showed to be certain, and returns how many."""
        news: i32 = 0
        index: i32
        if self.outside and (self.outside_chance == 0 or self.outside_chance == 1):
            for index in range(self.known.grid.size):
                if not self.frontier.place[index]:
                    news += self.known.prove(index, self.outside_chance == 1, method)
        for index in range(self.frontier.region_count):
            news += self._prove_region(index, method)
        return news

    def prove_apart(self, method: i32) -> i32:
        """Records what each gathered region proves without the total.

        Regions that are too hard are passed over, and counted in `skipped`.
        """
        news: i32 = 0
        region: i32
        deadline: i64 = self.known.meter.spent + self.budget
        self.skipped = 0
        for region in range(self.frontier.region_count):
            self.weights.expect(self.frontier.region_cells[region])
            boxes: i64 = self.frontier.first_box[region + 1] - self.frontier.first_box[region]
            deadline += WORK_A_BOX * boxes
            # Each failure halves the budget, to leave some for the rest. Easy regions always fit.
            budget: i64 = max(self.budget >> min(self.skipped, 32), WORK_A_BOX * min(boxes, 1000))
            budget = min(budget, deadline - self.known.meter.spent)
            status: i32 = self.regions.count(region, False, budget)
            if status == IMPOSSIBLE:
                self.known.clash = self.frontier.clue_cell[self.frontier.first_clue[region]]
                break
            if status == TOO_HARD:
                self.skipped += 1
                continue
            self.regions.share(region, self.weights.constant(1))
            news += self._prove_region(region, method)
        return news

    def _prove_region(self, region: i32, method: i32) -> i32:
        news: i32 = 0
        box: i32
        for box in range(self.frontier.first_box[region], self.frontier.first_box[region + 1]):
            chance: f64 = self.frontier.chance[box]
            if chance == 0 or chance == 1:
                news += self.frontier.prove_box(box, chance == 1, method)
        return news

    def vary(self) -> i32:
        """Redraws the regions that the suppositions touch. Supposed numbers may change after."""
        index: i32
        clue: i32
        self.restore()
        for index in range(self.known.supposed.size):
            cell: i32 = self.known.supposed.items[index]
            self._replace(cell)
            around: i32 = self.known.around[cell] if self.known.state[cell] >= OPEN else 0
            while around:
                self._replace(first_neighbour(self.known.grid, cell, around))
                around = without_first(around)
        self.active.size = 0
        for index in range(self.base_regions):
            if self.frontier.place[self.frontier.clue_cell[self.frontier.first_clue[index]]]:
                self.active.push(index)
        self.finished.size = 0
        for index in range(self.replaced.size):
            region: i32 = self.replaced.items[index]
            for clue in range(
                self.frontier.first_clue[region], self.frontier.first_clue[region + 1]
            ):
                self._redraw(self.frontier.clue_cell[clue])
        for index in range(self.known.supposed.size):
            if self.known.state[self.known.supposed.items[index]] >= OPEN:
                self._redraw(self.known.supposed.items[index])
        for index in range(self.base_regions, self.frontier.region_count):
            self.active.push(index)
        return 0

    def _replace(self, cell: i32) -> i32:
        if self.frontier.place[cell]:
            region: i32 = self.frontier.box_region[self.frontier.place[cell] - 1]
            self.frontier.set_listed(region, False)
            self.replaced.push(region)
        return 0

    def _redraw(self, clue: i32) -> i32:
        if self.known.around[clue]:
            return self.frontier.add_region(clue)
        return self.finished.push(clue)

    def count_variation(self) -> i32:
        index: i32
        for index in range(self.finished.size):
            if self.known.need[self.finished.items[index]]:
                return IMPOSSIBLE
        self.weights.size = self.base_weights
        return self._count_from(self.base_regions, True)

    def variation_share(self) -> f64:
        """The probability of the suppositions."""
        return self.weights.ratio(self.layouts, self.base_layouts)

    def restore(self) -> i32:
        self.frontier.truncate(self.base_regions)
        while self.replaced.size:
            self.frontier.set_listed(self.replaced.pop(), True)
        return 0

    def chance(self, cell: i32) -> f64:
        """The probability of a mine on an undecided cell."""
        place: i32 = self.frontier.place[cell]
        return self.frontier.chance[place - 1] if place else self.outside_chance

    def log_layouts(self) -> f64:
        """The natural logarithm of the number of layouts in the last count."""
        cells: f64 = self.join.anchor_cells
        mines: f64 = self.join.anchor_mines
        unit: f64 = lgamma(cells + 1) - lgamma(mines + 1) - lgamma(cells - mines + 1)
        return self.weights.logarithm(self.layouts) + unit

    def write_chances(self, chances: Buffer[float]) -> i32:
        return self._write_chances(cython.address(chances[0, 0]))

    def chances(self) -> Any:
        """In a new, read-only array. Python hands over bytes far more quickly than an array."""
        room: cython.Py_ssize_t = self.known.grid.area
        data: bytes = PyBytes_FromStringAndSize(cython.NULL, 8 * room)
        self._write_chances(cython.cast(cython.p_double, PyBytes_AsString(data)))
        return np.ndarray((self.known.grid.height, self.known.grid.width), _DOUBLE, data)

    def _write_chances(self, chances: cython.p_double) -> i32:
        """Row after row, with NaN on open cells: first by their states alone, then the boxes."""
        by_state = cython.declare("double[21]")
        width: cython.Py_ssize_t = self.known.grid.width
        row: cython.Py_ssize_t
        index: cython.Py_ssize_t
        box: i32
        for index in range(OPEN + MOST_NEIGHBOURS + 1):
            by_state[index] = NAN
        by_state[UNDECIDED], by_state[MINE], by_state[SAFE] = self.outside_chance, 1, 0
        for row in range(self.known.grid.height):
            states: cython.p_uchar = cython.address(self.known.state[(row + 1) * (width + 1) + 1])
            for index in range(width):
                chances[row * width + index] = by_state[states[index]]
        for box in range(self.frontier.box_count):
            for index in range(self.frontier.box_size[box]):
                cell: i32 = self.frontier.box_cells[box, index]
                if self.known.state[cell] == UNDECIDED:
                    row = cell // self.known.grid.stride - 1
                    chances[cell - row - width - 2] = self.chance(cell)
        return 0
