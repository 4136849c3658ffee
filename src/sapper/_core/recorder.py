"""Self-play that writes down what the look-ahead sees, for `training/` to learn from."""

import cython
from cython import double as f64
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.sapper._core.features import FEATURES

from sapper._core.buffers import floats, grown, ints, words
from sapper._core.lookahead import Lookahead
from sapper._core.playout import Playout
from sapper._core.source import Source
from sapper._core.style import Style

STUCK = -1
REACHED = -2


class Recorder(Lookahead):
    """Each row is the `features` of a position, and its role is one of three.

    STUCK: a guess was weighed there. The rows up to the next such row belong to it.
    A candidate's number: one outcome of that candidate, with its `share` of the layouts. Some are
        played on to the next guess or the end. Their `survival` is that far; for others it is -1.
    REACHED: the guess that the row before was played on to.
    """

    def __init__(self, game: Playout, branch: Playout, style: Style) -> None:
        Lookahead.__init__(self, game.player.counter, style)
        self.thorough = True
        self.game = game
        self.branch = branch
        self.rows = 0
        self.features = floats(1024, FEATURES, kind="float32")
        self.roles = ints(1024)
        self.shares = floats(1024, kind="float32")
        self.survivals = floats(1024, kind="float32")
        self.met_positions = words(1024)
        self.met_values = floats(1024)
        self.sums = floats(64)
        self.keep = floats(64)

    def record(self, source: Source, seed: u64, games: i32, start: i32, samples: i32) -> None:
        game: i32
        self.rows = 0
        with cython.nogil:
            for game in range(games):
                self.game.begin(source, seed, game, start)
                while not self.game.over and self.game.survival > 0.1:
                    self._weigh_and_guess(samples)
                    self.game.settle()

    def _weigh_and_guess(self, samples: i32) -> i32:
        early: cython.bint = self.known.grid.cells - self.known.undecided <= 2
        if early and self.game.rng.fraction() < 0.8:
            return self.game.survive(self.game.player.weighed_guess())
        first_row: i32 = self.rows
        index: i32
        other: i32
        self.shortlist()
        self.outlook.describe()
        self._write(-1, self.game.survival * (5 if early else 1))
        best: i32 = self.weigh_patterns()
        rivals: i32 = 0
        if best < 0:
            best = self.choose()
            for index in range(self.count):
                better: i32 = 0
                for other in range(self.count):
                    better += self.scores[other] > self.scores[index]
                self.keep[index] = better < 6 and self.scores[index] > 0.92 * self.scores[best]
                rivals += self.keep[index] > 0
                self.sums[index] = 0
        if rivals < 2:
            self.rows = first_row
        else:
            for _ in range(samples):
                luck: u64 = self.game.rng.bits()
                self.met = 0
                for index in range(self.count):
                    if self.keep[index]:
                        self.sums[index] += self._play_out(index, luck)
            self.counter.count()
            for index in range(self.count):
                if self.keep[index]:
                    row: i32 = self._write(-2, index)
                    self.survivals[row] = self.sums[index] / samples
                    self.outlook.survey(self.cells[index], 1 - self.safeties[index])
                    self.features[row, 0] = self.safeties[index]
                    self.features[row, 1] = self.stakes[index]
                    self.features[row, 2] = self.progress[index]
                    self.features[row, 3] = self.numbers[index]
                    self.features[row, 4] = self.scores[index]
                    self.features[row, 5] = self.outlook.unseen
                    self.features[row, 6] = self.outlook.uncertain
                    self.features[row, 7] = self.outlook.blank
                    self.features[row, 8] = self.outlook.quiet
                    self.features[row, 9] = self.outlook.spread
                    self.features[row, 10] = self.frontier.place[self.cells[index]] > 0
                    self.features[row, 11] = self.outlook._on_rim(self.cells[index])
        self.game.player.risk = 1 - self.safeties[best]
        return self.game.survive(self.cells[best])

    def _play_out(self, candidate: i32, luck: u64) -> f64:
        first: i32 = self.met
        index: i32
        self.branch.take_up(self.known, luck)
        self.branch.player.risk = 1 - self.safeties[candidate]
        self.branch.survive(self.cells[candidate])
        self.branch.settle()
        while not self.branch.over:
            key: u64 = self.branch.known.fingerprint()
            index = 0
            while index < first and self.met_positions[index] != key:
                index += 1
            if index < first:
                self.branch.survival *= self.met_values[index]
                break
            self.met_positions[self.met] = key
            self.met_values[self.met] = self.branch.survival
            self.met = min(self.met + 1, 1023)
            self.branch.survive(self.branch.player.weighed_guess())
            self.branch.settle()
        for index in range(first, self.met):
            self.met_values[index] = self.branch.survival / self.met_values[index]
        return self.branch.survival

    def rate(self, candidate: i32, share: f64) -> f64:
        rating: f64 = Lookahead.rate(self, candidate, share)
        if not self.learned:
            self.outlook.describe()
        row: i32 = self._write(candidate, share)
        self.survivals[row] = rating
        return rating

    def _write(self, role: i32, share: f64) -> i32:
        row: i32 = self.rows
        index: i32
        if row == self.roles.shape[0]:
            with cython.gil:
                self.features = grown(self.features, row + 1)
                self.roles = grown(self.roles, row + 1)
                self.shares = grown(self.shares, row + 1)
                self.survivals = grown(self.survivals, row + 1)
        for index in range(FEATURES):
            self.features[row, index] = self.outlook.features[index]
        self.roles[row] = role
        self.shares[row] = share
        self.survivals[row] = -1
        self.rows += 1
        return row
