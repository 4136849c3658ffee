"""The look-ahead with its promise and score corrected, to agree with a deep search."""

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.sapper._core.search.fitted import MOST_LEARNED_CELLS
from cython.cimports.sapper._core.search.lookahead import LONG_LIST
from cython.cimports.sapper._core.search.score_terms import TERMS

from sapper._core.base.buffers import floats, ints
from sapper._core.count.counter import Counter
from sapper._core.search.correction import Correction
from sapper._core.search.lookahead import Lookahead
from sapper._core.search.score_terms import ScoreTerms
from sapper._core.search.settings import SearchSettings

# The share of the best hand-set promise that a cell needs to come onto the long list.
LONG_LIST_MARGIN = 0.72


class FittedLookahead(Lookahead):
    """While `correcting`, the hand-set promise only draws up a long list.

    The corrected promise then picks the candidates, and each number's rating is corrected too.
    A candidate's `terms` are in the row that it had on the long list.
    """

    def __init__(self, counter: Counter, settings: SearchSettings) -> None:
        Lookahead.__init__(self, counter, settings)
        self.reader = ScoreTerms(self.summary)
        self.has_corrections = bool(settings.corrections)
        if settings.corrections:
            self.of_promise = Correction(settings.corrections["promise"])
            self.of_score = Correction(settings.corrections["score"])
        self.most_candidates, self.least_promise = settings.candidates, settings.margin
        self.long_list_margin = min(settings.margin, LONG_LIST_MARGIN)
        self.terms = floats(self.cells.shape[0], TERMS, kind="float32")
        self.rows = ints(self.cells.shape[0])

    def shortlist(self) -> i32:
        self.correcting = self.has_corrections and self.known.undecided <= MOST_LEARNED_CELLS
        self.width, self.margin = self.most_candidates, self.least_promise
        self.top_rating, self.rare = 1.0, 0.002
        if self.correcting:
            self.width, self.margin = max(self.width, LONG_LIST), self.long_list_margin
        return Lookahead.shortlist(self)

    def choose(self) -> i32:
        if self.correcting:
            self.read_candidates()
            self._narrow()
            # The top rating is now an estimate, so a report must stop where play does.
            self.thorough, self.top_rating, self.rare = False, 0.0, 0.02
        return Lookahead.choose(self)

    def read_candidates(self) -> i32:
        index: i32
        self.reader.begin()
        for index in range(self.count):
            self.rows[index] = index
            terms: cython.p_float = cython.address(self.terms[index, 0])
            self.reader.of_candidate(self.cells[index], self.stake(index), terms)
        return 0

    def _narrow(self) -> i32:
        """Keeps the cells of most promise, the best first."""
        kept: i32 = 0
        index: i32
        for index in range(self.count):
            self.promise[index] *= self.of_promise.factor(cython.address(self.terms[index, 0]))
        while kept < min(self.count, self.most_candidates):
            best: i32 = kept
            for index in range(kept + 1, self.count):
                best = index if self.promise[index] > self.promise[best] else best
            if kept and self.promise[best] < self.least_promise * self.promise[0]:
                break
            self._swap(kept, best)
            kept += 1
        self.listed, self.count = self.count, kept
        return 0

    def _swap(self, one: i32, other: i32) -> i32:
        self.cells[one], self.cells[other] = self.cells[other], self.cells[one]
        self.rows[one], self.rows[other] = self.rows[other], self.rows[one]
        self.promise[one], self.promise[other] = self.promise[other], self.promise[one]
        self.safeties[one], self.safeties[other] = self.safeties[other], self.safeties[one]
        self.stakes[one], self.stakes[other] = self.stakes[other], self.stakes[one]
        return 0

    def vary(self) -> i32:
        Lookahead.vary(self)
        return self.patterns.collect() if self.correcting else 0

    def rate(self, candidate: i32, share: f64) -> f64:
        rating: f64 = Lookahead.rate(self, candidate, share)
        if not self.correcting:
            return rating
        terms: cython.p_float = cython.address(self.terms[self.rows[candidate], 0])
        self.reader.of_number(self.cells[candidate], share / self.safeties[candidate], terms)
        return self.correct(candidate, share, rating)

    def ranking(self) -> list[int]:
        """The rest of the long list follows, by its promise."""
        unweighed = range(self.count, self.listed if self.correcting else 0)
        rest = [index for _, index in sorted([(-self.promise[i], i) for i in unweighed])]
        return Lookahead.ranking(self) + rest

    def correct(self, candidate: i32, share: f64, rating: f64) -> f64:
        """The rating of the number whose terms were just read."""
        factor: f64 = self.of_score.factor(cython.address(self.terms[self.rows[candidate], 0]))
        self.top_rating = max(self.top_rating, factor)
        return rating * factor
