"""Plays a board in rounds. A round takes every step that is open and needs the fewest clues.

The order is that of the hints: single clues, pairs, groups, and only then the total. A whole round
is found before any of it is played, so the result does not depend on which way up the board is.
"""

from cython import bint
from cython import double as f64
from cython import int as i32
from cython.cimports.sapper._core.base.grid import BIT_COUNT
from cython.cimports.sapper._core.base.terms import (
    BY_COUNT,
    BY_START,
    COUNTED,
    MINED,
    SAFE,
    UNDECIDED,
)
from cython.cimports.sapper._core.deal.rating_terms import MOST_CLUES
from cython.cimports.sapper._core.deduce.pairs import apply_subset, list_around, list_subset

from sapper._core.base.buffers import octets
from sapper._core.base.stack import Stack
from sapper._core.deal.proof_search import ProofSearch
from sapper._core.game.referee import Referee


class Rounds:
    """`find` the cells that are `due`, `prove` them, and `open_proven`.

    `without_total` has the cells that the clues alone make certain, and those are `noted`. They
    stay certain until their round comes, so only the regions that change are counted again.
    """

    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.known = referee.known
        self.field = referee.field
        self.counter = referee.player.logic.counter
        self.frontier = self.counter.frontier
        self.search = ProofSearch(self.known, self.field)
        self.due = Stack()
        self.certain = Stack()
        self.unlike = Stack()
        self.without_total = Stack()
        self.noted = octets(self.known.grid.size)

    def begin(self, start: i32) -> i32:
        while self.without_total.size:
            self.noted[self.without_total.pop()] = False
        self.known.reset(self.field.mines)
        self.referee.open(start, BY_START)
        return 0

    def find(self, most_clues: i32) -> i32:
        """The clues that each step of the next round needs, beside any total; -1 if too many."""
        self.due.size = 0
        if self.find_singles():
            return 1
        if list_subset(self.known, self.due):
            return 2 if most_clues >= 2 else -1
        by_groups: bint = self._update_without_total()
        if by_groups:
            self.search.allow_total(False)
            clues: i32 = self.fewest_clues(self.without_total, 3, most_clues)
        elif self.list_certain():
            clues = self._fewest_clues_with_total(most_clues)
        else:
            return -1
        return clues if clues <= most_clues else -1

    def _fewest_clues_with_total(self, most: i32) -> i32:
        """Cells that touch the same clues have the same proofs, so one of each kind is searched."""
        index: i32
        self.unlike.size = 0
        for index in range(self.certain.size):
            if not self._has_like(self.unlike, self.certain.items[index]):
                self.unlike.push(self.certain.items[index])
        self.search.allow_total(True)
        clues: i32 = self.fewest_clues(self.unlike, 0, most)
        for index in range(self.certain.size):
            if self._has_like(self.due, self.certain.items[index]):
                self.due.push(self.certain.items[index])  # `prove` counts no cell twice.
        return clues

    def _has_like(self, cells: Stack, cell: i32) -> bool:
        index: i32
        for index in range(cells.size):
            if self.frontier.place[cells.items[index]] == self.frontier.place[cell]:
                return True
        return False

    def find_singles(self) -> i32:
        kept: i32 = 0
        index: i32
        for index in range(self.known.changed.size):
            clue: i32 = self.known.changed.items[index]
            around: i32 = self.known.around[clue]
            if self.known.need[clue] == 0 or self.known.need[clue] == BIT_COUNT[around]:
                list_around(self.known, clue, around, self.due)
            else:
                self.known.changed.items[kept] = clue
                kept += 1
        self.known.changed.size = kept
        self.known.apply_single()  # The clues that were kept prove nothing, and go on to the pairs.
        return self.due.size

    def _update_without_total(self) -> bool:
        """Says whether any of these cells is safe: mines alone would lead to no move."""
        index: i32
        self.frontier.gather_changed()
        for index in range(self.frontier.region_count):
            self._note_region(index)
        kept: i32 = 0
        any_safe: bint = False
        for index in range(self.without_total.size):
            cell: i32 = self.without_total.items[index]
            self.noted[cell] = self.known.state[cell] == UNDECIDED
            if self.noted[cell]:
                self.without_total.items[kept] = cell
                kept += 1
                any_safe |= self.is_safe(cell)
        self.without_total.size = kept
        return any_safe

    def _note_region(self, region: i32) -> i32:
        self.counter.weights.size = 0
        if self.counter.regions.count(region, False, self.counter.budget) != COUNTED:
            return 0
        self.counter.regions.share(region, self.counter.weights.constant(1))
        box: i32
        member: i32
        for box in range(self.frontier.first_box[region], self.frontier.first_box[region + 1]):
            chance: f64 = self.frontier.chance[box]
            for member in range(self.frontier.box_size[box] if chance == 0 or chance == 1 else 0):
                cell: i32 = self.frontier.box_cells[box, member]
                if not self.noted[cell]:
                    self.noted[cell] = True
                    self.without_total.push(cell)
        return 0

    def list_certain(self) -> bool:
        """Lists the cells that the clues and the total make `certain`, and says if one is safe."""
        self.certain.size = 0
        any_safe: bint = False
        cell: i32
        for cell in range(self.known.grid.size if self.counter.count() == COUNTED else 0):
            if self.known.state[cell] == UNDECIDED:
                chance: f64 = self.counter.chance(cell)
                if chance == 0 or chance == 1:
                    self.certain.push(cell)
                    any_safe |= chance == 0
        self.known.meter.spend(self.known.grid.size)
        return any_safe

    def fewest_clues(self, cells: Stack, least: i32, most: i32) -> i32:
        """The fewest clues that prove any of the certain `cells`, which are then `due`.

        It looks no further than `most`, and past that returns one more.
        """
        clues: i32
        index: i32
        self.due.size = 0
        for clues in range(least, most + 1):
            for index in range(cells.size):
                cell: i32 = cells.items[index]
                if clues == MOST_CLUES or self.search.proves(cell, clues):
                    self.due.push(cell)
            if self.due.size:
                return clues
        return most + 1

    def prove(self, cells: Stack) -> i32:
        """Returns how many different cells they were."""
        news: i32 = 0
        index: i32
        for index in range(cells.size):
            news += self.known.prove(
                cells.items[index], not self.is_safe(cells.items[index]), BY_COUNT
            )
        return news

    def open_proven(self) -> i32:
        self.known.meter.progress = 1 - self.known.undecided / (self.known.grid.cells + 0.0)
        while self.known.proven.size:
            cell: i32 = self.known.proven.pop()
            if self.known.state[cell] == SAFE:
                self.referee.open(cell, BY_COUNT)
                self.known.meter.spend(16)
        return 0

    def play_easily(self, with_pairs: bool) -> i32:
        """Takes all steps of one clue, or of two as well. In any order they end in one position."""
        while self.known.apply_single() or (with_pairs and apply_subset(self.known)):
            self.open_proven()
        return 0

    def is_safe(self, cell: i32) -> bool:
        return not self.field.content[cell] & MINED
