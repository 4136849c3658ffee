"""The 50/50s that may be coming.

Two cells side by side with one mine between them cannot be told apart if the six cells at their
ends are mines. Nor can the diagonals of a 2x2, if the four cells off its corners are. Opening a
cell of such a pattern early costs nothing in the layouts where it comes true.
"""

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.sapper._core.terms import COUNTED, MINE, OUTSIDE, SAFE, UNDECIDED

from sapper._core.buffers import floats, grown, ints
from sapper._core.counter import Counter


class Patterns:
    """A pattern's `cells` are its two halves, of `halves` cells each, then its undecided blockers.

    It comes true if the blockers and just one half are mines.
    """

    def __init__(self, counter: Counter) -> None:
        self.counter = counter
        self.known = counter.known
        self.frontier = counter.frontier
        self.count = 0
        self.cells = ints(64, 8)
        self.halves = ints(64)
        self.sizes = ints(64)
        self.estimates = floats(64)
        self.risk = [0.0, 0.0]
        self.greatest = 0.0

    def collect(self) -> i32:
        """Finds the patterns that the next click could make likely."""
        stride: i32 = self.known.grid.stride
        cell: i32
        self.count = 0
        for cell in range(self.known.grid.size):
            if self.known.state[cell] != UNDECIDED:
                continue
            around: i32 = self.known.around[cell]
            if around & 0b00010000:
                self._add_pair(cell, 1, stride)
            if around & 0b01000000:
                self._add_pair(cell, stride, 1)
            if around & 0b11010000 == 0b11010000:
                self._add_square(cell)
        return self.known.meter.spend(8 * self.known.undecided)

    def _add_pair(self, cell: i32, along: i32, across: i32) -> i32:
        side: i32
        self._begin(1)
        self.cells[self.count, 0] = cell
        self.cells[self.count, 1] = cell + along
        for side in range(-1, 2):
            if not self._block(cell - along + side * across):
                return 0
            if not self._block(cell + 2 * along + side * across):
                return 0
        return self._finish(3)

    def _add_square(self, cell: i32) -> i32:
        stride: i32 = self.known.grid.stride
        self._begin(2)
        self.cells[self.count, 0] = cell
        self.cells[self.count, 1] = cell + stride + 1
        self.cells[self.count, 2] = cell + 1
        self.cells[self.count, 3] = cell + stride
        above: i32 = cell - stride - 1
        below: i32 = above + 3 * stride
        if not (self._block(above) and self._block(above + 3)):
            return 0
        return self._finish(2) if self._block(below) and self._block(below + 3) else 0

    def _begin(self, half: i32) -> i32:
        if self.count == self.sizes.shape[0]:
            with cython.gil:
                self.cells = grown(self.cells, self.count + 1)
                self.halves = grown(self.halves, self.count + 1)
                self.sizes = grown(self.sizes, self.count + 1)
                self.estimates = grown(self.estimates, self.count + 1)
        self.halves[self.count] = half
        self.sizes[self.count] = 2 * half
        return 0

    def _block(self, cell: i32) -> bool:
        """Notes a cell that must not tell the halves apart. False if it can."""
        state: i32 = self.known.state[cell]
        if state == UNDECIDED:
            self.cells[self.count, self.sizes[self.count]] = cell
            self.sizes[self.count] += 1
        return state == UNDECIDED or state == MINE or state == OUTSIDE

    def _finish(self, most_unseen: i32) -> i32:
        """Keeps the pattern unless too many of its blockers lie off the frontier."""
        index: i32
        for index in range(2 * self.halves[self.count], self.sizes[self.count]):
            most_unseen -= not self.frontier.place[self.cells[self.count, index]]
        self.count += most_unseen >= 0
        return 0

    def estimate(self) -> i32:
        """Rates each pattern by the last count's chances, and sums the pairs and the squares."""
        pattern: i32
        self.risk[0] = self.risk[1] = self.greatest = 0.0
        for pattern in range(self.count):
            chance: f64 = self._estimate(pattern)
            self.estimates[pattern] = chance
            self.risk[self.halves[pattern] - 1] += chance
            self.greatest = max(self.greatest, chance)
        return 0

    def _estimate(self, pattern: i32) -> f64:
        """Takes the boxes as independent, and a box's mines as drawn without replacement."""
        places = cython.declare("int[8]")
        half: i32 = self.halves[pattern]
        size: i32 = self.sizes[pattern]
        unseen: i32 = 0
        index: i32
        earlier: i32
        for index in range(size):
            cell: i32 = self.cells[pattern, index]
            if self.known.state[cell] != UNDECIDED:
                return 0
            places[index] = self.frontier.place[cell]
            unseen += index >= 2 * half and not places[index]
        if unseen + half > 3:  # As likely as anywhere along an edge.
            return 0
        joint: f64 = 2
        for index in range(size - 1, -1, -1):
            chance: f64 = self.counter.outside_chance
            if places[index]:
                cells: i32 = self.frontier.box_size[places[index] - 1]
                mines: f64 = cells * self.frontier.chance[places[index] - 1]
                for earlier in range(index + 1, size):
                    if places[earlier] == places[index]:
                        cells -= 1
                        mines -= earlier >= half
                chance = min(max(mines / cells, 0.0), 1.0)
            joint *= chance if index >= half else 1 - chance
        return min(joint, 1.0)

    def exact(self, pattern: i32) -> f64:
        """The probability that the pattern comes true. This changes the counter's chances."""
        index: i32
        for index in range(self.sizes[pattern]):
            state: i32 = SAFE if index < self.halves[pattern] else MINE
            self.known.suppose(self.cells[pattern, index], state)
        self.counter.vary()
        share: f64 = 0
        if self.counter.count_variation() == COUNTED:
            share = self.counter.variation_share()
        for index in range(self.sizes[pattern]):
            self.known.retract()
        self.counter.restore()
        return 2 * share

    def holds(self, pattern: i32, cell: i32) -> bool:
        index: i32
        for index in range(2 * self.halves[pattern]):
            if self.cells[pattern, index] == cell:
                return True
        return False
