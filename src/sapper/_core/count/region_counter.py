"""What the two ways of counting one region have in common: the sweep, and the tank."""

from math import comb

import cython
from cython import int as i32
from cython import longlong as i64
from cython.cimports.sapper._core.base.terms import CHOOSE_ROW

from sapper._core.base.buffers import grown, ints
from sapper._core.count.weights import Weights
from sapper._core.deduce.frontier import Frontier

# CHOOSE[CHOOSE_ROW * size + mines]: the ways to place mines in a box.
CHOOSE = [comb(size, mines) for size in range(CHOOSE_ROW) for mines in range(CHOOSE_ROW)]


class RegionCounter:
    """A counted region's `layouts` is a run of `span` weights: with `fewest` mines, one more...

    `record` is where a subclass finds what it kept of the region for `share`.
    """

    def __init__(self, frontier: Frontier, weights: Weights) -> None:
        self.known = frontier.known
        self.frontier = frontier
        self.weights = weights
        self.fewest = ints(16)
        self.span = ints(16)
        self.layouts = ints(16)
        self.record = ints(16)

    def prepare(self, region: i32) -> i32:
        if region + 2 > self.span.shape[0]:
            with cython.gil:
                self.fewest = grown(self.fewest, region + 2)
                self.span = grown(self.span, region + 2)
                self.layouts = grown(self.layouts, region + 2)
                self.record = grown(self.record, region + 2)
        return 0

    def count(self, region: i32, by_mines: bool, budget: i64) -> i32:
        """Counts a region's layouts: COUNTED, IMPOSSIBLE or TOO_HARD.

        This discards the counts of later regions. Unless `by_mines`, it discards the earlier ones
        too, and takes all layouts to hold no mine, which is far cheaper.
        """
        with cython.gil:
            raise NotImplementedError

    def share(self, region: i32, outer: i32) -> i32:
        """Sets each box's chance. The run `outer` weighs each count by the rest of the board."""
        with cython.gil:
            raise NotImplementedError
