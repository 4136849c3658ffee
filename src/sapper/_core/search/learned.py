"""The search of a look-ahead's close calls: the leading rivals are searched ever deeper."""

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.libc.math import fabs, pow
from cython.cimports.sapper._core.search.fitted import MOST_LEARNED_CELLS

from sapper._core.base.buffers import floats, octets
from sapper._core.count.counter import Counter
from sapper._core.search.encoder import Encoder
from sapper._core.search.fitted import FittedLookahead
from sapper._core.search.network import Network
from sapper._core.search.settings import SearchSettings
from sapper._core.search.tree import Tree


class LearnedLookahead(FittedLookahead):
    """Each search cuts the scores of the candidates that it leaves out, to keep them behind."""

    def __init__(self, counter: Counter, settings: SearchSettings) -> None:
        FittedLookahead.__init__(self, counter, settings)
        assert settings.weights
        self.tree = Tree(Encoder(self.summary), Network(settings.weights))
        self.rivals_leeway = settings.leeway
        self.most_rivals = settings.rivals
        self.finest = settings.finest
        self.searched_cells = min(settings.searched_cells, MOST_LEARNED_CELLS)
        self.first_scores = floats(self.width)
        self.rivals = octets(self.width)

    def choose(self) -> i32:
        if self.known.undecided > self.searched_cells:
            self.leeway = 1.0
            return FittedLookahead.choose(self)
        # The score and the value err most when few cells are left, and such guesses are rare.
        caution: f64 = 1 + 80.0 / (self.known.undecided + 20)
        self.leeway = pow(self.rivals_leeway, caution)
        best: i32 = FittedLookahead.choose(self)
        if self._pick_rivals(self.leeway * self.scores[best]) < 2:
            return best
        self._begin_search()
        if not self._search(1):
            return best
        threshold: f64 = 0.2
        while threshold * caution * caution > self.finest:
            # A rival further behind comes back too seldom to be worth the time.
            reach: f64 = 1.75 * (1 - self.rivals_leeway) * pow(caution, 1.6) * threshold
            if self._drop_rivals((1 - reach) * self.scores[self._leader()]) < 2:
                break
            if self.known.meter.spent > self.tree.deadline or not self._search(threshold):
                break
            threshold /= 2.5
        return self._leader()

    def _pick_rivals(self, bar: f64) -> i32:
        """Returns their number.

        Of candidates that score just the same, as mirror images do, the first stands for all.
        """
        index: i32
        other: i32
        picked: i32 = 0
        for index in range(self.count):
            ahead: i32 = 0
            close: cython.bint = self.scores[index] >= bar
            for other in range(self.count):
                lead: f64 = self.scores[other] / self.scores[index] - 1
                ahead += lead > 1e-7
                close &= other >= index or fabs(lead) > 1e-7
            self.rivals[index] = close and ahead < self.most_rivals
            picked += self.rivals[index]
        return picked

    def _begin_search(self) -> i32:
        """Candidate i becomes the tree's move i."""
        index: i32
        self.tree.begin()
        for index in range(self.count):
            self.first_scores[index] = self.scores[index]
            self.tree.add_move(self.cells[index], self.safeties[index])
        return 0

    def _search(self, threshold: f64) -> bool:
        """Scores the rivals anew. False, with no score changed, if one could not be searched."""
        index: i32
        for index in range(self.count):
            if self.rivals[index] and not self.tree.search(index, threshold):
                return False
        # The two err in different ways, so the first score keeps a say, which falls with depth.
        say: f64 = 0.45 * pow(threshold, 0.2)
        for index in range(self.count):
            if self.rivals[index]:
                wins: f64 = self.tree.moves[index].wins
                self.scores[index] = wins * pow(self.first_scores[index] / wins, say)
            else:
                self.scores[index] /= 1000
        return True

    def _drop_rivals(self, bar: f64) -> i32:
        """Drops those that score less, and returns how many are left."""
        index: i32
        left: i32 = 0
        for index in range(self.count):
            self.rivals[index] &= self.scores[index] >= bar
            left += self.rivals[index]
        return left

    def _leader(self) -> i32:
        """Mirror images score a little apart, so a near tie goes to the earlier candidate."""
        best: i32 = -1
        index: i32
        for index in range(self.count):
            ahead: cython.bint = best < 0 or self.scores[index] > self.scores[best] * 1.001
            if self.rivals[index] and ahead:
                best = index
        return best
