"""Self-play that writes down what the look-ahead sees, for `training/` to learn from."""

import cython
from cython import double as f64
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.sapper._core.base.terms import OPEN
from cython.cimports.sapper._core.search.features import (
    INPUTS,
    OUTCOME_ROW,
    REACHED_ROW,
    RIVAL_ROW,
    STUCK_ROW,
)

from sapper._core.base.buffers import floats, grown, ints, words
from sapper._core.deal.board_source import BoardSource
from sapper._core.learn.playout import Playout
from sapper._core.search.learned import LearnedLookahead
from sapper._core.search.settings import SearchSettings

ROLES = ("stuck", "outcome", "reached", "rival")


class Recorder(LearnedLookahead):
    """A row has `features`, a role, a link, a share and a result.

    stuck: a position where a guess was weighed. The rows up to the next such belong to it.
    outcome: one number of the candidate `link`, with its share of the layouts.
    reached: the next guess after the outcome in row `link`. Its result is the chance of getting
        there, and the share is 0 if the game was over by then.
    rival: the candidate `link`, its hand-set score as its share, its mean playout as its result.
    """

    def __init__(self, game: Playout, branch: Playout, settings: SearchSettings) -> None:
        LearnedLookahead.__init__(self, game.player.counter, settings)
        self.game = game
        self.branch = branch
        self.rows = self.met = 0
        self.features = floats(1024, INPUTS, kind="float32")
        self.roles = ints(1024)
        self.links = ints(1024)
        self.row_shares = floats(1024, kind="float32")
        self.results = floats(1024, kind="float32")
        self.outcome_rows = ints(self.width, 9)
        self.met_positions = words(1024)
        self.met_values = floats(1024)

    def record(self, source: BoardSource, seed: u64, games: i32, start: i32, playouts: i32) -> None:
        """With no `playouts`, guesses are played on only to the next one, and vary at random."""
        game: i32
        with cython.nogil:
            for game in range(games):
                self.game.begin(source, seed, game, start)
                while not self.game.over and self.game.survival > 0.05:
                    # The first few positions recur so often that a sample of them will do.
                    early: cython.bint = self.known.grid.cells - self.known.undecided <= 2
                    if early and self.game.rng.fraction() < 0.75:
                        self.game.survive(self.game.player.weighed_guess())
                    else:
                        self._study(playouts)
                    self.game.settle()

    def _study(self, playouts: i32) -> i32:
        index: i32
        self.shortlist()
        self._write(cython.address(self.summary.features[0]), STUCK_ROW, 0, self.game.survival)
        best: i32 = self.weigh_patterns()
        if best >= 0:
            self.weigh(best, 0)
            self._write_outcomes()
        else:
            best = self.choose()
            self._write_outcomes()
            if playouts:
                self._compare_rivals(playouts)
            else:
                for index in range(self.count):
                    if self.rivals[index]:
                        self._try(index, self.game.rng.bits())
                index = self.game.rng.below(2 * self.count)
                if index < self.count and self.rivals[index]:
                    best = index
        self.game.player.risk = 1 - self.safeties[best]
        return self.game.survive(self.cells[best])

    def _compare_rivals(self, playouts: i32) -> i32:
        first: i32 = self.rows
        index: i32
        for index in range(self.count):
            if self.rivals[index]:
                self._write(
                    cython.address(self.summary.features[0]), RIVAL_ROW, index, self.scores[index]
                )
        end: i32 = self.rows
        for _ in range(playouts if end - first > 1 else 0):
            luck: u64 = self.game.rng.bits()
            self.met = 0
            for index in range(first, end):
                self._try(self.links[index], luck)
                result: f64 = self._play_on()
                self.results[index] += result / playouts
        return 0

    def _try(self, candidate: i32, luck: u64) -> i32:
        """Plays a candidate on the branch, as far as the next guess to be weighed."""
        self.branch.take_up(self.known, luck, 0)
        self.branch.player.risk = 1 - self.safeties[candidate]
        self.branch.survive(self.cells[candidate])
        number: i32 = self.branch.known.state[self.cells[candidate]] - OPEN
        outcome: i32 = self.outcome_rows[candidate, number]
        moved: cython.bint = self.branch.field.revealed.size > 1
        before: i32 = self.branch.field.safe_left
        self.branch.settle()
        # An outcome that is stuck as it stands would be its own target.
        if outcome and (moved or self.branch.over or self.branch.field.safe_left < before):
            goes_on: cython.bint = not self.branch.over
            if goes_on:
                self.branch.player.lookahead.summary.collect()
                self.branch.player.lookahead.summary.describe()
            row: i32 = self._write(
                cython.address(self.branch.player.lookahead.summary.features[0]),
                REACHED_ROW,
                outcome,
                goes_on,
            )
            self.results[row] = self.branch.survival / self.safeties[candidate]
        return 0

    def _play_on(self) -> f64:
        """Ends the branch's game, or joins the game of a rival once they come to one position."""
        first: i32 = self.met
        index: i32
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
            self.met = min(self.met + 1, self.met_values.shape[0] - 1)
            self.branch.survive(self.branch.player.weighed_guess())
            self.branch.settle()
        for index in range(first, self.met):
            self.met_values[index] = self.branch.survival / self.met_values[index]
        return self.branch.survival

    def _write_outcomes(self) -> i32:
        outcome: i32
        for outcome in range(9 * self.count):
            self.outcome_rows[outcome // 9, outcome % 9] = 0
            if self.shares[outcome]:
                inputs: cython.p_float = cython.address(self.inputs[outcome, 0])
                row: i32 = self._write(inputs, OUTCOME_ROW, outcome // 9, self.shares[outcome])
                self.outcome_rows[outcome // 9, outcome % 9] = row
        return 0

    def _write(self, features: cython.p_float, role: i32, link: i32, share: f64) -> i32:
        row: i32 = self.rows
        index: i32
        if row == self.roles.shape[0]:
            with cython.gil:
                self.features = grown(self.features, row + 1)
                self.roles = grown(self.roles, row + 1)
                self.links = grown(self.links, row + 1)
                self.row_shares = grown(self.row_shares, row + 1)
                self.results = grown(self.results, row + 1)
        for index in range(INPUTS):
            self.features[row, index] = features[index]
        self.roles[row] = role
        self.links[row] = link
        self.row_shares[row] = share
        self.rows += 1
        return row
