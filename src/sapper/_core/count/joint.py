"""The chance that some cells are safe and others mines, all at once.

That changes no clue, only the ways to fill a few boxes. So the sweep's edges are weighed again,
which is far cheaper than counting a variation.
"""

from typing import Any

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.sapper._core.base.terms import CHOOSE_ROW, COUNTED
from cython.cimports.sapper._core.count.region_counter import CHOOSE

from sapper._core.base.buffers import ints
from sapper._core.count.counter import Counter
from sapper._core.count.sweep import Sweep


class JointChance:
    """Of each box, so many cells are `named` in the question, and so many of those `mined`."""

    def __init__(self, counter: Counter) -> None:
        assert isinstance(counter.regions, Sweep)
        self.sweep = counter.regions
        self.counter = counter
        self.frontier = counter.frontier
        self.join = counter.join
        self.weights = counter.weights
        self.named = self.mined = self.named_in_region = ints(0)

    def of(self, cells: Any, count: i32, safe: i32) -> f64:
        """Of `count` undecided cells: that the first `safe` are safe, and the rest mines.

        Nothing may be supposed. It spoils the last variation and the join, but not the chances.
        """
        index: i32
        regions: i32 = self.frontier.region_count
        if self.frontier.box_count > self.named.shape[0]:
            with cython.gil:
                room = self.frontier.box_size.shape[0]
                self.named, self.mined, self.named_in_region = ints(room), ints(room), ints(room)
        mines: i32 = self.counter.known.total - self.counter.known.mines_found
        outside: i32 = self.counter.known.undecided
        for index in range(regions):
            outside -= self.frontier.region_cells[index]
        for index in range(count):
            if not self.frontier.place[cells[index]]:
                outside -= 1
                mines -= index >= safe
        self.weights.size = self.counter.base_weights
        self.join.begin(1 + regions, mines, outside)
        self.join.set_leaf(0, 0, 1, self.weights.constant(1))
        self._name(cells, count, safe, 1)
        index = 0
        while index < regions and self._add_leaf(index):
            index += 1
        self._name(cells, count, safe, -1)
        if index < regions or self.counter.run_join(True) != COUNTED:
            return 0
        return self.weights.ratio(self.join.layouts, self.counter.base_layouts)

    def _name(self, cells: Any, count: i32, safe: i32, sign: i32) -> i32:
        index: i32
        for index in range(count):
            box: i32 = self.frontier.place[cells[index]] - 1
            if box >= 0:
                self.named[box] += sign
                self.mined[box] += sign * (index >= safe)
                self.named_in_region[self.frontier.box_region[box]] += sign
        return 0

    def _add_leaf(self, region: i32) -> bool:
        """Gives a region its leaf of the join. False if none of its layouts is left."""
        run: i32 = (
            self._recount(region) if self.named_in_region[region] else self.sweep.layouts[region]
        )
        first: i32 = 0
        end: i32 = self.sweep.span[region]
        while first < end and self.weights.mantissa[run + first] == 0:
            first += 1
        while first < end and self.weights.mantissa[run + end - 1] == 0:
            end -= 1
        self.join.set_leaf(1 + region, self.sweep.fewest[region] + first, end - first, run + first)
        return first < end

    def _recount(self, region: i32) -> i32:
        """The run of the region's layouts that agree with the named cells."""
        mirror: i32 = self.sweep.take_mirror(region, 0)
        start: i32 = self.sweep.record[region]
        self.weights.add(start + mirror, 1)
        first: i32 = self.sweep.first_edge[self.frontier.first_box[region]]
        end: i32 = self.sweep.first_edge[self.frontier.first_box[region + 1]]
        index: i32
        for index in range(first, end):
            edge = cython.address(self.sweep.edges[index])
            mines: i32 = edge.mines - self.mined[edge.box]
            size: i32 = edge.mines + edge.safe - self.named[edge.box]
            if 0 <= mines <= size:
                self.sweep.carry(edge, CHOOSE[CHOOSE_ROW * size + mines], mirror)
        self.counter.known.meter.spend(self.sweep.layouts[region] - start + 3 * (end - first))
        return self.sweep.layouts[region] + mirror
