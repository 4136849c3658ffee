"""Draws one of the layouts that a count has counted, each as likely as any other."""

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.sapper._core.base.terms import CHOOSE_ROW, MINE, UNDECIDED
from cython.cimports.sapper._core.count.region_counter import CHOOSE

from sapper._core.base.buffers import ints, octets
from sapper._core.base.rng import Rng
from sapper._core.base.stack import Stack
from sapper._core.count.counter import Counter
from sapper._core.count.sweep import Sweep


class Sampler:
    """Retraces the count: the mines of the frontier, of each region, then of each box.

    Off the frontier, the mines go to the cells that come first in `order`. So the layouts drawn
    between two shuffles differ little there, and games on them can be compared closely.
    """

    def __init__(self, counter: Counter, rng: Rng) -> None:
        assert isinstance(counter.regions, Sweep)
        self.sweep = counter.regions
        self.counter = counter
        self.known = counter.known
        self.frontier = counter.frontier
        self.join = counter.join
        self.weights = counter.weights
        self.rng = rng
        self.pool = Stack()
        self.leaf_mines = Stack()
        self.layout = octets(self.known.grid.area)  # In the dealer's form.
        self.order = ints(self.known.grid.size)

    def shuffle(self) -> i32:
        cell: i32
        for cell in range(self.known.grid.size):
            other: i32 = self.rng.below(cell + 1)
            self.order[cell] = self.order[other]
            self.order[other] = cell
        return 0

    def draw(self) -> i32:
        index: i32
        used: i32 = 0
        luck: f64 = self.rng.fraction()
        for index in range(self.join.span[1]):
            inner: i32 = self.join.inner[1] + index
            share: f64 = self._share(inner, self.join.outer[1] + index, self.join.layouts)
            if share and luck >= 0:
                used = self.join.fewest[1] + index
            luck -= share
        self.leaf_mines.reserve(self.join.leaves)
        self._split(1, used)

        row: i32
        for row in range(self.known.grid.height):
            first: i32 = self.known.grid.cell(row, 0)
            for index in range(self.known.grid.width):
                state: i32 = self.known.state[first + index]
                self.layout[row * self.known.grid.width + index] = state == MINE
        index = 0
        while used < self.join.mines:
            cell: i32 = self.order[index]
            if self.known.state[cell] == UNDECIDED and not self.frontier.place[cell]:
                used += self._mine(cell)
            index += 1

        leaf: i32 = 0
        for index in range(self.counter.active.size):
            region: i32 = self.counter.active.items[index]
            if self.sweep.span[region] > 1:
                leaf += 1
                self._fill_region(region, self.leaf_mines.items[leaf])
            else:
                self._fill_region(region, self.sweep.fewest[region])
        return 0

    def _split(self, node: i32, mines: i32) -> i32:
        if node >= self.join.leaves:
            self.leaf_mines.items[node - self.join.leaves] = mines
            return 0
        left: i32 = 2 * node
        whole: i32 = self.join.inner[node] + mines - self.join.fewest[node]
        luck: f64 = self.rng.fraction()
        on_left: i32 = 0
        index: i32
        for index in range(self.join.span[left]):
            rest: i32 = mines - self.join.fewest[left] - index - self.join.fewest[left + 1]
            if luck >= 0 and 0 <= rest < self.join.span[left + 1]:
                right: i32 = self.join.inner[left + 1] + rest
                share: f64 = self._share(self.join.inner[left] + index, right, whole)
                if share:
                    on_left = self.join.fewest[left] + index
                luck -= share
        self._split(left, on_left)
        return self._split(left + 1, mines - on_left)

    def _fill_region(self, region: i32, mines: i32) -> i32:
        weight: i32 = self.sweep.layouts[region] + mines - self.sweep.fewest[region]
        step: i32 = self.frontier.first_box[region + 1]
        index: i32
        member: i32
        while step > self.frontier.first_box[region]:
            step -= 1
            box: i32 = self.frontier.order[step]
            size: i32 = self.frontier.box_size[box]
            luck: f64 = self.rng.fraction()
            chosen: i32 = 0
            for index in range(self.sweep.first_edge[step], self.sweep.first_edge[step + 1]):
                edge = cython.address(self.sweep.edges[index])
                if luck >= 0 and edge.after <= weight < edge.after + edge.span:
                    share: f64 = self.weights.ratio(edge.before + weight - edge.after, weight)
                    if share:
                        chosen = index
                    luck -= share * CHOOSE[CHOOSE_ROW * size + edge.mines]
            self.pool.size = 0
            for member in range(size):
                self.pool.push(self.frontier.box_cells[box, member])
            edge = cython.address(self.sweep.edges[chosen])
            self._scatter(edge.mines)
            weight += edge.before - edge.after
        return 0

    def _scatter(self, mines: i32) -> i32:
        """Mines that many cells of the pool."""
        for _ in range(mines):
            index: i32 = self.rng.below(self.pool.size)
            self._mine(self.pool.items[index])
            self.pool.items[index] = self.pool.pop()
        return 0

    def _mine(self, cell: i32) -> i32:
        row: i32 = self.known.grid.row(cell)
        self.layout[row * self.known.grid.width + self.known.grid.column(cell)] = 1
        return 1

    def _share(self, left: i32, right: i32, whole: i32) -> f64:
        product: i32 = self.weights.take(1)
        self.weights.add_dot(product, left, right, 1, 1)
        self.weights.size = product
        return self.weights.ratio(product, whole)
