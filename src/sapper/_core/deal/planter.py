"""Deals boards with several hard places, which chance alone would seldom put on one board.

Once play has reached a hard place, what is open stays. The covered cells are dealt again until
play reaches the next. So the odds of the places add up, where rejection would multiply them.
"""

import cython
from cython import int as i32
from cython.cimports.libc.string import memcpy
from cython.cimports.sapper._core.base.terms import (
    BY_COUNT,
    COUNTED,
    MINE,
    NO_GUESS,
    OPEN,
    SAFE,
    UNCOVERED,
)

from sapper._core.count.logic import Logic
from sapper._core.count.sampler import Sampler
from sapper._core.deal.dealer import Dealer
from sapper._core.deal.rater import Rater
from sapper._core.deduce.knowledge import Knowledge


class Planter:
    """`logic` has a `Knowledge` of its own, in which the position at the latest place is `kept`."""

    def __init__(self, dealer: Dealer, rater: Rater, logic: Logic, places: i32) -> None:
        self.dealer = dealer
        self.rater = rater
        self.known = rater.known
        self.field = rater.field
        self.logic = logic
        self.kept = logic.known
        self.sampler = Sampler(logic.counter, dealer.rng)
        self.places = places
        self.max_trials = self.trials_left = 0
        self.patience = 500
        self.share = 1.0

    def deal(self, row: i32, column: i32) -> bool:
        """Leaves a no-guess board in the dealer's layout, unless the `trials_left` run out."""
        while self.trials_left > 0:
            self.rater.place_cells.size = 0
            planted: i32 = 0
            while planted < self.places and self._reach_place(planted, row, column):
                planted += 1
            if planted == self.places and self._finish():
                return True
        return False

    def _reach_place(self, planted: i32, row: i32, column: i32) -> bool:
        """A place must come soon enough to leave the later ones their share of the board."""
        left: i32 = self.kept_left if planted else self.field.grid.cells - self.dealer.mines
        least_left: i32 = max(
            1, left - cython.cast(i32, self.share * left / (self.places - planted))
        )
        if planted == self.places - 1:
            least_left = 1
        for _ in range(self.patience):
            self.trials_left -= 1
            if planted:
                self._deal_rest()
            else:
                self.dealer.deal(NO_GUESS, row, column)
                self.field.lay(self.dealer.layout)
                self.rater.rounds.begin(self.field.grid.cell(row, column))
            if self.rater.play_to_place(least_left):
                return self._keep()
        return False

    def _finish(self) -> bool:
        for _ in range(self.patience // 2):
            self.trials_left -= 1
            self._deal_rest()
            while self.rater.play_to_place(1):
                pass
            if not self.field.safe_left:
                layout = cython.address(self.dealer.layout[0])
                memcpy(layout, cython.address(self.sampler.layout[0]), self.field.grid.cells)
                return True
        return False

    def _keep(self) -> bool:
        self.kept_left = self.field.safe_left
        self._copy(self.known, self.kept)
        return self.logic.counter.count() == COUNTED

    def _deal_rest(self) -> i32:
        """Goes back to the kept position, on any layout that fits it."""
        cell: i32
        self.sampler.shuffle()
        self.sampler.draw()
        self.field.lay(self.sampler.layout)
        for cell in range(self.field.grid.size):
            self.field.content[cell] |= UNCOVERED * (self.kept.state[cell] >= OPEN)
        self.field.safe_left = self.kept_left
        return self._copy(self.kept, self.known)

    def _copy(self, source: Knowledge, target: Knowledge) -> i32:
        cell: i32
        target.reset(source.total)
        for cell in range(source.grid.size):
            if source.state[cell] >= OPEN:
                target.state[cell] = source.state[cell]
        target.forget()
        for cell in range(source.grid.size):
            if source.state[cell] == MINE or source.state[cell] == SAFE:
                target.prove(cell, source.state[cell] == MINE, BY_COUNT)
        return target.apply_single()
