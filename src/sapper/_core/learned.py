"""The look-ahead of `best`: the hand-set score, corrected by two networks.

One is the value of a position: its chance of being won. Its errors are larger than the gaps between
good guesses, so it does not choose. It feeds the other, the correction, which was taught those very
gaps: how rival guesses fared when played out on the same layouts.
"""

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.libc.math import exp, log
from cython.cimports.sapper._core.features import (
    CELL_BLANK,
    CELL_ON_FRONTIER,
    CELL_QUIET,
    CELL_SAFETY,
    CELL_STAKE,
    CELL_UNCERTAIN,
    CELL_UNSEEN,
    FEATURES,
    HAND_RATING,
    INPUTS,
    MOST_RIVALS,
    VALUE_GAINED,
)

from sapper._core.buffers import floats, octets
from sapper._core.counter import Counter
from sapper._core.lookahead import Lookahead
from sapper._core.network import Network
from sapper._core.style import Style


class LearnedLookahead(Lookahead):
    """Only the `rivals`, the few candidates with nearly the best hand-set score, are corrected."""

    def __init__(self, counter: Counter, style: Style) -> None:
        Lookahead.__init__(self, counter, style)
        self.trained = style.weights is not None
        if style.weights is not None:
            self.value = Network(style.weights["value"], FEATURES)
            self.correction = Network(style.weights["correction"], INPUTS)
        self.leeway = 0.92
        self.value_before = 0.0
        self.traits = floats(self.width, INPUTS, kind="float32")
        self.corrections = floats(self.width)
        self.rivals = octets(self.width)

    def shortlist(self) -> i32:
        index: i32
        Lookahead.shortlist(self)
        for index in range(self.count):
            self.outlook.survey(self.cells[index], 1 - self.safeties[index])
            self.traits[index, CELL_SAFETY] = log(self.safeties[index])
            self.traits[index, CELL_UNSEEN] = self.outlook.unseen
            self.traits[index, CELL_UNCERTAIN] = self.outlook.uncertain
            self.traits[index, CELL_BLANK] = self.outlook.blank
            self.traits[index, CELL_QUIET] = self.outlook.quiet
            self.traits[index, CELL_ON_FRONTIER] = self.frontier.place[self.cells[index]] != 0
            self.corrections[index] = 0
        self.outlook.describe()
        self.value_before = self._log_value()
        return 0

    def choose(self) -> i32:
        best: i32 = Lookahead.choose(self)
        index: i32
        other: i32
        for index in range(self.count):
            ahead: i32 = 0
            for other in range(self.count):
                ahead += self.scores[other] > self.scores[index]
            close: cython.bint = self.scores[index] > self.leeway * self.scores[best]
            self.rivals[index] = close and ahead < MOST_RIVALS
        for index in range(self.count):
            self.scores[index] *= exp(self.corrections[index]) if self.rivals[index] else 0.5
        best = 0
        for index in range(self.count):
            if self.scores[index] > self.scores[best] * (1 + 1e-9):
                best = index
        return best

    def rate(self, candidate: i32, share: f64) -> f64:
        rating: f64 = Lookahead.rate(self, candidate, share)
        index: i32
        self.outlook.describe()
        for index in range(FEATURES, INPUTS):
            self.outlook.features[index] = self.traits[candidate, index]
        self.outlook.features[CELL_STAKE] = self.stake(candidate)
        self.outlook.features[HAND_RATING] = log(max(rating, 0.3))
        if self.trained:
            self.outlook.features[VALUE_GAINED] = self._log_value() - self.value_before
            correction: f64 = self.correction.output(cython.address(self.outlook.features[0]))
            self.corrections[candidate] += correction * share / self.safeties[candidate]
        return rating

    def _log_value(self) -> f64:
        if not self.trained:
            return 0
        odds: f64 = self.value.output(cython.address(self.outlook.features[0]))
        log_value: f64 = -log(1 + exp(-odds))
        return log_value
