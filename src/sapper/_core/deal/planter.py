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

from sapper._core.base.buffers import ints, octets
from sapper._core.count.logic import Logic
from sapper._core.count.sampler import Sampler
from sapper._core.deal.dealer import Dealer
from sapper._core.deal.rater import Rater


class Planter:
    """`states`, `safe_left` and `place_cells` record the game once so many places are `planted`.

    The latest of those positions is `kept` in a `Knowledge` of its own, which `logic` counts.
    After `patience` deals from it in vain, the planter goes back a place, and after so many
    `setbacks` it starts afresh.
    """

    def __init__(
        self, dealer: Dealer, rater: Rater, logic: Logic, places: i32, patience: i32, setbacks: i32
    ) -> None:
        self.dealer = dealer
        self.rater = rater
        self.known = rater.known
        self.field = rater.field
        self.logic = logic
        self.kept = logic.known
        self.sampler = Sampler(logic.counter, dealer.rng)
        self.places = places
        self.patience = patience
        self.setbacks = setbacks
        self.states = octets(places + 1, self.field.grid.size)
        self.safe_left = ints(places + 1)
        self.safe_left[0] = self.field.grid.cells - dealer.mines
        self.place_cells = ints(places + 1)
        self.max_trials = self.trials_left = 0

    def deal(self, row: i32, column: i32) -> bool:
        """Leaves a no-guess board in the dealer's layout, unless the `trials_left` run out."""
        setbacks: i32 = 0
        self.planted = 0
        while self.trials_left > 0:
            if self._take_up():
                if self.planted == self.places:
                    if self._finish():
                        return True
                elif self._reach_place(row, column):
                    self._note_place()
                    continue
            setbacks = (setbacks + 1) % self.setbacks
            self.planted = max(self.planted - 1, 0) if setbacks else 0
        return False

    def _reach_place(self, row: i32, column: i32) -> bool:
        """A place must come soon enough to leave the later ones their share of the board."""
        left: i32 = self.safe_left[self.planted]
        least_left: i32 = max(1, left - left // (self.places - self.planted))
        for _ in range(self.patience):
            self.trials_left -= 1
            if self.planted:
                self._deal_rest()
            else:
                self.dealer.deal(NO_GUESS, row, column)
                self.field.lay(self.dealer.layout)
                self.rater.rounds.begin(self.field.grid.cell(row, column))
            if self.rater.play_to_place(least_left):
                return True
        return False

    def _finish(self) -> bool:
        for _ in range(self.patience // 2):
            self.trials_left -= 1
            self._deal_rest()
            while self.rater.play_to_place(1):
                pass
            if not self.field.safe_left:
                layout = cython.address(self.dealer.layout[0])
                memcpy(layout, cython.address(self.sampler.layout[0]), self.field.grid.area)
                return True
        return False

    def _note_place(self) -> i32:
        cell: i32
        self.planted += 1
        for cell in range(self.field.grid.size):
            self.states[self.planted, cell] = self.known.state[cell]
        self.safe_left[self.planted] = self.field.safe_left
        self.place_cells[self.planted] = self.rater.place_cells.size
        return 0

    def _take_up(self) -> bool:
        """Keeps the position at the latest place, and says whether it could be counted."""
        cell: i32
        self.rater.place_cells.size = self.place_cells[self.planted]
        if not self.planted:
            return True
        self.kept.reset(self.dealer.mines)
        for cell in range(self.field.grid.size):
            if self.states[self.planted, cell] >= OPEN:
                self.kept.state[cell] = self.states[self.planted, cell]
        self.kept.forget()
        for cell in range(self.field.grid.size):
            state: i32 = self.states[self.planted, cell]
            if state == MINE or state == SAFE:
                self.kept.prove(cell, state == MINE, BY_COUNT)
        self.kept.apply_single()
        while self.kept.next_uncounted():  # All is proven, so no clue needs another look.
            pass
        return self.logic.counter.count() == COUNTED

    def _deal_rest(self) -> i32:
        """Goes back to the kept position, on any layout that fits it."""
        cell: i32
        self.sampler.shuffle()
        self.sampler.draw()
        self.field.lay(self.sampler.layout)
        for cell in range(self.field.grid.size):
            self.field.content[cell] |= UNCOVERED * (self.kept.state[cell] >= OPEN)
        self.field.safe_left = self.safe_left[self.planted]
        return self._restore_knowledge()

    def _restore_knowledge(self) -> i32:
        """Copying is far quicker than proving again, and most deals are over in a few moves."""
        index: i32
        self.known.reset(self.dealer.mines)
        self.known.state[:] = self.kept.state  # type: ignore[assignment]
        self.known.around[:] = self.kept.around  # type: ignore[assignment]
        self.known.need[:] = self.kept.need  # type: ignore[assignment]
        self.known.watched[:] = self.kept.watched  # type: ignore[assignment]
        self.known.unfinished[:] = self.kept.unfinished  # type: ignore[assignment]
        self.known.undecided = self.kept.undecided
        self.known.mines_found = self.kept.mines_found
        for index in range(self.kept.proven.size):
            self.known.proven.push(self.kept.proven.items[index])
        return 0
