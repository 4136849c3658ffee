"""The 50/50s that are already unavoidable.

A clue that needs one mine in two cells links them. A chain of links has two sides, one of them
mined. If every cell around sees as much of one side as of the other, no clue will ever say which.
"""

from itertools import pairwise

from cython import int as i32
from cython.cimports.sapper._core.base.bits import without_first
from cython.cimports.sapper._core.base.grid import BIT_COUNT, FIRST_BIT
from cython.cimports.sapper._core.base.terms import MINE, OPEN, OUTSIDE

from sapper._base import Cells
from sapper._core.base.buffers import ints
from sapper._core.base.stack import Stack
from sapper._core.deduce.frontier import Frontier


class FiftyFifties:
    """The blind chains' `cells`, one chain after another, and the index at which each `ends`."""

    def __init__(self, frontier: Frontier) -> None:
        self.known = frontier.known
        self.frontier = frontier
        self.side = ints(self.known.grid.size, kind="int8")  # 1 or -1 in the chain being followed.
        self.visited = Stack()
        self.cells = Stack()
        self.ends = Stack()

    def find(self) -> i32:
        """Returns the number of blind chains on the gathered frontier."""
        index: i32
        self.cells.size = self.ends.size = self.visited.size = 0
        for index in range(self.frontier.clue_count):
            clue: i32 = self.frontier.clue_cell[index]
            seed: i32 = self._other_end(clue, 0)
            if seed and not self.side[seed]:
                self._follow(seed)
        for index in range(self.visited.size):
            self.side[self.visited.items[index]] = 0
        return self.ends.size

    def groups(self) -> tuple[Cells, ...]:
        """Finds the chains, and returns the cells of each in reading order."""
        self.find()
        cells = [self.known.grid.locate(cell) for cell in self.cells.array().tolist()]
        spans = pairwise([0, *self.ends.array().tolist()])
        return tuple(sorted([tuple(sorted(cells[first:end])) for first, end in spans]))

    def _follow(self, seed: i32) -> i32:
        first: i32 = self.visited.size
        index: i32 = first
        direction: i32
        self.visited.push(seed)
        self.side[seed] = 1
        while index < self.visited.size:
            cell: i32 = self.visited.items[index]
            for direction in range(8):
                other: i32 = self._other_end(cell + self.known.grid.steps[direction], cell)
                if other and not self.side[other]:
                    self.side[other] = -self.side[cell]
                    self.visited.push(other)
            index += 1
        blind: i32 = self._is_blind(first)
        for index in range(first, self.visited.size):
            self.side[self.visited.items[index]] = 2  # Seen, and no part of the next chain.
            if blind:
                self.cells.push(self.visited.items[index])
        return self.ends.push(self.cells.size) if blind else 0

    def _is_blind(self, first: i32) -> bool:
        surplus: i32 = 0
        index: i32
        direction: i32
        onward: i32
        for index in range(first, self.visited.size):
            surplus += self.side[self.visited.items[index]]
            for direction in range(8):
                near: i32 = self.visited.items[index] + self.known.grid.steps[direction]
                state: i32 = self.known.state[near]
                if state == MINE or state == OUTSIDE or self._side_in_chain(near):
                    continue
                seen: i32 = 0
                for onward in range(8):
                    seen += self._side_in_chain(near + self.known.grid.steps[onward])
                if seen:
                    return False
        return surplus == 0  # Otherwise the total of mines can tell.

    def _side_in_chain(self, cell: i32) -> i32:
        """1 or -1 in the chain being followed, and 0 for any other cell."""
        side: i32 = self.side[cell]
        return side if side != 2 else 0

    def _other_end(self, clue: i32, cell: i32) -> i32:
        """If the clue is a link, a cell of it other than `cell`; else 0."""
        around: i32 = self.known.around[clue]
        if self.known.state[clue] < OPEN or self.known.need[clue] != 1 or BIT_COUNT[around] != 2:
            return 0
        end: i32 = clue + self.known.grid.steps[FIRST_BIT[around]]
        if end == cell:
            end = clue + self.known.grid.steps[FIRST_BIT[without_first(around)]]
        return end
