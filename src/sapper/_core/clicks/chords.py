"""A set of cells to chord, and the clicks that clear the board with it.

Two such cells are linked if they are neighbours, and each is linked to the openings that it
borders. The clicks are one for each chord, one for each mine beside a chord, one for each lone
cell that no chord reaches, and one to start each linked group of chords and openings.
"""

from cython import int as i32
from cython.cimports.sapper._core.base.bits import step_to, without_first
from cython.cimports.sapper._core.base.grid import BIT_COUNT, first_neighbour, kind_of
from cython.cimports.sapper._core.base.terms import MINED, UNCOVERED

from sapper._core.base.buffers import ints, octets, words
from sapper._core.clicks.units import Units


class Chords:
    """Starts with none `chosen`. As they come and go, `clicks` is what they take, less the 3BV."""

    def __init__(self, units: Units) -> None:
        cell: i32
        self.units = units
        self.grid = units.grid
        self.clicks = 0
        size: i32 = self.grid.size
        self.chosen = octets(size)
        self.beside = ints(size, kind="uint16")  # The directions in which a neighbour is chosen.
        self.sides = octets(size)  # The openings that a cell borders.
        self.reached = octets(size)  # By how many chords.
        # The first chord to reach a cell pays its price: 1 for a flag, or -1 for a click spared.
        self.price = ints(size, kind="int8")
        self.owed = ints(size, kind="int8")
        for cell in range(size):
            is_mine: i32 = units.field.content[cell] & (MINED | UNCOVERED) == MINED
            self.price[cell] = self.owed[cell] = is_mine - units.lone[cell]
            self.sides[cell] = units.openings_at(cell)
        # The chosen cells of each rim, laid out like the rims, and where each stands among them.
        self.members = ints(units.rims.size + 1)
        self.member_count = ints(units.openings + 1)
        self.slot = ints(size, units.sides)
        # For following links. A node is a cell, or `size` plus the number of an opening.
        self.visit = words(size + units.openings + 1)
        self.queue = ints(size + units.openings + units.rims.size + 1)
        self.cursor = ints(units.openings + 1)
        self.stamp = 0
        # A seed is a link of the first cell. For each: its group, and that group's queued nodes.
        self.group_of = [0] * 16
        self.waiting = [0] * 16

    def add_within(self, cell: i32, allowance: i32) -> i32:
        """Chooses a cell unless that would add more than so many clicks. Returns 1 if it did."""
        alone: i32 = self._own_clicks(cell) + 1
        links: i32 = BIT_COUNT[self.beside[cell]] + self.sides[cell]
        if alone - links > allowance:
            return 0
        change: i32 = alone - self._groups_beside(cell, alone - allowance)
        if change > allowance:
            return 0
        self.put(cell)
        self.clicks += change
        return 1

    def toggle(self, cell: i32) -> i32:
        if not self.chosen[cell]:
            return self.add_within(cell, 100)
        self._take(cell)
        self.clicks -= self._own_clicks(cell) + 1 - self._groups_beside(cell, 0)
        return 0

    def put(self, cell: i32) -> i32:
        """Chooses a cell, for a caller that knows the new `clicks`."""
        direction: i32
        side: i32
        self.chosen[cell] = True
        self.reached[cell] += 1
        self.owed[cell] = 0
        kind = kind_of(self.grid, cell)
        for direction in range(kind.count):
            near: i32 = cell + kind.steps[direction]
            self.beside[near] |= kind.back[direction]
            self.reached[near] += 1
            self.owed[near] = 0
        for side in range(self.sides[cell]):
            opening: i32 = self.units.opened_by[cell, side]
            slot: i32 = self.units.rim_ends.items[opening - 1] + self.member_count[opening]
            self.member_count[opening] += 1
            self.members[slot] = cell
            self.slot[cell, side] = slot
        return 0

    def _take(self, cell: i32) -> i32:
        direction: i32
        side: i32
        self.chosen[cell] = False
        self.reached[cell] -= 1
        self.owed[cell] = self.price[cell] * (self.reached[cell] == 0)
        kind = kind_of(self.grid, cell)
        for direction in range(kind.count):
            near: i32 = cell + kind.steps[direction]
            self.beside[near] ^= kind.back[direction]
            self.reached[near] -= 1
            self.owed[near] = self.price[near] * (self.reached[near] == 0)
        for side in range(self.sides[cell]):
            opening: i32 = self.units.opened_by[cell, side]
            self.member_count[opening] -= 1
            end: i32 = self.units.rim_ends.items[opening - 1] + self.member_count[opening]
            moved: i32 = self.members[end]
            self.members[self.slot[cell, side]] = moved
            moved_side: i32 = 0
            while self.units.opened_by[moved, moved_side] != opening:
                moved_side += 1
            self.slot[moved, moved_side] = self.slot[cell, side]
        return 0

    def _own_clicks(self, cell: i32) -> i32:
        """What a chord would add, leaving aside the click that starts its group."""
        clicks: i32 = 1 + self.owed[cell]
        direction: i32
        if self.grid.plain:  # The commonest step of the search, so it is worth unrolling.
            for direction in range(8):
                clicks += self.owed[cell + step_to(direction, self.grid.stride)]
            return clicks
        kind = kind_of(self.grid, cell)
        for direction in range(kind.count):
            clicks += self.owed[cell + kind.steps[direction]]
        return clicks

    def _groups_beside(self, cell: i32, least: i32) -> i32:
        """The groups that a cell would join, or any number under `least` if they are fewer.

        Spreads from all its links at once until only one group is still growing, so that the
        largest group is never walked to its end.
        """
        self.stamp += 16
        self.head = self.tail = self.seeds = 0
        self._visit_links(cell, -1)
        self.groups = self.growing = self.seeds
        while self.growing > 1 and self.groups >= least:
            node: i32 = self.queue[self.head]
            self.head += 1
            seed: i32 = self.visit[node] - self.stamp
            opening: i32 = node - self.grid.size
            if opening < 0:
                self._visit_links(node, seed)
            elif self.cursor[opening] < self.member_count[opening]:
                # One member a turn, since an opening can have thousands.
                first: i32 = self.units.rim_ends.items[opening - 1]
                self._visit(self.members[first + self.cursor[opening]], seed)
                self.cursor[opening] += 1
                self._enqueue(node, seed)
            self.waiting[self.group_of[seed]] -= 1
            self.growing -= self.waiting[self.group_of[seed]] == 0
        return self.groups

    def _visit_links(self, cell: i32, seed: i32) -> i32:
        side: i32
        directions: i32 = self.beside[cell]
        while directions:
            self._visit(first_neighbour(self.grid, cell, directions), seed)
            directions = without_first(directions)
        for side in range(self.sides[cell]):
            self._visit(self.grid.size + self.units.opened_by[cell, side], seed)
        return 0

    def _visit(self, node: i32, seed: i32) -> i32:
        """Reaches a node from a seed, or with -1 makes it a seed."""
        index: i32
        if seed < 0:
            seed = self.seeds
            self.seeds += 1
            self.group_of[seed] = seed
            self.waiting[seed] = 0
        if self.visit[node] < self.stamp:
            self.visit[node] = self.stamp + seed
            if node >= self.grid.size:
                self.cursor[node - self.grid.size] = 0
            return self._enqueue(node, seed)
        group: i32 = self.group_of[seed]
        other: i32 = self.group_of[self.visit[node] - self.stamp]
        if other != group:
            for index in range(self.seeds):
                if self.group_of[index] == other:
                    self.group_of[index] = group
            self.waiting[group] += self.waiting[other]
            self.groups -= 1
            self.growing -= 1
        return 0

    def _enqueue(self, node: i32, seed: i32) -> i32:
        self.queue[self.tail] = node
        self.tail += 1
        self.waiting[self.group_of[seed]] += 1
        return 0
