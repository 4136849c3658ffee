"""Deals board number i of a seed, by any generator."""

import cython
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.libc.string import memcpy
from cython.cimports.sapper._core.base.terms import NO_GUESS

from sapper._core.base.buffers import Buffer
from sapper._core.deal.dealer import GENERATORS, Dealer
from sapper._core.deal.planter import Planter
from sapper._core.deal.repair import Repairer
from sapper._core.deal.wish import Wish
from sapper._core.deduce.knowledge import METHODS
from sapper._core.game.referee import Referee


class BoardSource:
    """A no-guess source needs a `checker`, whose player has all the logic that is allowed.

    A board is dealt only if the checker clears it and has use for the method that is `needed`.
    It must also meet any `wish`. Rejection comes first, for `max_attempts`, and then the `planter`
    and the `repairer`, if they are there.
    """

    wish: Wish | None
    planter: Planter | None

    def __init__(
        self,
        dealer: Dealer,
        generator: str,
        checker: Referee | None,
        needed: str,
        repairer: Repairer | None,
    ) -> None:
        self.needed = METHODS.index(needed)
        self.dealer = dealer
        self.generator = GENERATORS.index(generator)
        if checker is not None:
            self.checker = checker
        if repairer is not None:
            self.repairer = repairer
        self.max_attempts = self.attempts = self.too_easy = 0

    def fill(self, layouts: Buffer[int], seed: u64, first: u64, row: i32, column: i32) -> bool:
        """Deals a board into each row of `layouts`, from number `first`, without the GIL."""
        dealt: i32 = 0
        with cython.nogil:
            while dealt < layouts.shape[0] and self.deal(seed, first + dealt, row, column):
                memcpy(
                    cython.address(layouts[dealt, 0]),
                    cython.address(self.dealer.layout[0]),
                    layouts.shape[1],
                )
                dealt += 1
        return dealt == layouts.shape[0]

    def deal(self, seed: u64, index: u64, row: i32, column: i32) -> bool:
        """Leaves the board in the dealer's layout. False if the budget ran out first."""
        self.dealer.rng.start(seed, index)
        if self.wish is not None:
            self.wish.begin(row, column)
        elif self.generator != NO_GUESS:
            self.dealer.deal(self.generator, row, column)
            return True
        self.attempts = self.too_easy = 0
        if self._deal_by_rejection(row, column):
            return True
        if self.wish is not None and self.generator != NO_GUESS:
            return self.wish.approach()
        self.dealer.rng.start(seed, index)
        if self._deal_by_planting(row, column):
            return True
        return self.repairer is not None and self._deal_by_repair(row, column)

    def _deal_by_rejection(self, row: i32, column: i32) -> bool:
        """The first board of the stream that will do: uniform over all such boards."""
        while self.attempts < self.max_attempts:
            self.attempts += 1
            self.dealer.deal(self.generator, row, column)
            if self.wish is not None and self.wish.bbbv_gap():
                continue
            if self.generator != NO_GUESS:
                return True
            self.checker.field.lay(self.dealer.layout)
            if self.checker.field.has_blind_swap():
                continue
            cleared: cython.bint = self.checker.play(
                self.checker.field.grid.cell(row, column), False
            )
            if (
                cleared
                and self._needs_enough()
                and (self.wish is None or not self.wish.score_gap())
            ):
                return True
            if self.checker.player.logic.too_hard:
                break  # To pass over a board that may be fair would bias the deal.
        return False

    def _deal_by_planting(self, row: i32, column: i32) -> bool:
        if self.planter is None or self.wish is None:
            return False
        self.planter.trials_left = self.planter.max_trials
        while self.wish.tries_left > 0 and self.planter.deal(row, column):
            if self.wish.approach():
                return True
        return False

    def _deal_by_repair(self, row: i32, column: i32) -> bool:
        """The repairer has the checker confirm each board, which shows its difficulty too."""
        gathered: i32 = 0
        self.repairer.passes = self.too_easy = 0
        while self.repairer.deal(row, column, gathered):
            if self._needs_enough() if self.wish is None else self.wish.approach():
                return True
            if self.wish is not None and self.wish.tries_left <= 0:
                break
            self.too_easy += self.wish is not None
            if self.too_easy >= 8 and self.dealer.mines < self.checker.field.grid.cells // 6:
                gathered = min(gathered + 16, self.dealer.mines, 512)
        return False

    def _needs_enough(self) -> bool:
        """The checker turns to a method only when the simpler ones are stuck."""
        enough: cython.bint = self.checker.known.decided_by[self.needed] > 0
        self.too_easy += not enough
        return enough

    def random_start(self, seed: u64, index: u64) -> i32:
        """Game number `index`'s random start, as `row * width + column`.

        It comes from a stream that no board uses, so the board is the one for that fixed start.
        """
        self.dealer.rng.start(seed, ~index)
        return self.dealer.any_place()
