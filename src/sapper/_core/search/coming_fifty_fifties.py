"""The 50/50s that may be coming.

Two cells side by side with one mine between them cannot be told apart if the six cells at their
ends are mines. Nor can the diagonals of a 2x2, if the four cells off its corners are. Opening a
cell of such a pattern early costs nothing in the layouts where it comes true.
"""

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.sapper._core.base.bits import BELOW, BELOW_RIGHT, RIGHT
from cython.cimports.sapper._core.base.terms import COUNTED, MINE, OUTSIDE, SAFE, UNDECIDED

from sapper._core.base.buffers import floats, grown, ints
from sapper._core.base.stack import Stack
from sapper._core.count.counter import Counter


class ComingFiftyFifties:
    """A pattern's `cells` are its two halves, of `halves` cells each, then its undecided blockers.

    It comes true if the blockers and just one half are mines.
    """

    def __init__(self, counter: Counter) -> None:
        self.counter = counter
        self.known = counter.known
        self.frontier = counter.frontier
        # As a blocker: 1 on mines and the frontier, 0 off it, and far less where it can tell.
        self.firmness = ints(self.known.grid.size, kind="int8")
        self.stakes = floats(self.known.grid.size, kind="float32")
        self.staked = Stack()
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
        states: cython.p_uchar = cython.address(self.known.state[0])
        places: cython.p_int = cython.address(self.frontier.place[0])
        firmness: cython.p_schar = cython.address(self.firmness[0])
        size: i32 = self.known.grid.size
        for cell in range(size):
            state: i32 = states[cell]
            firm: i32 = (state == MINE) | (state == OUTSIDE) | (places[cell] != 0)
            firmness[cell] = -8 if (state == SAFE) | (state > OUTSIDE) else firm
        for cell in range(size):
            if states[cell] != UNDECIDED:
                continue
            around: i32 = self.known.around[cell]
            if around & RIGHT:
                self._add_pair(cell, 1, stride)
            if around & BELOW:
                self._add_pair(cell, stride, 1)
            if around & RIGHT and around & BELOW and around & BELOW_RIGHT:
                above: i32 = cell - stride - 1
                below: i32 = above + 3 * stride
                if (
                    firmness[above] + firmness[above + 3] + firmness[below] + firmness[below + 3]
                    >= 2
                ):
                    self._add_square(cell, stride)
        return self.known.meter.spend(4 * self.known.grid.size)

    def _add_pair(self, cell: i32, along: i32, across: i32) -> i32:
        behind: i32 = cell - along
        beyond: i32 = cell + 2 * along
        firm: i32 = 0
        side: i32
        for side in range(-1, 2):
            firm += self.firmness[behind + side * across] + self.firmness[beyond + side * across]
        if firm >= 3:
            self._begin(1)
            self._add(cell)
            self._add(cell + along)
            for side in range(-1, 2):
                self._add(behind + side * across)
                self._add(beyond + side * across)
        return 0

    def _add_square(self, cell: i32, stride: i32) -> i32:
        above: i32 = cell - stride - 1
        below: i32 = above + 3 * stride
        self._begin(2)
        self._add(cell)
        self._add(cell + stride + 1)
        self._add(cell + 1)
        self._add(cell + stride)
        self._add(above)
        self._add(above + 3)
        self._add(below)
        self._add(below + 3)
        return 0

    def _begin(self, half: i32) -> i32:
        if self.count == self.sizes.shape[0]:
            with cython.gil:
                self.cells = grown(self.cells, self.count + 1)
                self.halves = grown(self.halves, self.count + 1)
                self.sizes = grown(self.sizes, self.count + 1)
                self.estimates = grown(self.estimates, self.count + 1)
        self.halves[self.count] = half
        self.sizes[self.count] = 0
        self.count += 1
        return 0

    def _add(self, cell: i32) -> i32:
        pattern: i32 = self.count - 1
        if self.known.state[cell] == UNDECIDED:
            self.cells[pattern, self.sizes[pattern]] = cell
            self.sizes[pattern] += 1
        return 0

    def estimate(self) -> i32:
        """Rates each pattern by the last count's chances, and adds them up by kind and by cell."""
        pattern: i32
        index: i32
        while self.staked.size:
            self.stakes[self.staked.pop()] = 0
        self.risk[0] = self.risk[1] = self.greatest = 0.0
        for pattern in range(self.count):
            chance: f64 = self._estimate(pattern)
            self.estimates[pattern] = chance
            if chance > 0.002:
                for index in range(2 * self.halves[pattern]):
                    self.stakes[self.cells[pattern, index]] += chance
                    self.staked.push(self.cells[pattern, index])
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
        for _ in range(self.sizes[pattern]):
            self.known.retract()
        self.counter.restore()
        return 2 * share

    def holds(self, pattern: i32, cell: i32) -> bool:
        index: i32
        for index in range(2 * self.halves[pattern]):
            if self.cells[pattern, index] == cell:
                return True
        return False
