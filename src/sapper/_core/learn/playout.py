"""Games that are never lost, for training, tuning and `win_chance`.

When a guess would hit a mine, the hidden mines are dealt again so that it does not. The product of
the guesses' safeties, times the exact value of the endgame, has the win rate as its mean and far
less noise than a 0 or a 1.
"""

import cython
from cython import double as f64
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.sapper._core.base.terms import (
    BY_GUESS,
    BY_START,
    MINE,
    MINED,
    OPEN,
    SAFE,
    UNCOVERED,
    UNDECIDED,
)

from sapper._core.base.buffers import Buffer
from sapper._core.base.rng import Rng
from sapper._core.count.sampler import Sampler
from sapper._core.deal.board_source import BoardSource
from sapper._core.deduce.knowledge import Knowledge
from sapper._core.game.referee import Referee
from sapper._core.search.lookahead_player import LookaheadPlayer


class Playout:
    """`survival` is the chance of having got this far; once the game is `over`, of winning it."""

    def __init__(self, referee: Referee) -> None:
        assert isinstance(referee.player, LookaheadPlayer)
        self.player = referee.player
        self.referee = referee
        self.field = referee.field
        self.known = referee.known
        self.rng = Rng()
        self.sampler = Sampler(self.player.counter, self.rng)
        self.survival = 1.0
        self.over = False

    def play(
        self, source: BoardSource, seed: u64, first: i32, start: i32, wins: Buffer[float]
    ) -> None:
        """Plays a game for each item of `wins`, from game number `first`."""
        results = cython.declare("double[::1]", wins)
        game: i32
        with cython.nogil:
            for game in range(results.shape[0]):
                self.begin(source, seed, first + game, start)
                results[game] = self._finish()

    def play_from(
        self, position: Knowledge, cell: i32, seed: u64, first: u64, wins: Buffer[float]
    ) -> None:
        """As `play`, from a position in which `cell` is opened first, unless it is 0."""
        results = cython.declare("double[::1]", wins)
        game: i32
        with cython.nogil:
            for game in range(results.shape[0]):
                self.known.meter.progress = game / (results.shape[0] + 0.0)
                self.take_up(position, seed, first + game)
                self.player.remembered_until = self.known.grid.cells - self.known.undecided + 12
                if self.known.state[cell] == MINE:
                    results[game] = 0
                    continue
                if self.known.state[cell] == UNDECIDED:
                    self.player.risk = self.player.counter.chance(cell)
                    self.survive(cell)
                self.settle()
                results[game] = self._finish()

    def _finish(self) -> f64:
        while not self.over:
            self.survive(self.player.weighed_guess())
            self.settle()
        return self.survival

    def begin(self, source: BoardSource, seed: u64, game: i32, start: i32) -> i32:
        self.deal(source, seed, game, start)
        if self.play_proven():
            self._deal_again()
        return self.settle()

    def deal(self, source: BoardSource, seed: u64, game: i32, start: i32) -> i32:
        source.deal(seed, game, self.known.grid.row(start), self.known.grid.column(start))
        self.rng.start(~seed, game)
        self.field.lay(source.dealer.layout)
        self.known.reset(self.field.mines)
        self.referee.open(start, BY_START)
        self.survival = 1.0
        return self.sampler.shuffle()

    def take_up(self, position: Knowledge, seed: u64, game: u64) -> i32:
        """Goes to a position that can be counted, on the layout that this game of a seed draws."""
        cell: i32
        self.known.reset(position.total)
        for cell in range(self.known.grid.size):
            if position.state[cell] >= OPEN:
                self.known.state[cell] = position.state[cell]
        self.known.forget()
        for cell in range(self.known.grid.size):
            if position.state[cell] == MINE:  # It may be a flag that is taken on trust.
                self.known.prove(cell, True, BY_START)
        while self.player.logic.step():
            pass
        if not self.player.logic.counted:
            with cython.gil:
                raise ValueError("the position cannot be counted")
        self.rng.start(seed, game)
        self.sampler.shuffle()
        self.survival = 1.0
        return self._deal_again()

    def _deal_again(self) -> i32:
        cell: i32
        self.sampler.draw()
        self.field.lay(self.sampler.layout)
        for cell in range(self.known.grid.size):
            if self.known.state[cell] >= OPEN:
                self.field.content[cell] |= UNCOVERED
                self.field.safe_left -= 1
        return 0

    def play_proven(self) -> bool:
        """Opens the safe cells, and returns whether a counted guess is next."""
        while self.field.safe_left:
            cell: i32 = self.player.proven_move()
            if not cell:
                # A position too hard to count is very rare, and is taken as lost.
                self.survival *= self.player.logic.counted
                return self.player.logic.counted
            self.referee.open(cell, self.player.method)
        return False

    def settle(self) -> i32:
        """Plays on until the game is over or a guess has to be weighed."""
        self.over = True
        while self.play_proven():
            cell: i32 = self.player.forced_guess()
            if cell:
                self.survive(cell)
                continue
            self.over = self.finish_exactly()
            break
        return 0

    def finish_exactly(self) -> bool:
        """Scores the rest of the game by the endgame search, if that is within reach."""
        if not self.player.searched_guess():
            return False
        self.survival *= self.player.endgame.wins / (self.player.endgame.layouts.count + 0.0)
        return True

    def survive(self, cell: i32) -> i32:
        """Opens the player's guess."""
        self.make_safe(cell)
        self.referee.open(cell, BY_GUESS)
        return 0

    def make_safe(self, cell: i32) -> i32:
        """Pays the risk of the player's guess, and deals again if it is a mine."""
        self.survival *= 1 - self.player.risk
        if self.field.content[cell] & MINED:
            self.known.suppose(cell, SAFE)
            self.player.counter.vary()
            self.player.counter.count_variation()
            self._deal_again()
            self.known.retract()
            self.player.counter.restore()
        return 0
