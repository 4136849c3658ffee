"""The `tank` method, after Bai Li: backtracking through the layouts of one region."""

import cython
from cython import double as f64
from cython import int as i32
from cython import longlong as i64
from cython.cimports.sapper._core.base.terms import CHOOSE_ROW, COUNTED, IMPOSSIBLE, TOO_HARD
from cython.cimports.sapper._core.count.region_counter import CHOOSE

from sapper._core.base.buffers import floats, grown, ints
from sapper._core.count.region_counter import RegionCounter
from sapper._core.count.weights import Weights
from sapper._core.deduce.frontier import Frontier


class Tank(RegionCounter):
    """`begin` and `advance` walk through the fillings of some regions: the mines in each box.

    At a filling, `filled[step]` is the mines in that step's box and `mines` their sum.
    After a region's `layouts` come two runs for each box, its mines and its safe cells, each
    `record` weights further on.
    """

    def __init__(self, frontier: Frontier, weights: Weights) -> None:
        RegionCounter.__init__(self, frontier, weights)
        self.filled = ints(64)
        self.most = ints(64)
        self.ways = floats(64)  # Of placing the mines of the steps before.
        self.clue_need = ints(64)

    def begin(self, first_region: i32, end_region: i32) -> i32:
        room: i32 = max(self.frontier.box_count + 1, self.frontier.clue_count)
        if room > self.filled.shape[0]:
            with cython.gil:
                self.filled = grown(self.filled, room)
                self.most = grown(self.most, room)
                self.ways = grown(self.ways, room)
                self.clue_need = grown(self.clue_need, room)
        clue: i32
        end: i32 = self.frontier.first_clue[end_region]
        for clue in range(self.frontier.first_clue[first_region], end):
            self.clue_need[clue] = self.known.need[self.frontier.clue_cell[clue]]
        self.first_step = self.step = self.frontier.first_box[first_region]
        self.end_step = self.frontier.first_box[end_region]
        self.ways[self.step] = 1
        self.mines = 0
        self.work = 0
        return 0

    def advance(self, budget: i64) -> bool:
        """Moves to the next filling. False when there is none, or `work` has passed the budget."""
        forward: cython.bint = self.step < self.end_step
        link: i32
        while self.work <= budget:
            self.work += 4
            if forward:
                if self.step == self.end_step:
                    return True
                box: i32 = self.frontier.order[self.step]
                least: i32 = 0
                most: i32 = self.frontier.box_size[box]
                for link in range(self.frontier.box_clue_count[box]):
                    need: i32 = self.clue_need[self.frontier.box_clues[box, link]]
                    least = max(least, need - self.frontier.box_room[box, link])
                    most = min(most, need)
                forward = least <= most
                if forward:
                    self.most[self.step] = most
                    self.filled[self.step] = 0
                    self._fill(self.step, least)
                    self.step += 1
            elif self.step == self.first_step:
                return False
            elif self.filled[self.step - 1] < self.most[self.step - 1]:
                self._fill(self.step - 1, 1)
                forward = True
            else:
                self.step -= 1
                self._fill(self.step, -self.filled[self.step])
        return False

    def _fill(self, step: i32, more: i32) -> i32:
        box: i32 = self.frontier.order[step]
        link: i32
        for link in range(self.frontier.box_clue_count[box]):
            self.clue_need[self.frontier.box_clues[box, link]] -= more
        self.filled[step] += more
        self.mines += more
        ways: f64 = CHOOSE[CHOOSE_ROW * self.frontier.box_size[box] + self.filled[step]]
        self.ways[step + 1] = self.ways[step] * ways
        return 0

    def count(self, region: i32, by_mines: bool, budget: i64) -> i32:
        cells: i32 = self.frontier.region_cells[region]
        if cells > 1000:  # Its ways could pass what a double holds.
            return TOO_HARD
        self.prepare(region)
        self.begin(region, region + 1)
        boxes: i32 = self.end_step - self.first_step
        length: i32 = cells + 1 if by_mines else 1
        layouts: i32 = self.weights.take(length * (1 + 2 * boxes))
        fewest: i32 = length
        most: i32 = -1
        step: i32
        while self.advance(budget):
            mines: i32 = self.mines if by_mines else 0
            ways: f64 = self.ways[self.end_step]
            fewest = min(fewest, mines)
            most = max(most, mines)
            entry: i32 = layouts + mines
            self.weights.add(entry, ways)
            for step in range(self.first_step, self.end_step):
                size: i32 = self.frontier.box_size[self.frontier.order[step]]
                self.weights.add(entry + length, ways * self.filled[step])
                self.weights.add(entry + 2 * length, ways * (size - self.filled[step]))
                entry += 2 * length
            self.work += boxes
        self.known.meter.spend(self.work)
        if self.work > budget:
            return TOO_HARD
        self.fewest[region] = fewest
        self.span[region] = most - fewest + 1
        self.layouts[region] = layouts + fewest
        self.record[region] = length
        return IMPOSSIBLE if most < 0 else COUNTED

    def share(self, region: i32, outer: i32) -> i32:
        length: i32 = self.record[region]
        entry: i32 = self.layouts[region]
        step: i32
        for step in range(self.frontier.first_box[region], self.frontier.first_box[region + 1]):
            sums: i32 = self.weights.take(2)
            self.weights.add_dot(sums, entry + length, outer, self.span[region], 1)
            self.weights.add_dot(sums + 1, entry + 2 * length, outer, self.span[region], 1)
            self.frontier.chance[self.frontier.order[step]] = self.weights.chance(sums, sums + 1)
            self.weights.size = sums
            entry += 2 * length
        return 0
