"""The 50/50s that no clue can ever settle. This is their one definition.

A 50/50 is a group of cells with two sides: in every layout, one side is all mines and the other
all safe. The sides are equally large, so the total of mines cannot tell which. And every other cell
that is not a proven mine touches as much of one side as of the other, so no number can.

A group is grown from one cell. A clue that needs one mine in two cells links them, on opposite
sides. Where links do not balance the group, the count is asked which other cells go with it.
"""

from itertools import pairwise

from cython import int as i32
from cython.cimports.sapper._core.base.bits import without_first
from cython.cimports.sapper._core.base.grid import BIT_COUNT, first_neighbour, kind_of
from cython.cimports.sapper._core.base.terms import MINE, OPEN, OUTSIDE, UNDECIDED

from sapper._base import Cells
from sapper._core.base.buffers import ints
from sapper._core.base.stack import Stack
from sapper._core.count.counter import Counter
from sapper._core.count.joint import JointChance


class FiftyFifties:
    """The `cells` of the groups found, one group after another, and the index at which each `ends`.

    The position must be counted, with nothing proven since.
    """

    def __init__(self, counter: Counter) -> None:
        self.counter = counter
        self.known = counter.known
        self.frontier = counter.frontier
        self.joint = JointChance(counter)
        self.pair = ints(2)
        # 1 or -1 in the group being grown, and 2 in one that is finished or given up.
        self.side = ints(self.known.grid.size, kind="int8")
        self.visited = Stack()
        self.first = 0  # Where the group being grown begins in `visited`.
        self.cells = Stack()
        self.ends = Stack()

    def find(self, most: i32) -> i32:
        """Finds so many 50/50s at most, and returns how many."""
        box: i32
        member: i32
        cell: i32
        self._begin()
        for box in range(self.frontier.box_count):
            for member in range(self.frontier.box_size[box] if self.ends.size < most else 0):
                self._grow_from(self.frontier.box_cells[box, member])
        # The cells that touch no clue are all alike, so they make a 50/50 of their own only as two.
        if self.counter.outside == 2:
            for cell in range(self.known.grid.size):
                if self.ends.size < most:
                    self._grow_from(cell)
        return self.ends.size

    def find_at(self, cell: i32) -> bool:
        """Finds the 50/50 that holds a cell, and returns whether there is one."""
        self._begin()
        self._grow_from(cell)
        return self.ends.size > 0

    def found(self) -> tuple[Cells, ...]:
        """The groups of the last search, and the cells of each, in reading order."""
        cells = [self.known.grid.locate(cell) for cell in self.cells.array().tolist()]
        spans = pairwise([0, *self.ends.array().tolist()])
        return tuple(sorted([tuple(sorted(cells[first:end])) for first, end in spans]))

    def _begin(self) -> i32:
        index: i32
        for index in range(self.visited.size):
            self.side[self.visited.items[index]] = 0
        self.cells.size = self.ends.size = self.visited.size = 0
        return 0

    def _grow_from(self, seed: i32) -> i32:
        if not self._may_join(seed):
            return 0
        index: i32
        self.first = self.visited.size
        self._add(seed, 1)
        is_whole: i32 = self._balance()
        for index in range(self.first, self.visited.size):
            self.side[self.visited.items[index]] = 2
            if is_whole:
                self.cells.push(self.visited.items[index])
        return self.ends.push(self.cells.size) if is_whole else 0

    def _balance(self) -> bool:
        """Adds cells until nothing can tell the sides apart. False if that cannot be done."""
        while True:
            witness: i32 = self._witness()
            if witness < 0:
                return False
            if witness:
                if not self._add_one_near(witness):
                    return False
            elif self._surplus() == 0:
                return True
            elif not self._add_one_anywhere():
                return False

    def _witness(self) -> i32:
        """A cell that touches more of one side than of the other, or 0 if there is none.

        It is -1 if no cell could join to even out what one of them sees. That is the usual end of
        a search, and it is found before anything is counted.
        """
        witness: i32 = 0
        index: i32
        direction: i32
        onward: i32
        for index in range(self.first, self.visited.size):
            kind = kind_of(self.known.grid, self.visited.items[index])
            for direction in range(kind.count):
                near: i32 = self.visited.items[index] + kind.steps[direction]
                state: i32 = self.known.state[near]
                if state == MINE or state == OUTSIDE or self._side_of(near):
                    continue
                seen: i32 = 0
                its_kind = kind_of(self.known.grid, near)
                for onward in range(its_kind.count):
                    seen += self._side_of(near + its_kind.steps[onward])
                if seen and not self._has_joiner_near(near):
                    return -1
                witness = near if seen else witness
        return witness

    def _surplus(self) -> i32:
        surplus: i32 = 0
        index: i32
        for index in range(self.first, self.visited.size):
            surplus += self.side[self.visited.items[index]]
        return surplus

    def _has_joiner_near(self, witness: i32) -> bool:
        direction: i32
        kind = kind_of(self.known.grid, witness)
        for direction in range(kind.count):
            if self._may_join(witness + kind.steps[direction]):
                return True
        return self._may_join(witness)

    def _add_one_near(self, witness: i32) -> bool:
        direction: i32
        kind = kind_of(self.known.grid, witness)
        for direction in range(kind.count):
            if self._add_if_tied(witness + kind.steps[direction]):
                return True
        return self._add_if_tied(witness)

    def _add_one_anywhere(self) -> bool:
        """The total of mines can tie together cells that lie far apart."""
        cell: i32 = 0
        while cell < self.known.grid.size and not self._add_if_tied(cell):
            cell += 1
        return cell < self.known.grid.size

    def _add_if_tied(self, cell: i32) -> bool:
        """Adds a cell that is a mine just when the group's first cell is, or just when it isn't."""
        if not self._may_join(cell):
            return False
        self.pair[0], self.pair[1] = cell, self.visited.items[self.first]
        if self.joint.of(self.pair, 2, 0) == 0:
            self._add(cell, -1)
        elif self.joint.of(self.pair, 2, 1) == 0:
            self._add(cell, 1)
        return self.side[cell] != 0

    def _may_join(self, cell: i32) -> bool:
        if self.known.state[cell] != UNDECIDED or self.side[cell]:
            return False
        return 0.5 - 1e-9 < self.counter.chance(cell) < 0.5 + 1e-9

    def _add(self, joiner: i32, side: i32) -> i32:
        """Adds a cell, and all that links lead to from it."""
        index: i32 = self.visited.size
        direction: i32
        self.visited.push(joiner)
        self.side[joiner] = side
        while index < self.visited.size:
            cell: i32 = self.visited.items[index]
            kind = kind_of(self.known.grid, cell)
            for direction in range(kind.count):
                other: i32 = self._other_end(cell + kind.steps[direction], cell)
                if other and not self.side[other]:
                    self.side[other] = -self.side[cell]
                    self.visited.push(other)
            index += 1
        return 0

    def _side_of(self, cell: i32) -> i32:
        """1 or -1 in the group being grown, and 0 for any other cell."""
        side: i32 = self.side[cell]
        return side if side != 2 else 0

    def _other_end(self, clue: i32, cell: i32) -> i32:
        """If the clue is a link, its cell other than `cell`; else 0."""
        around: i32 = self.known.around[clue]
        if self.known.state[clue] < OPEN or self.known.need[clue] != 1 or BIT_COUNT[around] != 2:
            return 0
        end: i32 = first_neighbour(self.known.grid, clue, around)
        if end == cell:
            end = first_neighbour(self.known.grid, clue, without_first(around))
        return end
