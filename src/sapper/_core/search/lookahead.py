"""Chooses a guess by looking at every number that each likely cell can show."""

import cython
from cython import double as f64
from cython import int as i32
from cython import longlong as i64
from cython.cimports.libc.math import exp
from cython.cimports.libc.string import memset
from cython.cimports.sapper._core.base.grid import BIT_COUNT, count_in, kind_of, step_in
from cython.cimports.sapper._core.base.terms import (
    COUNTED,
    IMPOSSIBLE,
    LOOKAHEAD_BUDGET,
    UNDECIDED,
)
from cython.cimports.sapper._core.search.lookahead import LONG_LIST

from sapper._core.base.buffers import floats, ints, octets
from sapper._core.count.counter import Counter
from sapper._core.game.records import Rival, WeighedGuess
from sapper._core.search.coming_fifty_fifties import ComingFiftyFifties
from sapper._core.search.position_summary import PositionSummary
from sapper._core.search.settings import SearchSettings

_REPORTED_RIVALS = 9


class Lookahead:
    """Holds up to `width` candidates, the most promising first.

    A candidate's `score` is the sum, over its numbers, of the number's chance times the safety of
    the move after it, with bonuses in the manner of David Hill's solver. `progress` is the chance
    of a safe move next, and `stakes` the chance that the cell lies in a coming 50/50.
    """

    def __init__(self, counter: Counter, settings: SearchSettings) -> None:
        self.counter = counter
        self.known = counter.known
        self.frontier = counter.frontier
        self.patterns = ComingFiftyFifties(counter)
        self.summary = PositionSummary(self.patterns)
        self.width = settings.candidates
        self.margin = settings.margin
        self.use_dead = settings.dead_cells
        self.use_patterns = settings.coming_fifty_fifties
        self.use_outside = settings.off_frontier
        self.leeway = 1.0  # A candidate is dropped once it cannot reach this share of the best.
        self.thorough = False  # Unless its score is wanted for a report.
        self.top_rating = 1.0  # The most that a number is taken to bring.
        self.rare = 0.002  # The last numbers are not counted if their share is less.
        self.near_frontier = octets(self.known.grid.size)
        self.count = 0
        room = max(self.width, LONG_LIST) + 1
        self.cells = ints(room)
        self.safeties = floats(room)
        self.promise = floats(room)
        self.scores = floats(room)
        self.progress = floats(room)
        self.stakes = floats(room)

    def shortlist(self) -> i32:
        """Picks the candidates of a freshly counted position by a quick estimate."""
        cell: i32
        typical: i32 = 0
        self.patterns.collect()
        self.patterns.estimate()
        if self.known.grid.plain:
            self._mark_near_frontier(True)
        else:
            self._mark_near_frontier(False)
        self.count = 0
        states: cython.p_uchar = cython.address(self.known.state[0])
        arounds: cython.p_ushort = cython.address(self.known.around[0])
        near: cython.p_uchar = cython.address(self.near_frontier[0])
        few: i32 = self.known.grid.most_neighbours // 2
        least_around: i32 = 65536
        for cell in range(self.known.grid.size):
            if states[cell] != UNDECIDED:
                continue
            if near[cell] or BIT_COUNT[arounds[cell]] <= few:
                self._offer(cell)
            elif arounds[cell] < least_around:  # One cell stands for all the others.
                typical, least_around = cell, arounds[cell]
        if typical:
            self._offer(typical)
        while self.count > 1 and self.promise[self.count - 1] < self.margin * self.promise[0]:
            self.count -= 1
        return 0

    def _mark_near_frontier(self, plain: bool) -> i32:
        """Marks the frontier's cells, and their neighbours if cells off it are looked at."""
        near: cython.p_uchar = cython.address(self.near_frontier[0])
        stride: i32 = self.known.grid.stride
        box: i32
        member: i32
        direction: i32
        memset(near, 0, self.known.grid.size)
        for box in range(self.frontier.box_count):
            for member in range(self.frontier.box_size[box]):
                cell: i32 = self.frontier.box_cells[box, member]
                near[cell] = True
                if self.use_outside:
                    kind = kind_of(self.known.grid, cell)
                    for direction in range(count_in(kind, plain)):
                        near[cell + step_in(kind, direction, stride, plain)] = True
        return 0

    def _offer(self, cell: i32) -> i32:
        """Considers a cell, unless the best prospects could not bring it onto the list."""
        utmost: f64 = 1.161 * (1 - self.counter.chance(cell) + self.patterns.stakes[cell] / 2)
        if self.count and utmost < self.margin * self.promise[0]:
            return 0
        if self.count == self.width and utmost < self.promise[self.count - 1]:
            return 0
        return self.consider(cell, self._promise(cell))

    def _promise(self, cell: i32) -> f64:
        chance: f64 = self.counter.chance(cell)
        self.summary.survey(cell, chance)
        if self.summary.dead and self.use_dead:
            return (1 - chance) / 1000
        at_stake: f64 = self.patterns.stakes[cell] if self.use_patterns else 0
        prospects: f64 = 1 + 0.08 * self.summary.quiet + 0.08 * self.summary.blank
        return min(1 - chance + at_stake / 2, 1.0) * prospects

    def consider(self, cell: i32, promise: f64) -> i32:
        index: i32 = self.count
        while index and self.promise[index - 1] < promise - 1e-12:
            self.cells[index] = self.cells[index - 1]
            self.promise[index] = self.promise[index - 1]
            self.safeties[index] = self.safeties[index - 1]
            index -= 1
        self.cells[index] = cell
        self.promise[index] = promise
        self.safeties[index] = 1 - self.counter.chance(cell)
        self.stakes[self.count] = 0
        self.count = min(self.count + 1, self.width)
        return 0

    def weigh_patterns(self) -> i32:
        """Sets the `stakes`. Returns a candidate that is a mine only in a 50/50, or -1.

        Nothing is lost by opening such a cell at once.
        """
        pattern: i32
        index: i32
        spent: i64 = self.known.meter.spent
        for pattern in range(self.patterns.count if self.use_patterns else 0):
            if self.known.meter.spent - spent > LOOKAHEAD_BUDGET // 4:
                break
            chance: f64 = -1
            for index in range(self.count if self.patterns.estimates[pattern] > 0.002 else 0):
                if self.patterns.holds(pattern, self.cells[index]):
                    if chance < 0:
                        chance = self.patterns.exact(pattern)
                    self.stakes[index] += chance
                    if chance / 2 > (1 - self.safeties[index]) * (1 - 1e-9):
                        return index
        return -1

    def choose(self) -> i32:
        """Scores the candidates, as many as the budget allows, and returns the best."""
        spent: i64 = self.known.meter.spent
        best: i32 = 0
        index: i32
        for index in range(self.count):
            if self.known.meter.spent - spent > LOOKAHEAD_BUDGET:
                self.count = index
                break
            hurried: cython.bint = index > 0 and not self.thorough
            self.weigh(index, self.leeway * self.scores[best] if hurried else 0)
            if self.scores[index] > self.scores[best] * (1 + 1e-9):
                best = index
        return best

    def weigh(self, candidate: i32, to_beat: f64) -> i32:
        cell: i32 = self.cells[candidate]
        left: f64 = self.safeties[candidate]
        bonus: f64 = 1 + 0.35 * self.stake(candidate)
        score: f64 = 0
        numbers: i32 = 0
        number: i32
        self.progress[candidate] = 0
        self.known.suppose_open(cell)
        for number in range(BIT_COUNT[self.known.around[cell]] + 1):
            if left < 1e-9:
                break
            utmost: f64 = score + left * self.top_rating
            if utmost * bonus * (1 + 0.02 * (self.progress[candidate] + left)) < to_beat:
                score = utmost
                break
            if number == 0:
                self.vary()
            if self.counter.count_variation() == COUNTED:
                share: f64 = self.counter.variation_share()
                numbers += 1
                if left - share < self.rare and numbers > 1:
                    share = left  # The rare numbers beyond are taken to be like this one.
                left -= share
                score += share * self.rate(candidate, share)
            self.known.suppose_next(cell)
        self.known.retract()
        self.counter.restore()
        if self.use_dead and numbers == 1 and left < 1e-9:
            score /= 1000
        self.scores[candidate] = score * bonus * (1 + 0.02 * self.progress[candidate])
        return 0

    def vary(self) -> i32:
        """Gets ready to count the numbers of a candidate that is supposed open."""
        return self.counter.vary()

    def stake(self, candidate: i32) -> f64:
        """The candidate's stakes, among the layouts in which it is safe."""
        safety: f64 = self.safeties[candidate]
        return min(self.stakes[candidate], 2 * (1 - safety)) / safety

    def rate(self, candidate: i32, share: f64) -> f64:
        """Rates the variation just counted, which has this `share` of the layouts."""
        self.summary.rank()
        first: f64 = self.summary.safety[0]
        self.progress[candidate] += share * (first == 1)
        if first == 0:  # Nothing lives, so one of the layouts left will be won.
            luck: f64 = exp(-self.counter.log_layouts())
            return luck
        return 0.8 * first + 0.2 * (self.summary.safety[1] or first)

    def ranking(self) -> list[int]:
        """The candidates, the best first."""
        return [index for _, index in sorted([(-self.scores[i], i) for i in range(self.count)])]

    def grounds(self, cell: i32) -> WeighedGuess:
        """The record of the candidate that `choose` has just picked."""
        chosen: i32 = 0
        while self.cells[chosen] != cell:
            chosen += 1
        rivals = [
            Rival(self.known.grid.locate(self.cells[index]), 1 - self.safeties[index])
            for index in self.ranking()
            if index != chosen
        ]
        progress: f64 = self.progress[chosen] / self.safeties[chosen]
        return WeighedGuess(self.stakes[chosen], progress, tuple(rivals[:_REPORTED_RIVALS]))

    def dead_cells(self) -> list[int]:
        """The undecided cells that can show only one number, as far as the budget reaches."""
        spent: i64 = self.known.meter.spent
        roomy: cython.bint = self.counter.outside > self.known.grid.most_neighbours + 1
        suspects = []
        cell: i32
        for cell in range(self.known.grid.size):
            if self.known.state[cell] != UNDECIDED:
                continue
            # A mine can move between a neighbour off the frontier and a cell further away.
            self.summary.survey(cell, self.counter.chance(cell))
            if not (roomy and self.summary.unseen):
                suspects.append(cell)
        return [
            cell
            for cell in suspects
            if self.known.meter.spent - spent < LOOKAHEAD_BUDGET and self._is_dead(cell)
        ]

    def _is_dead(self, cell: i32) -> bool:
        possible: i32 = 0
        self.known.suppose_open(cell)
        self.counter.vary()
        for _ in range(BIT_COUNT[self.known.around[cell]] + 1):
            if possible < 2:
                possible += self.counter.count_variation() != IMPOSSIBLE
            self.known.suppose_next(cell)
        self.known.retract()
        self.counter.restore()
        return possible == 1
