"""Scores a puzzle as a board is scored, by rounds in which no cell opens. See docs/puzzles.md."""

from typing import Any

import cython
from cython import bint
from cython import int as i32
from cython.cimports.sapper._core.base.terms import UNDECIDED
from cython.cimports.sapper._core.deal.rater import with_round
from cython.cimports.sapper._core.deal.rating_terms import (
    BAND_SCORE,
    HARD_BAND,
    MOST_CLUES,
    MOST_HARD_POINTS,
    MOST_PLACES,
    USELESS,
)
from cython.cimports.sapper._core.deduce.pairs import list_subset

from sapper._core.base.buffers import Buffer
from sapper._core.base.stack import Stack
from sapper._core.deal.rater import Rater


class PuzzleRater:
    """The puzzle must have one solution, and the rater's field must hold it."""

    def __init__(self, rater: Rater) -> None:
        self.rater = rater
        self.rounds = rater.rounds
        self.known = rater.known
        self.undecided = Stack()

    def score_puzzle(self, clues: Buffer[int], with_total: bint) -> int:
        """`score` for callers in Python: it releases the GIL."""
        shown = cython.declare("const signed char[:, ::1]", clues)
        with cython.nogil:
            score: i32 = self.score(shown, with_total, USELESS)
        return score

    def next_round(self) -> Any:
        """The cells that the simplest steps decide from what is known. Past five clues, none."""
        with cython.nogil:
            self._find(False, MOST_CLUES - 1)
        return self.rounds.due.array()

    def score(self, clues: Buffer[int], with_total: bool, limit: i32) -> i32:
        """It stops once the score is over `limit`, and `is_stuck` if no allowed step was left."""
        top: i32 = HARD_BAND * BAND_SCORE + MOST_HARD_POINTS
        score: i32 = 0
        places: i32 = 0
        self.known.load(clues, -1)
        self.known.meter.spend(4 * self.known.grid.size)
        self.rater.place_cells.size = 0
        self.most_clues = self.single_cells = self.pair_rounds = self.group_rounds = 0
        self.is_stuck = False
        allowed: i32 = 1
        while allowed < MOST_CLUES - 1 and with_round(0, allowed + 1, USELESS) <= limit:
            allowed += 1
        while self.known.undecided:
            size: i32 = self._find(with_total, allowed)
            self.most_clues = max(self.most_clues, size)
            self.pair_rounds += size == 2
            self.group_rounds += size > 2
            if size > allowed:
                self.is_stuck = True
                return top + MOST_PLACES
            if size > 2 and places < MOST_PLACES:
                places += self._is_new_place()
            cells: i32 = self.rounds.prove(self.rounds.due)
            self.single_cells += cells if size == 1 else 0
            score = with_round(score, size, cells)
            if score >= top:
                score = top + places
            if score > limit:
                break
        return score

    def _find(self, with_total: bool, most_clues: i32) -> i32:
        """The clues that each step of the next round needs, or one over `most_clues`."""
        cell: i32
        self.rounds.due.size = 0
        if self.rounds.find_singles():
            return 1
        if most_clues < 2 or list_subset(self.known, self.rounds.due):
            return 2
        self.undecided.size = 0
        for cell in range(self.known.grid.size if most_clues > 2 else 0):
            if self.known.state[cell] == UNDECIDED:
                self.undecided.push(cell)
        self.known.meter.progress = 1 - self.known.undecided / (self.known.grid.cells + 0.0)
        self.rounds.search.allow_total(with_total)
        return self.rounds.fewest_clues(self.undecided, 0 if with_total else 3, most_clues)

    def _is_new_place(self) -> bool:
        index: i32
        is_new: bint = False
        for index in range(self.rounds.due.size):
            is_new = is_new or self.rater.is_far(self.rounds.due.items[index])
        for index in range(self.rounds.due.size if is_new else 0):
            self.rater.place_cells.push(self.rounds.due.items[index])
        return is_new
