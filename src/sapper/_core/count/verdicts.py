"""Judges opening a cell by what can be known of the position. All verdicts come from here."""

import cython
import numpy as np
from cython import double as f64
from cython import int as i32
from cython.cimports.sapper._core.base.terms import MINE, SAFE, UNDECIDED
from cython.cimports.sapper._core.count.verdict_terms import (
    FORCED_GUESS,
    NEEDLESS_GUESS,
    PROVEN_MINE,
    PROVEN_SAFE,
    UNAVOIDABLE_GUESS,
    UNCOUNTED_GUESS,
)

from sapper._core.count.fifty_fifties import FiftyFifties
from sapper._core.count.logic import Logic
from sapper._core.deduce.knowledge import Knowledge

# A move that opens several cells gets the last of their verdicts in this order.
VERDICTS = ("safe", "forced-guess", "unavoidable-guess", "needless-guess", "unknown", "mine")


def even_share(known: Knowledge) -> f64:
    """The risk that stands in where a position cannot be counted."""
    left: f64 = known.total - known.mines_found
    return left / max(known.undecided, 1)


class CellJudge:
    """Works on the position that the logic holds, which needs its total."""

    def __init__(self, logic: Logic) -> None:
        self.logic = logic
        self.known = logic.known
        self.fifty_fifties = FiftyFifties(logic.counter)
        self.is_fresh = False  # Whether nothing was proven after the count.

    def reason_fully(self) -> None:
        with cython.nogil:
            self.reason_about(0)

    def reason_about(self, cell: i32) -> i32:
        """Proves all that can be proven, but stops once `cell` is safe. Cell 0 never is."""
        news: i32 = self.logic.step()
        while news and not self.logic.counted and self.known.state[cell] != SAFE:
            news = self.logic.step()
        self.is_fresh = not news
        return 0

    def verdict(self, cell: i32) -> i32:
        """The place in `VERDICTS`, for a covered cell that was reasoned about."""
        if self.known.state[cell] != UNDECIDED:
            return PROVEN_MINE if self.known.state[cell] == MINE else PROVEN_SAFE
        if not self.logic.counted:
            return UNCOUNTED_GUESS
        if not self.known.proven.size:
            return FORCED_GUESS
        return UNAVOIDABLE_GUESS if self.is_in_fifty_fifty(cell) else NEEDLESS_GUESS

    def is_in_fifty_fifty(self, cell: i32) -> bool:
        """If so, `fifty_fifties` has found its cells."""
        if not 0.5 - 1e-9 < self.risk(cell) < 0.5 + 1e-9:
            return False
        return self._count_afresh() and self.fifty_fifties.find_at(cell)

    def risk(self, cell: i32) -> f64:
        if self.known.state[cell] != UNDECIDED:
            return self.known.state[cell] == MINE
        return self.logic.counter.chance(cell) if self.logic.counted else even_share(self.known)

    def least_risk(self) -> f64:
        cell: i32
        if self.known.proven.size:
            return 0
        least: f64 = 1
        for cell in range(self.known.grid.size):
            if self.known.state[cell] == UNDECIDED:
                least = min(least, self.risk(cell))
        return least

    def chance_all_safe(self, cells: list[int]) -> float:
        """Of undecided cells in a counted position."""
        with cython.nogil:
            self._count_afresh()
        return self.fifty_fifties.joint.of(np.array(cells, np.intc), len(cells), len(cells))

    def _count_afresh(self) -> bool:
        """A joint chance needs a count of just the cells that are still undecided."""
        while not self.is_fresh:
            self.is_fresh = not self.logic.step()
        return self.logic.counted
