"""Sums up a counted position: how safe the next moves are, and how much they promise."""

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.libc.math import fabs, floor, sqrt
from cython.cimports.sapper._core.base.bits import without_first
from cython.cimports.sapper._core.base.grid import BIT_COUNT, FIRST_BIT
from cython.cimports.sapper._core.base.terms import OUTSIDE, UNDECIDED
from cython.cimports.sapper._core.search.features import (
    BEST_BLANK,
    BEST_QUIET,
    BEST_STAKE,
    BEST_UNCERTAIN,
    BEST_UNSEEN,
    CLOSED_RISK,
    DEAD_RISK,
    DENSITY,
    EDGE_EXITS,
    EXITS,
    FEATURES,
    FRONTIER,
    GREATEST_PATTERN,
    GUESS_BLANK,
    GUESS_MIXED,
    GUESS_QUIET,
    GUESS_STAKED,
    GUESS_SUM,
    HEMMED_IN,
    INPUTS,
    LAYOUTS,
    LINKS,
    MINES,
    OPEN_RISK,
    OUTSIDE_CELLS,
    PAIR_RISK,
    REGIONS,
    SAFE_ANY,
    SAFE_BLANK,
    SAFE_CELLS,
    SAFE_CLOSED,
    SAFE_DECISIVE,
    SAFE_MOST_BLANK,
    SAFE_QUIET,
    SAFE_REACH,
    SAFE_SEVERAL,
    SAFE_SPREAD,
    SAFE_UNSEEN,
    SAFETY,
    SQUARE_RISK,
    UNCERTAIN,
    UNCERTAIN_ROOT,
    VARIANCE,
)

from sapper._core.base.buffers import floats
from sapper._core.base.stack import Stack
from sapper._core.search.coming_fifty_fifties import ComingFiftyFifties


class PositionSummary:
    """`rank` finds what the hand-set score needs, and `describe` the learned value's features.

    Both read the counter's last count, of the position or of a variation. `collect` comes first,
    once for a position and all its variations.
    """

    def __init__(self, patterns: ComingFiftyFifties) -> None:
        self.patterns = patterns
        self.counter = patterns.counter
        self.known = patterns.known
        self.frontier = patterns.frontier
        self.hemmed_in = Stack()  # Cells off the frontier with few covered neighbours.
        self.features = floats(INPUTS, kind="float32")
        self.safety = [0.0, 0.0, 0.0]
        self.next_cells = [0, 0]
        self.next_promise = [0.0, 0.0]

    def collect(self) -> i32:
        cell: i32
        self.patterns.collect()
        self.hemmed_in.size = 0
        for cell in range(self.known.grid.size):
            off_frontier: cython.bint = not self.frontier.place[cell]
            few: cython.bint = BIT_COUNT[self.known.around[cell]] <= 4
            if self.known.state[cell] == UNDECIDED and few and off_frontier:
                self.hemmed_in.push(cell)
        return 0

    def _on_edge(self, cell: i32) -> bool:
        """Whether the cell lies on the board's edge."""
        before: i32 = self.known.state[cell + self.known.grid.steps[0]]
        return before == OUTSIDE or self.known.state[cell + self.known.grid.steps[7]] == OUTSIDE

    def survey(self, cell: i32, chance: f64) -> i32:
        """Estimates what a cell with this chance of a mine would show.

        Of its `uncertain` neighbours, `unseen` lie off the frontier. `quiet` is the chance that
        those are all safe, `blank` that all are, and `spread` the variance of its number. It looks
        `dead` if it sees only whole boxes, whose mines add up to a whole number.
        """
        boxes = cython.declare("int[9]")
        seen = cython.declare("int[9]")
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
        while around:
            place: i32 = self.frontier.place[cell + self.known.grid.steps[FIRST_BIT[around]]]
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
        whole: cython.bint = fabs(expected - floor(expected + 0.5)) < 1e-9
        self.dead = self.uncertain == 0 or (whole and not missing and not self.unseen)
        return 0

    def rank(self) -> i32:
        """Finds the living `safe_cells`, and the best `safety` among living cells: the top two."""
        index: i32
        box: i32
        member: i32
        self.safety[0] = self.safety[1] = self.safety[2] = 0.0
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
            if not self.frontier.place[cell + self.known.grid.steps[FIRST_BIT[around]]]:
                return True
            around = without_first(around)
        self.survey(cell, chance)
        return not self.dead

    def _rank(self, safety: f64) -> i32:
        self.safety[2] = max(self.safety[2], min(self.safety[1], safety))
        self.safety[1] = max(self.safety[1], min(self.safety[0], safety))
        self.safety[0] = max(self.safety[0], safety)
        return 0

    def describe(self) -> i32:
        """Fills `features`, which `features.pxd` explains."""
        index: i32
        self._clear()
        self.patterns.estimate()
        density: f64 = self.counter.outside_chance
        outside: i32 = self.counter.outside if 0 < density < 1 else 0
        self.expected_mines = outside * density
        for index in range(self.counter.active.size):
            self._describe_region(self.counter.active.items[index])
        self._describe_outside(outside, density)
        self._scale_features()
        self._describe_totals(outside, density)
        return self.known.meter.spend(16 * self.frontier_cells + 4 * self.patterns.count)

    def _clear(self) -> i32:
        index: i32
        for index in range(FEATURES):
            self.features[index] = 0
        self.safety[0] = self.safety[1] = self.safety[2] = 0.0
        self.safe_cells = self.frontier_cells = self.next_cells[0] = self.next_cells[1] = 0
        self.next_promise[0] = self.next_promise[1] = 0.0
        return 0

    def _describe_region(self, region: i32) -> i32:
        box: i32
        before: i32 = self.frontier_cells
        self.region_sees_out = False
        self.region_risk = 1.0
        for box in range(self.frontier.first_box[region], self.frontier.first_box[region + 1]):
            if self.frontier.chance[box] != 1:
                self._describe_box(box)
        if self.frontier_cells > before:
            self.features[REGIONS] += 1
            self.features[OPEN_RISK if self.region_sees_out else CLOSED_RISK] += self.region_risk
        return 0

    def _describe_box(self, box: i32) -> i32:
        member: i32
        chance: f64 = self.frontier.chance[box]
        size: i32 = self.frontier.box_size[box]
        if chance > 0:
            self.frontier_cells += size
            self.expected_mines += size * chance
            self.features[VARIANCE] += size * chance * (1 - chance)
            self.features[LINKS] += size == 2 and fabs(chance - 0.5) < 1e-9
        best: f64 = 0
        for member in range(size):
            cell: i32 = self.frontier.box_cells[box, member]
            self.survey(cell, chance)
            if self.unseen:
                self.region_sees_out = True
                self.features[EXITS] += 1 - chance
                self.features[EDGE_EXITS] += (1 - chance) * self._on_edge(cell)
            if chance > 0 or not self.dead:
                self.region_risk = min(self.region_risk, chance)
            if self.dead:
                self.features[DEAD_RISK] += chance * (1 - chance)
            elif chance == 0:
                self._describe_safe(cell)
            else:
                best = 1 - chance
                self._describe_guess(cell, best)
        return self._rank(best)

    def _describe_outside(self, outside: i32, density: f64) -> i32:
        """Adds the cells off the frontier, of which `outside` are uncertain."""
        index: i32
        for index in range(self.hemmed_in.size if density < 1 else 0):
            cell: i32 = self.hemmed_in.items[index]
            if self.known.state[cell] == UNDECIDED and not self.frontier.place[cell]:
                self.survey(cell, density)
                self.features[HEMMED_IN] += 1
                if density == 0 and not self.dead:
                    self._describe_safe(cell)
                elif not self.dead:
                    self._describe_guess(cell, 1 - density)
        if outside:
            self._rank(1 - density)
        elif self.counter.outside and density == 0:
            self.safe_cells += 1
        return 0

    def _scale_features(self) -> i32:
        """Keeps the network's inputs in a narrow range: a floor on safeties, and roots of sums."""
        index: i32
        for index in range(3):
            self.features[SAFETY + index] = max(self.safety[index], 0.4)
        for index in range(GUESS_BLANK, GUESS_MIXED + 1):
            self.features[index] = max(self.features[index], 0.4)
        for index in range(SAFE_UNSEEN, GUESS_SUM + 1):
            self.features[index] = sqrt(self.features[index])
        return 0

    def _describe_totals(self, outside: i32, density: f64) -> i32:
        cells: i32 = self.frontier_cells
        mines: f64 = self.expected_mines
        self.features[SAFE_ANY] = self.safe_cells > 0
        self.features[SAFE_SEVERAL] = self.safe_cells > 1
        self.features[SAFE_CELLS] = sqrt(self.safe_cells)
        self.features[UNCERTAIN] = cells + outside
        self.features[UNCERTAIN_ROOT] = sqrt(sqrt(cells + outside))
        self.features[OUTSIDE_CELLS] = sqrt(sqrt(outside))
        self.features[FRONTIER] = sqrt(cells)
        self.features[MINES] = sqrt(mines)
        self.features[DENSITY] = density if outside else mines / max(cells, 1)
        self.features[LAYOUTS] = sqrt(max(self.counter.log_layouts(), 0.0))
        self.features[PAIR_RISK] = self.patterns.risk[0]
        self.features[SQUARE_RISK] = self.patterns.risk[1]
        self.features[GREATEST_PATTERN] = self.patterns.greatest
        return 0

    def _suggest(self, cell: i32, promise: f64) -> i32:
        """Keeps the two most promising `next_cells`, and only one of equals."""
        if promise > self.next_promise[0] + 1e-9:
            self.next_cells[1], self.next_promise[1] = self.next_cells[0], self.next_promise[0]
            self.next_cells[0], self.next_promise[0] = cell, promise
        elif self.next_promise[1] + 1e-9 < promise < self.next_promise[0] - 1e-9:
            self.next_cells[1], self.next_promise[1] = cell, promise
        return 0

    def _describe_safe(self, cell: i32) -> i32:
        """Adds the safe cell just surveyed."""
        self._suggest(cell, 2 + self.quiet + self.blank)
        self.safe_cells += 1
        self.features[SAFE_BLANK] += (1 - self.features[SAFE_BLANK]) * self.blank
        self.features[SAFE_MOST_BLANK] = max(self.features[SAFE_MOST_BLANK], self.blank)
        if self.unseen:
            self.features[SAFE_QUIET] += (1 - self.features[SAFE_QUIET]) * self.quiet
        self.features[SAFE_UNSEEN] += self.unseen
        self.features[SAFE_SPREAD] += self.spread
        self.features[SAFE_REACH] += self.blank * self.unseen
        self.features[SAFE_CLOSED] += self.unseen == 0
        self.features[SAFE_DECISIVE] += self.uncertain == 1
        return 0

    def _describe_guess(self, cell: i32, safety: f64) -> i32:
        """Adds the uncertain cell just surveyed."""
        mixed: f64 = safety * (0.84 + 0.08 * self.quiet + 0.08 * self.blank)
        stake: f64 = min(self.patterns.stakes[cell], 2 * (1 - safety))
        staked: f64 = mixed * (1 + 0.35 * stake / safety)
        self.features[GUESS_MIXED] = max(self.features[GUESS_MIXED], mixed)
        self._suggest(cell, staked)
        if staked > self.features[GUESS_STAKED]:
            self.features[GUESS_STAKED] = staked
            self.features[BEST_STAKE] = stake
            self.features[BEST_BLANK] = self.blank
            self.features[BEST_QUIET] = self.quiet
            self.features[BEST_UNSEEN] = self.unseen
            self.features[BEST_UNCERTAIN] = self.uncertain
        blank: f64 = safety * (0.75 + 0.25 * self.blank)
        quiet: f64 = safety * (0.85 + 0.15 * self.quiet)
        self.features[GUESS_BLANK] = max(self.features[GUESS_BLANK], blank)
        self.features[GUESS_QUIET] = max(self.features[GUESS_QUIET], quiet)
        self.features[GUESS_SUM] += max(0.0, safety - 0.7) * (self.quiet + self.blank)
        return 0
