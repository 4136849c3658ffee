"""Sums up a counted position: how safe the next moves are, and how much they promise."""

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.libc.math import fabs
from cython.cimports.sapper._core.base.bits import without_first
from cython.cimports.sapper._core.base.grid import FIRST_BIT, first_neighbour, kind_of

from sapper._core.search.coming_fifty_fifties import ComingFiftyFifties


class PositionSummary:
    """Reads the counter's last count, of the position or of a variation."""

    def __init__(self, patterns: ComingFiftyFifties) -> None:
        self.patterns = patterns
        self.counter = patterns.counter
        self.known = patterns.known
        self.frontier = patterns.frontier
        self.safety = [0.0, 0.0]

    def survey(self, cell: i32, chance: f64) -> i32:
        """Estimates what a cell with this chance of a mine would show.

        Of its `uncertain` neighbours, `unseen` lie off the frontier. `quiet` is the chance that
        those are all safe, `blank` that all are, and `spread` the variance of its number. It looks
        `dead` if it sees only whole boxes, whose mines add up to a whole number. With several
        `boxes_seen` that can be chance.
        """
        boxes = cython.declare("int[17]")
        seen = cython.declare("int[17]")
        count: i32 = 0
        expected: f64 = chance
        missing: i32 = 0
        own: i32 = self.frontier.place[cell]
        if own and chance > 0:
            boxes[0], seen[0], count = own, 1, 1
            missing = self.frontier.box_size[own - 1] - 1
        self.unseen = self.uncertain = 0
        self.blank = self.quiet = 1.0
        self.spread = 0.0
        around: i32 = self.known.around[cell]
        steps: cython.p_int = kind_of(self.known.grid, cell).steps
        while around:
            place: i32 = self.frontier.place[cell + steps[FIRST_BIT[around]]]
            around = without_first(around)
            risk: f64 = self.frontier.chance[place - 1] if place else self.counter.outside_chance
            if risk == 0 or risk == 1:
                continue
            self.uncertain += 1
            self.spread += risk * (1 - risk)
            expected += risk
            if not place:
                self.unseen += 1
                self.quiet *= 1 - risk
                continue
            size: i32 = self.frontier.box_size[place - 1]
            index: i32 = 0
            while index < count and boxes[index] != place:
                index += 1
            if index == count:
                boxes[index], seen[index] = place, 0
                missing += size
                count += 1
            self.blank *= max(0.0, 1 - risk * size / (size - seen[index]))
            seen[index] += 1
            missing -= 1
        self.blank *= self.quiet
        self.boxes_seen = count
        whole: cython.bint = fabs(expected - cython.cast(i32, expected + 0.5)) < 1e-9
        self.dead = self.uncertain == 0 or (whole and not missing and not self.unseen)
        return 0

    def rank(self) -> i32:
        """Finds the `safety` of the two safest living cells."""
        index: i32
        box: i32
        member: i32
        self.safety[0] = self.safety[1] = 0.0
        for _ in range(min(self.counter.outside, 2)):
            self._rank(1 - self.counter.outside_chance)
        for index in range(self.counter.active.size):
            region: i32 = self.counter.active.items[index]
            for box in range(self.frontier.first_box[region], self.frontier.first_box[region + 1]):
                chance: f64 = self.frontier.chance[box]
                for member in range(self.frontier.box_size[box]):
                    if 1 - chance <= self.safety[1]:
                        break
                    if self._lives(self.frontier.box_cells[box, member], chance):
                        self._rank(1 - chance)
        return 0

    def _lives(self, cell: i32, chance: f64) -> bool:
        """Most cells see one off the frontier, which spares the survey."""
        around: i32 = self.known.around[cell] if 0 < self.counter.outside_chance < 1 else 0
        while around:
            if not self.frontier.place[first_neighbour(self.known.grid, cell, around)]:
                return True
            around = without_first(around)
        self.survey(cell, chance)
        return not self.dead

    def _rank(self, safety: f64) -> i32:
        self.safety[1] = max(self.safety[1], min(self.safety[0], safety))
        self.safety[0] = max(self.safety[0], safety)
        return 0
