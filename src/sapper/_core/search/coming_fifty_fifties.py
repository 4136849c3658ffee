"""The 50/50s that may be coming.

Two cells side by side with one mine between them cannot be told apart if the six cells at their
ends are mines. Nor can the diagonals of a 2x2, if the four cells off its corners are. Opening a
cell of such a pattern early costs nothing in the layouts where it comes true.

These are the patterns of a plain grid. On any other, none is looked for.
"""

import cython
from cython import Py_ssize_t as isize
from cython import double as f64
from cython import int as i32
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.sapper._core.base.bits import BELOW, BELOW_RIGHT, RIGHT
from cython.cimports.sapper._core.base.terms import MINE, OUTSIDE, SAFE, UNDECIDED

from sapper._core.base.buffers import floats, grown, ints, octets
from sapper._core.base.stack import Stack
from sapper._core.count.counter import Counter
from sapper._core.count.joint import JointChance


class ComingFiftyFifties:
    """A pattern's `cells` are its two halves, of `halves` cells each, then its undecided blockers.

    It comes true if the blockers and just one half are mines. Unused places hold cell 0.
    """

    def __init__(self, counter: Counter) -> None:
        self.counter = counter
        self.known = counter.known
        self.frontier = counter.frontier
        # As a blocker: 1 on mines and the frontier, 0 off it, and far less where it can tell.
        self.firmness = ints(self.known.grid.size + self.known.grid.stride + 1, kind="int8")
        # The patterns that begin at a cell, each as the direction of its last cell.
        self.shapes = octets(self.known.grid.size + 7)
        self.joint = JointChance(counter)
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
        """Finds the patterns with few enough blockers off the frontier to be likely."""
        stride: i32 = self.known.grid.stride
        shapes: cython.p_uchar = cython.address(self.shapes[0])
        eight: cython.ulonglong = 0
        cell: i32 = 0
        self.count = 0
        if not self.known.grid.plain:
            return 0
        self._find_firmness()
        self._find_shapes(4, 3)
        size: i32 = self.known.grid.size
        while cell < size:
            memcpy(cython.address(eight), cython.address(shapes[cell]), 8)
            if not eight:  # Few cells have any, so they are passed over eight at a time.
                cell += 8
                continue
            while not shapes[cell]:
                cell += 1
            if shapes[cell] & RIGHT:
                self._add_pair(cell, 1, stride)
            if shapes[cell] & BELOW:
                self._add_pair(cell, stride, 1)
            around: i32 = self.known.around[cell]
            if shapes[cell] & BELOW_RIGHT and around & RIGHT and around & BELOW:
                self._add_square(cell, stride)
            cell += 1
        return self.known.meter.spend(4 * self.known.grid.size)

    def _find_firmness(self) -> i32:
        states: cython.p_uchar = cython.address(self.known.state[0])
        places: cython.p_int = cython.address(self.frontier.place[0])
        firmness: cython.p_schar = cython.address(self.firmness[0])
        cell: isize
        for cell in range(self.known.grid.size):
            state: cython.uchar = states[cell]
            firm: cython.schar = (state == MINE) | (state == OUTSIDE) | (places[cell] != 0)
            firmness[cell] = -8 if (state == SAFE) | (state > OUTSIDE) else firm
        return 0

    def _find_shapes(self, for_pair: cython.schar, for_square: cython.schar) -> i32:
        """Marks where the blockers are so firm. Bytes and no branches, so that it is vectorised."""
        stride: isize = self.known.grid.stride
        states: cython.p_uchar = cython.address(self.known.state[stride + 1])
        arounds: cython.p_ushort = cython.address(self.known.around[stride + 1])
        shapes: cython.p_uchar = cython.address(self.shapes[stride + 1])
        # Four rows of four cells, with the pattern's first cell at (1, 1).
        top: cython.p_schar = cython.address(self.firmness[0])
        upper: cython.p_schar = cython.address(self.firmness[stride])
        lower: cython.p_schar = cython.address(self.firmness[2 * stride])
        bottom: cython.p_schar = cython.address(self.firmness[3 * stride])
        i: isize
        for i in range(self.known.grid.size - 2 * stride - 2):
            left: cython.schar = top[i] + upper[i] + lower[i]
            sides: cython.schar = left + top[i + 3] + upper[i + 3] + lower[i + 3]
            above: cython.schar = top[i] + top[i + 1] + top[i + 2]
            ends: cython.schar = above + bottom[i] + bottom[i + 1] + bottom[i + 2]
            corners: cython.schar = top[i] + top[i + 3] + bottom[i] + bottom[i + 3]
            firm: cython.uchar = RIGHT if sides >= for_pair else 0
            firm |= BELOW if ends >= for_pair else 0
            firm |= BELOW_RIGHT if corners >= for_square else 0
            firm &= arounds[i]
            shapes[i] = firm if states[i] == UNDECIDED else 0
        return 0

    def _add_pair(self, cell: i32, along: i32, across: i32) -> i32:
        side: i32
        self._begin(1)
        self._add(cell)
        self._add(cell + along)
        for side in range(-1, 2):
            self._add(cell - along + side * across)
            self._add(cell + 2 * along + side * across)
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
        memset(cython.address(self.cells[self.count, 0]), 0, 4 * 8)
        self.count += 1
        return 0

    def _add(self, cell: i32) -> i32:
        pattern: i32 = self.count - 1
        undecided: i32 = self.known.state[cell] == UNDECIDED
        self.cells[pattern, self.sizes[pattern]] = cell * undecided
        self.sizes[pattern] += undecided
        return 0

    def estimate(self) -> i32:
        """Rates each pattern by the last count's chances, and adds them up by kind and by cell."""
        pattern: i32
        index: i32
        for index in range(self.staked.size):
            self.stakes[self.staked.items[index]] = 0
        self.staked.size = 0
        self.staked.reserve(4 * self.count)
        self.risk[0] = self.risk[1] = self.greatest = 0.0
        for pattern in range(self.count):
            chance: f64 = self._estimate(pattern)
            self.estimates[pattern] = chance
            if chance > 0.002:
                for index in range(2 * self.halves[pattern]):
                    self.stakes[self.cells[pattern, index]] += chance
                    self.staked.items[self.staked.size] = self.cells[pattern, index]
                    self.staked.size += 1
            self.risk[self.halves[pattern] - 1] += chance
            self.greatest = max(self.greatest, chance)
        return 0

    def _estimate(self, pattern: i32) -> f64:
        """Takes the boxes as independent, and a box's mines as drawn without replacement."""
        places = cython.declare("int[8]")
        half: i32 = self.halves[pattern]
        size: i32 = self.sizes[pattern]
        index: i32
        earlier: i32
        for index in range(size):
            cell: i32 = self.cells[pattern, index]
            if self.known.state[cell] != UNDECIDED:
                return 0
            places[index] = self.frontier.place[cell]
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
                # In a variation, a certain cell is not marked as decided.
                if index < 2 * half and not 0 < self.frontier.chance[places[index] - 1] < 1:
                    return 0
            joint *= chance if index >= half else 1 - chance
        return min(joint, 1.0)

    def exact(self, pattern: i32) -> f64:
        """The probability that the pattern comes true. Nothing may be supposed."""
        return 2 * self.joint.of(self.cells[pattern], self.sizes[pattern], self.halves[pattern])

    def holds(self, pattern: i32, cell: i32) -> bool:
        index: i32
        for index in range(2 * self.halves[pattern]):
            if self.cells[pattern, index] == cell:
                return True
        return False
