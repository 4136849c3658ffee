"""Self-play that writes down what the look-ahead sees, for `training/` to learn from."""

import cython
from cython import double as f64
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.sapper._core.features import FEATURES

from sapper._core.buffers import floats, grown, ints
from sapper._core.lookahead import Lookahead
from sapper._core.outlook import Outlook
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

    def record(self, source: Source, seed: u64, games: i32, start: i32, exploration: f64) -> None:
        """`exploration` is the share of guesses that go to a candidate drawn at random."""
        game: i32
        self.rows = 0
        with cython.nogil:
            for game in range(games):
                self.game.begin(source, seed, game, start)
                self.branch.rng.start(self.game.rng.bits(), 0)
                while not self.game.over and self.game.survival > 0.02:
                    self._weigh_and_guess(exploration)
                    self.game.settle()

    def _weigh_and_guess(self, exploration: f64) -> i32:
        self.shortlist()
        self.outlook.describe()
        self._write(self.outlook, -1, 1)
        best: i32 = self.weigh_patterns()
        if best >= 0:
            self.weigh(best, 0)
        else:
            best = self.choose()
            if self.game.rng.fraction() < exploration:
                best = self.game.rng.below(self.count)
        self.game.player.risk = 1 - self.safeties[best]
        return self.game.survive(self.cells[best])

    def rate(self, candidate: i32, share: f64) -> f64:
        rating: f64 = Lookahead.rate(self, candidate, share)
        if not self.learned:
            self.outlook.describe()
        row: i32 = self._write(self.outlook, candidate, share)
        if self.game.rng.fraction() < 2 * share:
            before: i32 = self.known.grid.cells - self.known.undecided - self.known.mines_found
            self.branch.branch(self.game.sampler)
            opened: i32 = self.known.grid.cells - self.known.total - self.branch.field.safe_left
            if self.branch.over:
                self.survivals[row] = self.branch.survival
            elif opened > before:  # Otherwise it would be its own target.
                self.survivals[row] = self.branch.survival
                self.branch.player.lookahead.outlook.collect()
                self.branch.player.lookahead.outlook.describe()
                self._write(self.branch.player.lookahead.outlook, -2, 1)
        return rating

    def _write(self, outlook: Outlook, role: i32, share: f64) -> i32:
        row: i32 = self.rows
        index: i32
        if row == self.roles.shape[0]:
            with cython.gil:
                self.features = grown(self.features, row + 1)
                self.roles = grown(self.roles, row + 1)
                self.shares = grown(self.shares, row + 1)
                self.survivals = grown(self.survivals, row + 1)
        for index in range(FEATURES):
            self.features[row, index] = outlook.features[index]
        self.roles[row] = role
        self.shares[row] = share
        self.survivals[row] = -1
        self.rows += 1
        return row
