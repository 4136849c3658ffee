"""A range of scores and one of 3BV, and how moving single mines brings a board into them."""

from cython import int as i32
from cython import longlong as i64
from cython.cimports.sapper._core.base.grid import kind_of, touches
from cython.cimports.sapper._core.deal.grader import count_bbbv
from cython.cimports.sapper._core.deal.rating_terms import BAND_SCORE, USELESS

from sapper._core.deal.dealer import Dealer
from sapper._core.deal.rater import Rater
from sapper._core.game.minefield import Minefield


class Wish:
    """A gap is how far the dealer's layout is from a range. With no `rater`, any score will do.

    No mine goes on the start, nor beside it if the deal `clears_around`. One board may take
    `max_tries` moves of a mine, and a layout is given up after `patience` in a row that bring it
    no closer.
    """

    def __init__(
        self,
        dealer: Dealer,
        field: Minefield,
        rater: Rater | None,
        scores: tuple[int, int],
        bbbv: tuple[int, int],
        clears_around: bool,
    ) -> None:
        self.dealer = dealer
        self.field = field
        self.rater = rater
        self.least_score, self.most_score = scores
        self.least_bbbv, self.most_bbbv = bbbv
        self.clears_around = clears_around
        self.max_tries = self.patience = self.tries_left = 0

    def begin(self, row: i32, column: i32) -> i32:
        self.row, self.column = row, column
        self.tries_left = self.max_tries
        return 0

    def bbbv_gap(self) -> i32:
        if self.least_bbbv <= 1 and self.most_bbbv >= self.field.grid.cells:
            return 0
        self.field.lay(self.dealer.layout)
        bbbv: i32 = count_bbbv(self.field)
        return max(self.least_bbbv - bbbv, bbbv - self.most_bbbv, 0)

    def score_gap(self) -> i32:
        if self.rater is None:
            return 0
        start: i32 = self.field.grid.cell(self.row, self.column)
        spent: i64 = self.field.meter.spent
        score: i32 = self.rater.score(self.dealer.layout, start, self.most_score // BAND_SCORE)
        # A board with long proofs takes many times the usual work, and counts as more tries.
        self.tries_left -= (self.field.meter.spent - spent) // 128 // self.field.grid.size
        return USELESS if score < 0 else max(self.least_score - score, score - self.most_score, 0)

    def approach(self) -> bool:
        """Moves mines at random, but takes back a move that widens the gap. True if it closes."""
        gap: i32 = self._gap(USELESS)
        patience: i64 = self.patience if self.dealer.mines and gap < USELESS else 0
        self.tries_left -= 1
        while gap and patience and self.tries_left > 0:
            patience -= 1
            mine: i32 = self._any_mine()
            destination: i32 = self._destination(mine)
            if destination < 0:
                continue
            self.tries_left -= 1
            self.dealer.layout[mine], self.dealer.layout[destination] = 0, 1
            new_gap: i32 = self._gap(gap)
            if new_gap > gap:
                self.dealer.layout[mine], self.dealer.layout[destination] = 1, 0
            elif new_gap < gap:
                gap, patience = new_gap, self.patience
        return gap == 0

    def _gap(self, limit: i32) -> i32:
        """Both gaps together, or anything over `limit` if they are."""
        gap: i32 = self.bbbv_gap()
        return gap if gap > limit else gap + self.score_gap()

    def _any_mine(self) -> i32:
        while True:
            cell: i32 = self.dealer.any_place()
            if self.dealer.layout[cell]:
                return cell

    def _destination(self, mine: i32) -> i32:
        """A free cell near the mine, near another or anywhere; or -1."""
        anchor: i32 = mine
        way: i32 = self.dealer.rng.below(3)
        if way:
            anchor = self._any_mine() if way == 1 else self.dealer.any_place()
        cell: i32 = self._near(anchor)
        start: i32 = self.field.grid.cell(self.row, self.column)
        if not cell or cell == start:
            return -1
        if self.clears_around and touches(self.field.grid, cell, start):
            return -1
        place: i32 = self.field.grid.place(cell)
        return -1 if self.dealer.layout[place] else place

    def _near(self, place: i32) -> i32:
        """A random cell within two steps of a place, or 0 for one that is off the board."""
        row: i32 = place // self.dealer.width
        column: i32 = place % self.dealer.width
        if self.field.grid.plain:
            row += self.dealer.rng.below(5) - 2
            column += self.dealer.rng.below(5) - 2
            inside: i32 = 0 <= row < self.dealer.height and 0 <= column < self.dealer.width
            return self.field.grid.cell(row, column) if inside else 0
        cell: i32 = self.field.grid.cell(row, column)
        for _ in range(2):
            kind = kind_of(self.field.grid, cell)
            direction: i32 = self.dealer.rng.below(kind.count + 1)  # The last is to stay.
            cell += kind.steps[direction] if direction < kind.count else 0
        return cell
