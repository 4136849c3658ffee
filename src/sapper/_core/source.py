"""Deals board number i of a seed, by any generator."""

import cython
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.sapper._core.terms import NO_GUESS

from sapper._core.dealer import GENERATORS, Dealer
from sapper._core.referee import Referee


class Source:
    """A no-guess source needs a `checker`, whose player has complete logic."""

    def __init__(self, dealer: Dealer, generator: str, checker: Referee | None) -> None:
        self.dealer = dealer
        self.generator = GENERATORS.index(generator)
        if checker is not None:
            self.checker = checker
        self.max_attempts = self.attempts = 0

    def deal_board(self, seed: u64, index: u64, row: i32, column: i32) -> bool:
        """`deal` for callers in Python: it releases the GIL."""
        with cython.nogil:
            dealt: cython.bint = self.deal(seed, index, row, column)
        return dealt

    def deal(self, seed: u64, index: u64, row: i32, column: i32) -> bool:
        """Leaves the board in the dealer's layout. False if the budget ran out first."""
        self.dealer.rng.start(seed, index)
        if self.generator == NO_GUESS:
            return self._deal_by_rejection(row, column)
        self.dealer.deal(self.generator, row, column)
        return True

    def _deal_by_rejection(self, row: i32, column: i32) -> bool:
        """The first board of the stream that logic clears: uniform over all such boards."""
        start: i32 = self.checker.field.grid.cell(row, column)
        self.attempts = 0
        while self.attempts < self.max_attempts:
            self.attempts += 1
            self.dealer.deal(NO_GUESS, row, column)
            self.checker.field.lay(self.dealer.layout)
            if self.checker.field.has_blind_pair():
                continue
            if self.checker.play(start, False):
                return True
            if self.checker.player.logic.too_hard:
                break  # To pass over a board that may be fair would bias the deal.
        return False

    def random_start(self, seed: u64, index: u64) -> i32:
        """Game number `index`'s random start, as `row * width + column`.

        It comes from a stream that no board uses, so the board is the one for that fixed start.
        """
        self.dealer.rng.start(seed, ~index)
        return self.dealer.rng.below(self.dealer.width * self.dealer.height)
