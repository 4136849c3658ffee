"""Joins the regions by the total of mines.

The regions' polynomials are multiplied in a binary tree, the root is weighed by the ways to put the
remaining mines off the frontier, and those weights are handed back down to each region.

With thousands of regions nearly all counts of mines carry no weight. Weighing each mine by the
`tilt` at which the total is the expected one shows which those are, and they are trimmed. A check
afterwards bounds what was lost; if it fails, the join is done again in full.
"""

import cython
from cython import double as f64
from cython import int as i32
from cython import longlong as i64
from cython.cimports.libc.math import INFINITY, exp, log
from cython.cimports.sapper._core.base.terms import (
    COUNTED,
    IMPOSSIBLE,
    TOO_HARD,
    TRIM_DEPTH,
    TRIM_FROM_SPAN,
)

from sapper._core.base.buffers import grown, ints
from sapper._core.base.meter import Meter
from sapper._core.count.weights import Weights


class Join:
    """Node 1 is the root, node n has children 2n and 2n + 1, and leaf i is node `leaves + i`.

    For `span` counts of mines from `fewest`, a node has the `inner` layouts of its own regions and
    the `outer` layouts of all else. The weight `layouts` is their total, in units of
    C(anchor_cells, anchor_mines): joins that share an anchor can be compared. Leaf 0 is a fixed
    number of mines, so nothing needs its outer layouts.
    """

    def __init__(self, weights: Weights, meter: Meter) -> None:
        self.weights = weights
        self.meter = meter
        self.fewest = ints(32)
        self.span = ints(32)
        self.inner = ints(32)
        self.outer = ints(32)
        self.anchor_cells = self.anchor_mines = 0
        self.tilt = 0.0

    def begin(self, leaves: i32, mines: i32, outside: i32) -> i32:
        """`mines` are to be shared among one or more leaves and `outside` cells."""
        if 2 * leaves > self.span.shape[0]:
            with cython.gil:
                self.fewest = grown(self.fewest, 2 * leaves)
                self.span = grown(self.span, 2 * leaves)
                self.inner = grown(self.inner, 2 * leaves)
                self.outer = grown(self.outer, 2 * leaves)
        self.leaves = leaves
        self.mines = mines
        self.outside = outside
        self.fewest_sum = self.most_sum = 0
        return 0

    def set_leaf(self, leaf: i32, fewest: i32, span: i32, layouts: i32) -> i32:
        self.fewest[self.leaves + leaf] = fewest
        self.span[self.leaves + leaf] = span
        self.inner[self.leaves + leaf] = layouts
        self.fewest_sum += fewest
        self.most_sum += fewest + span - 1
        return 0

    def run(self, keep_anchor: bool, budget: i64) -> i32:
        least: i32 = max(self.fewest_sum, self.mines - self.outside)
        most: i32 = min(self.most_sum, self.mines)
        if least > most:
            return IMPOSSIBLE
        self._weigh_outside(least, most, keep_anchor)
        wide: cython.bint = self.most_sum - self.fewest_sum > TRIM_FROM_SPAN
        self.trimming = wide and self.leaves > 1 and not self.weights.plain
        if self.trimming:
            self._find_tilt()
            size: i32 = self.weights.size
            status: i32 = self._pass(least, most, budget)
            if status == TOO_HARD or (status == COUNTED and self._trimming_held(least, most)):
                return status
            self.weights.size = size
            self.trimming = False
        return self._pass(least, most, budget)

    def _weigh_outside(self, least: i32, most: i32, keep_anchor: bool) -> i32:
        """C(outside, mines - m) over the anchor's, for m from `least` to `most`."""
        wanted: i32 = self.mines - least
        if not keep_anchor:
            self.anchor_cells, self.anchor_mines = self.outside, wanted
        run: i32 = self.weights.take(most - least + 1)
        self.outside_layouts = run
        self.weights.add(run, 1)
        # Walk from the anchor, a mine or a safe cell at a time.
        mines: i32 = self.anchor_mines
        safe: i32 = self.anchor_cells - mines
        while mines != wanted or safe != self.outside - wanted:
            cells: f64 = mines + safe
            if mines > wanted:
                self.weights.multiply(run, mines / cells)
                mines -= 1
            elif mines < wanted:
                mines += 1
                self.weights.multiply(run, (cells + 1) / mines)
            elif safe > self.outside - wanted:
                self.weights.multiply(run, safe / cells)
                safe -= 1
            else:
                safe += 1
                self.weights.multiply(run, (cells + 1) / safe)
        return self.weights.extend_binomials(run, most - least + 1, mines, safe)

    def _pass(self, least: i32, most: i32, budget: i64) -> i32:
        node: i32
        for node in range(self.leaves - 1, 0, -1):
            work: i64 = cython.cast(i64, self.span[2 * node]) * self.span[2 * node + 1]
            budget -= work
            if budget < 0:
                return TOO_HARD
            self._multiply(node)
        if not self._weigh_root(least, most):
            return IMPOSSIBLE
        for node in range(2, 2 * self.leaves):
            if node != self.leaves or self.trimming:
                self._hand_down(node // 2, node)
        return COUNTED

    def _weigh_root(self, least: i32, most: i32) -> bool:
        """Weighs the regions together by the cells outside, and says whether any layout fits."""
        self.layouts = self.weights.take(3 + self.span[1])
        mined: i32 = self.layouts + 1
        clear: i32 = self.layouts + 2
        self.outer[1] = self.layouts + 3
        used: i32 = max(least, self.fewest[1])
        count: i32 = min(most + 1, self.fewest[1] + self.span[1]) - used
        inner: i32 = self.inner[1] + used - self.fewest[1]
        outer: i32 = self.outer[1] + used - self.fewest[1]
        left: i32 = self.mines - used
        self.weights.add_scaled(outer, self.outside_layouts + used - least, count, 1)
        self.weights.add_dot(self.layouts, inner, outer, count, 1)
        self.weights.add_sloped_dot(mined, inner, outer, count, left, -1)
        self.weights.add_sloped_dot(clear, inner, outer, count, self.outside - left, 1)
        self.outside_chance = self.weights.chance(mined, clear)
        return self.weights.mantissa[self.layouts] != 0

    def _multiply(self, node: i32) -> i32:
        left: i32 = 2 * node
        right: i32 = left + 1
        i: i32
        self.fewest[node] = self.fewest[left] + self.fewest[right]
        self.span[node] = self.span[left] + self.span[right] - 1
        run: i32 = self.weights.take(self.span[node])
        self.inner[node] = run
        for i in range(self.span[left]):
            self.weights.add_times(
                run + i, self.inner[right], self.span[right], self.inner[left] + i
            )
            if self.span[right] > 64:
                self.meter.spend(self.span[right])
        if self.trimming and self.span[node] > 32:
            self._trim(node)
        return 0

    def _hand_down(self, node: i32, child: i32) -> i32:
        sibling: i32 = child ^ 1
        run: i32 = self.weights.take(self.span[child])
        self.outer[child] = run
        i: i32
        for i in range(self.span[sibling]):
            # The child's first count, with this count of its sibling, as an index of the parent.
            offset: i32 = self.fewest[child] + self.fewest[sibling] + i - self.fewest[node]
            first: i32 = max(0, -offset)
            count: i32 = min(self.span[child], self.span[node] - offset) - first
            source: i32 = self.outer[node] + offset + first
            self.weights.add_times(run + first, source, count, self.inner[sibling] + i)
            if count > 64:
                self.meter.spend(count)
        return 0

    def _peak(self, run: i32, span: i32, fewest: i32, tilt: f64) -> f64:
        """The logarithm of a run's greatest tilted weight."""
        peak: f64 = -INFINITY
        i: i32
        for i in range(span):
            peak = max(peak, self.weights.logarithm(run + i) + (fewest + i) * tilt)
        return peak

    def _moment(self, node: i32, mean: bool) -> f64:
        """A tilted node's mean number of mines, or else the logarithm of its whole weight."""
        peak: f64 = self._peak(self.inner[node], self.span[node], self.fewest[node], self.tilt)
        total: f64 = 0
        moment: f64 = 0
        i: i32
        for i in range(self.span[node]):
            mines: i32 = self.fewest[node] + i
            weight: f64 = exp(
                self.weights.logarithm(self.inner[node] + i) + mines * self.tilt - peak
            )
            total += weight
            moment += weight * mines
        self.meter.spend(8 * self.span[node])
        return moment / total if mean else peak + log(total)

    def _find_tilt(self) -> i32:
        """Bisects for the log-odds of a mine at which the expected total is the real one."""
        reach: f64 = 32
        node: i32
        self.tilt = 0
        for _ in range(24):
            expected: f64 = self.outside / (1 + exp(-self.tilt))
            for node in range(self.leaves, 2 * self.leaves):
                expected += self._moment(node, True)
            if -0.25 < expected - self.mines < 0.25:
                break
            reach /= 2
            self.tilt += reach if expected < self.mines else -reach
        return 0

    def _trim(self, node: i32) -> i32:
        run: i32 = self.inner[node]
        fewest: i32 = self.fewest[node]
        floor: f64 = self._peak(run, self.span[node], fewest, self.tilt) - TRIM_DEPTH
        first: i32 = 0
        last: i32 = self.span[node] - 1
        while self._peak(run + first, 1, fewest + first, self.tilt) < floor:
            first += 1
        while self._peak(run + last, 1, fewest + last, self.tilt) < floor:
            last -= 1
        self.inner[node] += first
        self.fewest[node] += first
        self.span[node] = last - first + 1
        return 0

    def _trimming_held(self, least: i32, most: i32) -> bool:
        """Whether the weights are still accurate, and zero only where no layout exists."""
        node: i32
        i: i32
        # Each trimmed weight added less than exp(ceiling - TRIM_DEPTH) layouts.
        ceiling: f64 = self._peak(self.outside_layouts, most - least + 1, least, -self.tilt)
        widest_gap: i32 = 0
        for node in range(self.leaves, 2 * self.leaves):
            ceiling += self._moment(node, False)
            gap: i32 = 0
            for i in range(self.span[node]):
                gap = 0 if self.weights.mantissa[self.inner[node] + i] else gap + 1
                widest_gap = max(widest_gap, gap)
        if self.weights.logarithm(self.layouts) < ceiling - TRIM_DEPTH / 2.0:
            return False
        # If the outside can make up for any gap in the regions' counts, then every count within
        # the plain bounds has a layout. If not, only a zero needs a second look.
        bridged: cython.bint = self.outside >= widest_gap
        for node in range(self.leaves, 2 * self.leaves):
            for i in range(self.span[node]):
                fewest: i32 = self.fewest_sum + i
                most_with: i32 = self.most_sum - (self.span[node] - 1 - i)
                if fewest > most or most_with < least:
                    continue
                if self.weights.mantissa[self.inner[node] + i] == 0:
                    continue
                if self.weights.mantissa[self.outer[node] + i] == 0:
                    if not bridged:
                        return False
                    self.weights.make_positive(self.outer[node] + i)
        if self.outside and self.outside_chance == 0:
            return least == self.mines
        if self.outside and self.outside_chance == 1:
            return most == self.mines - self.outside
        return True
