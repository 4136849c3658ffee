"""Scores a board by the rounds that clear it. docs/difficulty.md has the definition."""

import cython
from cython import bint
from cython import int as i32
from cython.cimports.sapper._core.deal.rating_terms import (
    BAND_SCORE,
    HARD_BAND,
    MOST_CLUES,
    MOST_HARD_POINTS,
    MOST_PLACES,
    TIGHT_CELLS,
)
from cython.cimports.sapper._core.deduce.pairs import apply_subset

from sapper._core.base.buffers import Buffer
from sapper._core.base.stack import Stack
from sapper._core.deal.rounds import Rounds
from sapper._core.game.referee import Referee

# The least score of each rating from 1 to 10, and then a score that no board has.
RATING_SCORES = (
    *[band * BAND_SCORE + points for band in (0, 1, 2) for points in (0, 4, 7)],
    2 * BAND_SCORE + MOST_HARD_POINTS + MOST_PLACES,
    3 * BAND_SCORE,
)


def with_round(score: i32, clues: i32, cells: i32) -> i32:
    """The score after one more round, whose steps need so many clues and decide so many cells."""
    extra_clues: i32 = max(clues - 1, 0)
    band: i32 = min(extra_clues, HARD_BAND)
    if band < score // BAND_SCORE:
        return score
    points: i32 = extra_clues + (cells <= TIGHT_CELLS)
    return min(max(score, band * BAND_SCORE) + points, (band + 1) * BAND_SCORE - 1)


class Rater:
    """A score is finer than a rating, so that steering can tell when a board has come closer."""

    def __init__(self, referee: Referee) -> None:
        self.rounds = Rounds(referee)
        self.known = referee.known
        self.field = referee.field
        self.place_cells = Stack()
        self.most_clues = 0  # That any round of the last board needed.

    def score_board(self, layout: Buffer[int], start: i32) -> int:
        """`score` for callers in Python: it releases the GIL."""
        mines = cython.declare("const unsigned char[::1]", layout)
        with cython.nogil:
            score: i32 = self.score(mines, start, HARD_BAND)
        return score

    def score(self, layout: Buffer[int], start: i32, top_band: i32) -> i32:
        """-1 if the board needs a guess, or a step above `top_band`."""
        self.field.lay(layout)
        self.rounds.begin(start)
        self.most_clues = 0
        score: i32 = 0
        while self.field.safe_left:
            clues: i32 = self.rounds.find(MOST_CLUES if top_band == HARD_BAND else top_band + 1)
            if clues < 0:
                return -1
            score = with_round(score, clues, self.rounds.prove(self.rounds.due))
            self.rounds.open_proven()
            if score >= BAND_SCORE:  # The rounds of a lower band no longer count.
                self.rounds.play_easily(score >= HARD_BAND * BAND_SCORE)
            self.most_clues = max(self.most_clues, clues)
        if score >= HARD_BAND * BAND_SCORE + MOST_HARD_POINTS:
            return HARD_BAND * BAND_SCORE + MOST_HARD_POINTS + self._count_places(layout, start)
        return score

    def measure(self, clues: bytes, until_safe: bint) -> tuple[int, int, bool]:
        """What it takes to find all that is certain in a position, or with `until_safe` one move.

        It gives the clues of the largest step, the cells that simpler steps had left (with
        `until_safe`, the safe cells), and whether single clues and pairs were enough.
        The field must hold mines that fit the position. Which they are makes no difference.
        """
        self.known.load_bytes(clues, self.field.mines)
        most: i32 = 1
        by_pairs: bint = True
        left: i32 = self.known.undecided
        self.known.apply_single()
        while not (until_safe and self.known.proven.size):
            before: i32 = self.known.undecided
            while apply_subset(self.known):
                self.known.apply_single()
            size: i32 = 2
            if self.known.undecided == before:
                self.rounds.list_certain()
                if not self.rounds.certain.size:
                    break
                self.rounds.search.allow_total(True)
                size = self.rounds.fewest_clues(self.rounds.certain, 0, MOST_CLUES)
                by_pairs = False
                self.rounds.prove(self.rounds.due)
                self.known.apply_single()
            if size > most:
                most, left = size, before
        cells: i32 = self.known.proven.size if until_safe else left - self.known.undecided
        return most, cells, by_pairs

    def _count_places(self, layout: Buffer[int], start: i32) -> i32:
        self.field.lay(layout)
        self.rounds.begin(start)
        self.place_cells.size = 0
        places: i32 = 0
        while places < MOST_PLACES and self.play_to_place(1):
            places += 1
        return places

    def play_to_place(self, least_left: i32) -> bool:
        """Plays on to a new place where nothing short of three clues makes progress.

        There it proves all that can be proven, and opens nothing. So no order of play could pass
        with fewer such stops. False at a guess, or with fewer than `least_left` safe cells left.
        """
        index: i32
        self.rounds.open_proven()
        while self.field.safe_left >= least_left:
            if not self.known.apply_single() and not apply_subset(self.known):
                if not self.rounds.list_certain():
                    return False
                is_place: bint = self._is_new_place()
                self.rounds.prove(self.rounds.certain)
                if is_place:
                    for index in range(self.rounds.certain.size):
                        self.place_cells.push(self.rounds.certain.items[index])
                    return True
            self.rounds.open_proven()
        return False

    def _is_new_place(self) -> bool:
        index: i32
        for index in range(self.rounds.certain.size):
            cell: i32 = self.rounds.certain.items[index]
            if self.rounds.is_safe(cell) and self.is_far(cell):
                self.rounds.search.allow_total(True)
                return self.rounds.fewest_clues(self.rounds.certain, 2, 2) > 2
        return False

    def is_far(self, cell: i32) -> bool:
        """Whether no clue could touch both this cell and one decided at an earlier place."""
        index: i32
        for index in range(self.place_cells.size):
            if self.known.grid.are_near(cell, self.place_cells.items[index]):
                return False
        return True
