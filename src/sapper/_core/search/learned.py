"""The look-ahead of `best`: the hand-set score, corrected by two networks.

One is the value of a position: its chance of being won. Its errors are larger than the gaps between
good guesses, so it does not choose. It feeds the other, the correction, which was taught those very
gaps: how rival guesses fared when played out on the same layouts. The correction also sees what
becomes of the value after the likeliest next moves.
"""

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.libc.math import exp, log
from cython.cimports.sapper._core.base.grid import BIT_COUNT
from cython.cimports.sapper._core.base.terms import COUNTED, LOOKAHEAD_BUDGET, OPEN
from cython.cimports.sapper._core.search.features import (
    CELL_BLANK,
    CELL_ON_FRONTIER,
    CELL_QUIET,
    CELL_SAFETY,
    CELL_STAKE,
    CELL_UNCERTAIN,
    CELL_UNSEEN,
    DEEPER_GAIN,
    FEATURES,
    HAND_RATING,
    INPUTS,
    NEXT_MOVES,
    VALUE_GAINED,
)

from sapper._core.base.buffers import floats, ints, octets
from sapper._core.count.counter import Counter
from sapper._core.search.lookahead import Lookahead
from sapper._core.search.network import Network
from sapper._core.search.settings import SearchSettings


class LearnedLookahead(Lookahead):
    """Only the `rivals`, the few candidates with nearly the best hand-set score, are corrected."""

    def __init__(self, counter: Counter, settings: SearchSettings) -> None:
        Lookahead.__init__(self, counter, settings)
        # Training has neither network at first, and then only the value.
        weights = settings.weights or {}
        if "value" in weights:
            self.value = Network(weights["value"], FEATURES)
        if "correction" in weights:
            self.correction = Network(weights["correction"], INPUTS)
        self.leeway = settings.leeway
        self.most_rivals = settings.rivals
        self.value_before = 0.0
        self.deadline = 0
        self.traits = floats(self.width, INPUTS, kind="float32")
        # A candidate's outcomes are rows 9 * candidate + number.
        self.inputs = floats(9 * self.width, INPUTS, kind="float32")
        self.shares = floats(9 * self.width)
        self.next_cells = ints(9 * self.width, NEXT_MOVES)
        self.rivals = octets(self.width)

    def shortlist(self) -> i32:
        index: i32
        Lookahead.shortlist(self)
        for index in range(self.count):
            self.summary.survey(self.cells[index], 1 - self.safeties[index])
            self.traits[index, CELL_SAFETY] = log(self.safeties[index])
            self.traits[index, CELL_UNSEEN] = self.summary.unseen
            self.traits[index, CELL_UNCERTAIN] = self.summary.uncertain
            self.traits[index, CELL_BLANK] = self.summary.blank
            self.traits[index, CELL_QUIET] = self.summary.quiet
            self.traits[index, CELL_ON_FRONTIER] = self.frontier.place[self.cells[index]] != 0
        for index in range(9 * self.count):
            self.shares[index] = 0
        self.summary.describe()
        self.value_before = self._value(cython.address(self.summary.features[0]))
        return 0

    def choose(self) -> i32:
        self.deadline = self.known.meter.spent + LOOKAHEAD_BUDGET
        best: i32 = Lookahead.choose(self)
        index: i32
        other: i32
        contested: i32 = 0
        for index in range(self.count):
            ahead: i32 = 0
            for other in range(self.count):
                ahead += self.scores[other] > self.scores[index]
            close: cython.bint = self.scores[index] > self.leeway * self.scores[best]
            self.rivals[index] = close and ahead < self.most_rivals
            contested += self.rivals[index]
        for index in range(self.count):
            if not self.rivals[index]:
                self.scores[index] /= 2
            elif contested > 1:
                self.scores[index] *= exp(self._correct(index))
        best = 0
        for index in range(self.count):
            if self.scores[index] > self.scores[best] * (1 + 1e-9):
                best = index
        return best

    def rate(self, candidate: i32, share: f64) -> f64:
        rating: f64 = Lookahead.rate(self, candidate, share)
        outcome: i32 = 9 * candidate + self.known.state[self.cells[candidate]] - OPEN
        index: i32
        self.summary.describe()
        for index in range(FEATURES):
            self.inputs[outcome, index] = self.summary.features[index]
        for index in range(FEATURES, INPUTS):
            self.inputs[outcome, index] = self.traits[candidate, index]
        self.inputs[outcome, CELL_STAKE] = self.stake(candidate)
        self.inputs[outcome, HAND_RATING] = log(max(rating, 0.3))
        self.shares[outcome] = share
        # A safe cell needs no rival, and several safe cells speak for themselves.
        tried: i32 = NEXT_MOVES if self.summary.safe_cells == 0 else self.summary.safe_cells <= 2
        for index in range(NEXT_MOVES):
            worthwhile: cython.bint = index < tried and share > 0.04
            self.next_cells[outcome, index] = self.summary.next_cells[index] if worthwhile else 0
        return rating

    def _correct(self, candidate: i32) -> f64:
        """The logarithm of the factor by which a rival's score is off."""
        total: f64 = 0
        outcome: i32
        index: i32
        for outcome in range(9 * candidate, 9 * candidate + 9):
            if not self.shares[outcome] or self.value is None:
                continue
            value: f64 = self._value(cython.address(self.inputs[outcome, 0]))
            deeper: f64 = 0
            for index in range(NEXT_MOVES):
                if self.next_cells[outcome, index] and self.known.meter.spent < self.deadline:
                    deeper = max(
                        deeper, self._value_after(outcome, self.next_cells[outcome, index])
                    )
            self.inputs[outcome, VALUE_GAINED] = log(value / self.value_before)
            self.inputs[outcome, DEEPER_GAIN] = log(deeper / value) if deeper else 0
            if self.correction is not None:
                inputs: cython.p_float = cython.address(self.inputs[outcome, 0])
                total += self.shares[outcome] * self.correction.output(inputs)
        return total / self.safeties[candidate]

    def _value_after(self, outcome: i32, cell: i32) -> f64:
        """The value of opening a second cell after an outcome."""
        self.known.suppose(self.cells[outcome // 9], OPEN + outcome % 9)
        self.known.suppose_open(cell)
        self.counter.vary()
        total: f64 = 0
        last: f64 = 0
        for _ in range(BIT_COUNT[self.known.around[cell]] + 1):
            if self.counter.count_variation() == COUNTED:
                share: f64 = self.counter.variation_share() / self.shares[outcome]
                self.summary.describe()
                total += share * self._value(cython.address(self.summary.features[0]))
                if share < 0.02 and share < last:
                    break
                last = share
            self.known.suppose_next(cell)
        self.known.retract()
        self.known.retract()
        self.counter.restore()
        return total

    def _value(self, features: cython.p_float) -> f64:
        if self.value is None:
            return 1
        value: f64 = 1 / (1 + exp(-self.value.output(features)))
        return value
