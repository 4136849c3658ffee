"""Makes a puzzle: lays mines, shows every number, and hides those that it can do without."""

import cython
from cython import bint
from cython import int as i32
from cython import longlong as i64
from cython import ulonglong as u64
from cython.cimports.sapper._core.base.grid import BIT_COUNT, kind_of
from cython.cimports.sapper._core.base.terms import COUNTED, IMPOSSIBLE, TOO_HARD
from cython.cimports.sapper._core.deal.rating_terms import (
    BAND_SCORE,
    HARD_BAND,
    MOST_HARD_POINTS,
    MOST_PLACES,
    USELESS,
)

from sapper._core.base.buffers import ints
from sapper._core.base.stack import Stack
from sapper._core.deal.dealer import Dealer
from sapper._core.puzzle.layout_search import LayoutSearch
from sapper._core.puzzle.puzzle_rater import PuzzleRater


class PuzzleMaker:
    """Makes drafts until one has a score in the range, or the `budget` of work is spent.

    `spare` has the shown cells that may yet be hidden, in the order in which they are tried.
    """

    def __init__(
        self, dealer: Dealer, rater: PuzzleRater, scores: tuple[int, int], budget: i64
    ) -> None:
        self.dealer = dealer
        self.grid = dealer.grid
        self.meter = dealer.meter
        self.rater = rater
        self.search = LayoutSearch(self.grid, self.meter)
        self.spare = Stack()
        self.buried = Stack()
        self.clues = ints(self.grid.height, self.grid.width, kind="int8")
        self.clues[:, :] = -2
        self.least_score, self.most_score = scores
        if self.most_score >= HARD_BAND * BAND_SCORE + MOST_HARD_POINTS + MOST_PLACES:
            self.most_score = USELESS
        self.budget = budget

    def make(self, seed: u64, index: u64) -> bool:
        """Leaves the puzzle in `clues`, and its solution in the dealer's layout."""
        made: bint = False
        with cython.nogil:
            self.dealer.rng.start(seed, index)
            self.deadline = self.meter.spent + self.budget
            self.drafts = 0
            while not made and self.meter.spent < self.deadline and self._lay_mines():
                self.drafts += 1
                made = self._draft()
        return made

    def _draft(self) -> bool:
        self._show_all()
        if self.most_score >= HARD_BAND * BAND_SCORE:
            # Hard steps are slow to find, so the first try hides all that it can and is rated once.
            if self._hide_spare(USELESS) < 0:
                return False
            if self.most_score == USELESS and not self.least_score:
                return True
            limit: i32 = self.least_score - 1 if self.most_score == USELESS else self.most_score
            first_score: i32 = self.rater.score(self.clues, False, limit)
            if first_score <= self.most_score:
                return first_score >= self.least_score
            if not self._lay_mines():
                return False
            self._show_all()
            self._hide_spare(HARD_BAND * BAND_SCORE - 1)
        # Hiding a number can lower the score, so those that were put back are tried again.
        hidden: i32 = 1
        while hidden > 0:
            hidden = self._hide_spare(self.most_score)
        score: i32 = self.rater.score(self.clues, False, self.most_score)
        return hidden == 0 and self.least_score <= score <= self.most_score

    def _lay_mines(self) -> bool:
        """No number could tell of a buried mine, which has no safe neighbour. Those are moved."""
        place: i32
        self.search.clear()
        self.buried.size = 0
        for place in range(self.grid.area):
            self.dealer.layout[place] = 0
        mines: i32 = 0
        while mines < self.dealer.mines:
            place = self.dealer.any_place()
            if not self.dealer.layout[place]:
                self._toggle(self._cell_at(place))
                self.buried.push(self._cell_at(place))
                mines += 1
        self.meter.spend(16 * cython.cast(i64, self.grid.size) + 2000)
        while self.buried.size and self.meter.spent < self.deadline:
            mine: i32 = self.buried.pop()
            if self._is_buried(mine):
                self._move(mine, self._cell_at(self.dealer.any_place()))
                self.meter.spend(64)
        return not self.buried.size

    def _move(self, mine: i32, cell: i32) -> i32:
        """A move that buries more mines is nearly always taken back."""
        direction: i32
        first: i32 = self.buried.size
        if self.search.mined[cell]:
            return self.buried.push(mine)
        self._toggle(mine)
        self._toggle(cell)
        kind = kind_of(self.grid, cell)
        for direction in range(kind.count + 1):
            near: i32 = cell + kind.steps[direction] if direction < kind.count else cell
            if self._is_buried(near):
                self.buried.push(near)
        if self.buried.size > first + 1 and self.dealer.rng.below(256):
            self._toggle(cell)
            self._toggle(mine)
            self.buried.size = first
            self.buried.push(mine)
        return 0

    def _is_buried(self, cell: i32) -> bool:
        direction: i32
        if not self.search.mined[cell]:
            return False
        kind = kind_of(self.grid, cell)
        for direction in range(kind.count):
            near: i32 = cell + kind.steps[direction]
            if not self.search.mined[near] and self.grid.place(near) >= 0:
                return False
        return True

    def _toggle(self, cell: i32) -> i32:
        self.dealer.layout[self.grid.place(cell)] ^= 1
        return self.search.toggle(cell)

    def _cell_at(self, place: i32) -> i32:
        return self.grid.cell(place // self.grid.width, place % self.grid.width)

    def _show_all(self) -> i32:
        rank: i32
        self.rater.rater.field.lay(self.dealer.layout)
        self.spare.size = 0
        for rank in range(self.grid.cells):
            cell: i32 = self._cell_at(self.dealer.places[rank] if self.dealer.has_holes else rank)
            self._show(cell, False)
            if not self.search.mined[cell]:
                self._show(cell, True)
                self.spare.push(cell)
                other: i32 = self.dealer.rng.below(self.spare.size)
                self.spare.items[self.spare.size - 1] = self.spare.items[other]
                self.spare.items[other] = cell
        return 0

    def _show(self, cell: i32, shown: bool) -> i32:
        number: i32 = BIT_COUNT[self.search.mines_around[cell]] if shown else -1
        self.search.number[cell] = self.clues[self.grid.row(cell), self.grid.column(cell)] = number
        return self.search.set_free(cell, not shown)

    def _hide_spare(self, limit: i32) -> i32:
        """Hides each number that can go within a limit of score. Returns how many, or -1."""
        hidden: i32 = 0
        kept: i32 = 0
        index: i32
        for index in range(self.spare.size):
            cell: i32 = self.spare.items[index]
            self._show(cell, False)
            status: i32 = self._find_other_layout(cell)
            if status == TOO_HARD:
                return -1
            is_needed: bint = status == COUNTED
            if not is_needed and limit != USELESS:
                is_needed = self.rater.score(self.clues, False, limit) > limit
                # A puzzle that is stuck stays so with fewer numbers.
                if is_needed and not (self.rater.is_stuck and limit == self.most_score):
                    self.spare.items[kept] = cell
                    kept += 1
            if is_needed:
                self._show(cell, True)
            hidden += not is_needed
            self.meter.progress = index / (self.spare.size + 0.0)
        self.spare.size = kept
        return hidden

    def _find_other_layout(self, cell: i32) -> i32:
        """With this number there was none, so one must differ on its cell or beside it.

        One of those cells may be easy to change while another is hard to rule out, so they take
        turns, with more work allowed each time. What a search has learnt is kept for its next turn.
        """
        allowance: i64 = 150
        status: i32 = TOO_HARD
        while status == TOO_HARD and self.meter.spent < self.deadline:
            status = self._change_any(cell, allowance)
            allowance *= 4
        self.search.forget()
        return status

    def _change_any(self, cell: i32, allowance: i64) -> i32:
        direction: i32
        status: i32 = IMPOSSIBLE
        kind = kind_of(self.grid, cell)
        for direction in range(-1, kind.count):
            self.search.work_left = min(allowance, self.deadline - self.meter.spent)
            found: i32 = self.search.change(
                cell + kind.steps[direction] if direction >= 0 else cell
            )
            if found == COUNTED:
                return COUNTED
            if found == TOO_HARD:
                status = TOO_HARD
        return status
