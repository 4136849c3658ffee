"""The inputs of the look-ahead's corrections, which `score_terms.pxd` lists.

They take one pass over the boxes, where those of the learned value take one over the cells.
"""

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.libc.math import fabs, sqrt
from cython.cimports.sapper._core.base.grid import BIT_COUNT
from cython.cimports.sapper._core.base.terms import MINE, OUTSIDE, UNDECIDED
from cython.cimports.sapper._core.search.score_terms import (
    ANY_SAFE,
    DEAD_SAFE_CELLS,
    FEW_LAYOUTS,
    FEW_UNSEEN,
    FIRST_SAFETY,
    FRONTIER_SIZE,
    GREATEST_PATTERN,
    GUESS_BLANK,
    GUESS_QUIET,
    GUESS_SAFETY,
    GUESS_STAKE,
    GUESS_UNSEEN,
    MORE_BOXES,
    MORE_CELLS,
    MORE_DOUBT,
    MORE_EVEN_PAIRS,
    MORE_FIXED_REGIONS,
    MORE_FIXED_RISK,
    MORE_HALVES,
    MORE_MINES,
    MORE_PAIR_RISK,
    MORE_PATTERN_SQUARES,
    MORE_REGION_RISK,
    MORE_REGIONS,
    MORE_SQUARE_RISK,
    MORE_UNSEEN_RISK,
    NEED,
    NEIGHBOURS_LEAST_ROOM,
    NEIGHBOURS_ROOM,
    NEIGHBOURS_STAKE,
    NEW_MINES,
    NEXT_SAFETY,
    OPENED,
    OWN_BLANK,
    OWN_BORDER,
    OWN_BOX_SIZE,
    OWN_QUIET,
    OWN_REGION_FIXED,
    OWN_REGION_SIZE,
    OWN_RISK,
    OWN_SIDES,
    OWN_SPREAD,
    OWN_STAKE,
    OWN_UNCERTAIN,
    OWN_UNSEEN,
    OWN_WALLS,
    SAFE_CELLS_BLANK,
    SAFE_CELLS_NARROWEST,
    SAFE_CELLS_QUIET,
    SAFE_CELLS_ROOT,
    SAFE_CELLS_SPREAD,
    SAFE_CELLS_UNSEEN,
    SEVERAL_SAFE,
    SHARE_ROOT,
    SMALLNESS,
    TERMS,
    TOP_SAFETY,
    UNSEEN_RISK,
)

from sapper._core.search.features import enum_names
from sapper._core.search.position_summary import PositionSummary


def term_names() -> list[str]:
    return enum_names(globals())


class ScoreTerms:
    """It keeps the sums of the position `before` any guess, to find what a number changes."""

    def __init__(self, summary: PositionSummary) -> None:
        self.summary = summary
        self.patterns = summary.patterns
        self.counter = summary.counter
        self.known = summary.known
        self.frontier = summary.frontier
        self.before = [0.0 for _ in range(TERMS)]

    def begin(self) -> i32:
        """Reads a freshly counted position, whose patterns are estimated."""
        terms: cython.p_float = self.before
        self._sum_up(terms)
        terms[SMALLNESS] = 1 / sqrt(self.known.undecided)
        terms[FEW_UNSEEN] = 1 / sqrt(self.counter.outside + 4)
        terms[FEW_LAYOUTS] = 1 / sqrt(max(self.counter.log_layouts(), 4.0))
        terms[OPENED] = 1 / sqrt(self.known.grid.cells - self.known.undecided + 1)
        terms[UNSEEN_RISK] = terms[MORE_UNSEEN_RISK]
        terms[TOP_SAFETY] = terms[GUESS_SAFETY]
        terms[FRONTIER_SIZE] = sqrt(terms[MORE_CELLS])
        return 0

    def of_candidate(self, cell: i32, stake: f64, terms: cython.p_float) -> i32:
        """Writes the terms of the position and of a cell, before any variation is counted."""
        index: i32
        for index in range(SHARE_ROOT):
            terms[index] = self.before[index] if index < OWN_RISK else 0
        chance: f64 = self.counter.chance(cell)
        self.summary.survey(cell, chance)
        terms[OWN_RISK] = chance
        terms[OWN_STAKE] = stake
        terms[OWN_BLANK] = self.summary.blank
        terms[OWN_QUIET] = self.summary.quiet
        terms[OWN_SPREAD] = self.summary.spread
        terms[OWN_UNSEEN] = self.summary.unseen
        terms[OWN_UNCERTAIN] = self.summary.uncertain
        box: i32 = self.frontier.place[cell] - 1
        if box >= 0:
            region: i32 = self.frontier.box_region[box]
            terms[OWN_BOX_SIZE] = self.frontier.box_size[box]
            terms[OWN_REGION_SIZE] = sqrt(self.frontier.region_cells[region])
            terms[OWN_REGION_FIXED] = self.counter.regions.span[region] == 1
        terms[NEIGHBOURS_LEAST_ROOM] = 8
        for index in range(8):
            near: i32 = cell + self.known.grid.square.steps[index]
            state: i32 = self.known.state[near]
            terms[OWN_WALLS] += state == MINE
            terms[OWN_BORDER] += state == OUTSIDE
            if state == UNDECIDED:
                room: cython.float = BIT_COUNT[self.known.around[near]]
                terms[NEIGHBOURS_ROOM] += room
                terms[NEIGHBOURS_LEAST_ROOM] = min(terms[NEIGHBOURS_LEAST_ROOM], room)
                terms[NEIGHBOURS_STAKE] += self.patterns.stakes[near]
        sides: i32 = 0b01011010  # Above, left, right and below.
        terms[OWN_SIDES] = BIT_COUNT[self.known.around[cell] & sides]
        return 0

    def of_number(self, cell: i32, share: f64, terms: cython.p_float) -> i32:
        """Writes the other terms, for the variation just counted and ranked."""
        index: i32
        self.patterns.estimate()
        self._sum_up(terms)
        terms[SHARE_ROOT] = sqrt(share)
        terms[NEED] = self.known.need[cell]
        terms[FIRST_SAFETY] = max(self.summary.safety[0], 0.4)
        terms[NEXT_SAFETY] = max(self.summary.safety[1], 0.4)
        terms[ANY_SAFE] = terms[SAFE_CELLS_ROOT] > 0
        terms[SEVERAL_SAFE] = terms[SAFE_CELLS_ROOT] > 1
        terms[SAFE_CELLS_ROOT] = sqrt(terms[SAFE_CELLS_ROOT])
        terms[SAFE_CELLS_UNSEEN] = sqrt(terms[SAFE_CELLS_UNSEEN])
        terms[SAFE_CELLS_SPREAD] = sqrt(terms[SAFE_CELLS_SPREAD])
        terms[DEAD_SAFE_CELLS] = sqrt(terms[DEAD_SAFE_CELLS])
        terms[NEW_MINES] = sqrt(terms[NEW_MINES])
        for index in range(MORE_UNSEEN_RISK, TERMS):
            terms[index] -= self.before[index]
        return 0

    def _sum_up(self, terms: cython.p_float) -> i32:
        """Writes the last count's plain sums, where `of_number` leaves roots and changes."""
        index: i32
        box: i32
        for index in range(SHARE_ROOT, TERMS):
            terms[index] = 0
        terms[GUESS_SAFETY] = 0.4
        terms[MORE_UNSEEN_RISK] = self.counter.outside_chance if self.counter.outside else 0
        for index in range(self.counter.active.size):
            region: i32 = self.counter.active.items[index]
            least: f64 = 1
            for box in range(self.frontier.first_box[region], self.frontier.first_box[region + 1]):
                least = min(least, self._add_box(box, terms))
            if 0 < least < 1:
                fixed: cython.bint = self.counter.regions.span[region] == 1
                terms[MORE_FIXED_REGIONS if fixed else MORE_REGIONS] += 1
                terms[MORE_FIXED_RISK if fixed else MORE_REGION_RISK] += least
        terms[GREATEST_PATTERN] = self.patterns.greatest
        terms[MORE_PAIR_RISK] = self.patterns.risk[0]
        terms[MORE_SQUARE_RISK] = self.patterns.risk[1]
        for index in range(self.patterns.count):
            estimate: f64 = self.patterns.estimates[index]
            terms[MORE_PATTERN_SQUARES] += estimate * estimate
        return 0

    def _add_box(self, box: i32, terms: cython.p_float) -> f64:
        member: i32
        chance: f64 = self.frontier.chance[box]
        size: i32 = self.frontier.box_size[box]
        if chance == 0:
            for member in range(size):
                self._add_safe_cell(self.frontier.box_cells[box, member], terms)
        elif chance == 1:
            terms[NEW_MINES] += size
        else:
            terms[MORE_CELLS] += size
            terms[MORE_MINES] += size * chance
            terms[MORE_DOUBT] += size * chance * (1 - chance)
            terms[MORE_BOXES] += 1
            half: cython.bint = fabs(chance - 0.5) < 1e-6
            terms[MORE_HALVES] += half * size
            terms[MORE_EVEN_PAIRS] += half and size == 2
            if 1 - chance > terms[GUESS_SAFETY] + 1e-6:
                self._offer_guess(box, terms)
        return chance

    def _add_safe_cell(self, cell: i32, terms: cython.p_float) -> i32:
        self.summary.survey(cell, 0)
        if self.summary.dead:
            terms[DEAD_SAFE_CELLS] += 1
            return 0
        terms[SAFE_CELLS_ROOT] += 1
        terms[SAFE_CELLS_BLANK] += (1 - terms[SAFE_CELLS_BLANK]) * self.summary.blank
        if self.summary.unseen:
            terms[SAFE_CELLS_QUIET] += (1 - terms[SAFE_CELLS_QUIET]) * self.summary.quiet
        terms[SAFE_CELLS_UNSEEN] += self.summary.unseen
        terms[SAFE_CELLS_SPREAD] += self.summary.spread
        narrowness: f64 = 1 / (1 + self.summary.unseen + self.summary.spread)
        terms[SAFE_CELLS_NARROWEST] = max(terms[SAFE_CELLS_NARROWEST], narrowness)
        return 0

    def _offer_guess(self, box: i32, terms: cython.p_float) -> i32:
        """Makes the most promising living cell of a box the next guess."""
        member: i32
        chance: f64 = self.frontier.chance[box]
        best: f64 = -1
        for member in range(self.frontier.box_size[box]):
            cell: i32 = self.frontier.box_cells[box, member]
            self.summary.survey(cell, chance)
            if not self.summary.dead and self.summary.blank + self.summary.quiet > best:
                best = self.summary.blank + self.summary.quiet
                terms[GUESS_SAFETY] = 1 - chance
                terms[GUESS_BLANK] = self.summary.blank
                terms[GUESS_QUIET] = self.summary.quiet
                terms[GUESS_UNSEEN] = self.summary.unseen
                terms[GUESS_STAKE] = min(self.patterns.stakes[cell], 2 * chance)
        return 0
