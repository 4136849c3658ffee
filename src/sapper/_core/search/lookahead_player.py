"""The players `strong` and `best`: exact play where it is within reach, else a look ahead."""

from collections.abc import Callable

import cython
import numpy as np
from cython import int as i32
from cython import longlong as i64
from cython import ulonglong as u64
from cython.cimports.libc.math import log
from cython.cimports.sapper._core.base.bits import without_first
from cython.cimports.sapper._core.base.grid import first_neighbour, kind_of
from cython.cimports.sapper._core.base.terms import (
    BY_GUESS,
    FROM_ENCLOSED,
    FROM_ENDGAME,
    FROM_FIFTY_FIFTY,
    FROM_LOOKAHEAD,
    MINE,
    SAFE,
    UNDECIDED,
)
from cython.cimports.sapper._core.search.layout_rows import MINE_BYTE

from sapper._core.base.buffers import ints, words
from sapper._core.count.fifty_fifties import FiftyFifties
from sapper._core.count.logic import Logic
from sapper._core.game.plain_player import PlainPlayer
from sapper._core.game.records import (
    Choice,
    EnclosedGuess,
    FiftyFiftyGuess,
    Grounds,
    Overview,
    SearchedGuess,
)
from sapper._core.search.endgame import Endgame
from sapper._core.search.fitted import FittedLookahead
from sapper._core.search.layouts import Layouts
from sapper._core.search.learned import LearnedLookahead
from sapper._core.search.lookahead import Lookahead
from sapper._core.search.settings import SearchSettings

# The rivals of a perfect move that are searched for its record.
_SEARCHED_RIVALS = 12


class LookaheadPlayer(PlainPlayer):
    """While `reporting`, a guess is not taken from memory and all its rivals are scored."""

    def __init__(self, logic: Logic, settings: SearchSettings) -> None:
        PlainPlayer.__init__(self, logic)
        self.frontier = logic.frontier
        kind: type[Lookahead] = Lookahead
        if self.grid.plain and (settings.weights or settings.corrections):  # They know no other.
            kind = LearnedLookahead if settings.weights else FittedLookahead
        self.lookahead = kind(self.counter, settings)
        self.fifty_fifties = FiftyFifties(self.counter)
        self.endgame = Endgame(Layouts(self.frontier))
        self.use_fifty_fifties = settings.fifty_fifties
        self.use_enclosed = settings.enclosed_regions
        self.endgame_layouts = settings.endgame_layouts
        self.endgame_budget = settings.endgame_budget
        self.reporting = False
        self.remembered_until = 24  # Guesses are remembered while so few cells are decided.
        self.remembered = words(1 << 17)
        self.remembered_cells = ints(self.remembered.shape[0])

    def move(self) -> Choice:
        self.reporting = True
        try:
            choice = PlainPlayer.move(self)
        finally:
            self.reporting = False
        if self.method != BY_GUESS:
            return choice
        return choice._replace(
            grounds=self._grounds(self.grid.cell(choice.cell[0], choice.cell[1]))
        )

    def _grounds(self, cell: i32) -> Grounds:
        if self.basis == FROM_FIFTY_FIFTY:
            return FiftyFiftyGuess(certain=self.risk > 0.5 - 1e-9)
        if self.basis == FROM_LOOKAHEAD:
            return self.lookahead.grounds(cell)
        wins, layouts = self.endgame.wins, self.endgame.layouts.count
        if self.basis == FROM_ENCLOSED:
            return EnclosedGuess(wins, layouts)
        rivals = self.endgame.searched_moves(_SEARCHED_RIVALS)
        best_first = sorted(rivals, key=lambda rival: -(rival.win_probability or 0))
        return SearchedGuess(wins, layouts, tuple(best_first))

    def counted_guess(self) -> i32:
        return self.forced_guess() or self.searched_guess() or self.weighed_guess()

    def forced_guess(self) -> i32:
        """A guess that no later clue can spare, or 0. It is made at once: its number may help."""
        index: i32
        for index in range(self.frontier.region_count if self.use_enclosed else 0):
            if not self._is_enclosed(index):
                continue
            listed: cython.bint = self.endgame.layouts.list_region(index, self.endgame_layouts)
            if listed and self.endgame.solve(self.endgame_budget):
                return self._endgame_move(FROM_ENCLOSED)
        if not (self.use_fifty_fifties and self.fifty_fifties.find(1)):
            return 0
        # The two cells of a pair tell the same. One side of a larger group may tell more.
        cell: i32 = self.searched_guess() if self.fifty_fifties.ends.items[0] > 2 else 0
        if cell:
            return cell
        self.basis = FROM_FIFTY_FIFTY
        self.risk = 0.5
        return self.fifty_fifties.cells.items[0]

    def _is_enclosed(self, region: i32) -> bool:
        """Whether a region is a game of its own: its mines are fixed and it sees no other cell."""
        if self.counter.regions.span[region] > 1:
            return False
        first: i32 = self.frontier.first_box[region]
        end: i32 = self.frontier.first_box[region + 1]
        box: i32
        member: i32
        for box in range(first, end):
            for member in range(self.frontier.box_size[box]):
                cell: i32 = self.frontier.box_cells[box, member]
                around: i32 = self.known.around[cell]
                while around:
                    near: i32 = first_neighbour(self.grid, cell, around)
                    if not first < self.frontier.place[near] <= end:
                        return False
                    around = without_first(around)
        return True

    def searched_guess(self) -> i32:
        """The perfect move if the search ends within its budget, or 0."""
        if self._list_all(self.endgame_layouts) and self.endgame.solve(self.endgame_budget):
            return self._endgame_move(FROM_ENDGAME)
        return 0

    def _list_all(self, layouts: i32) -> bool:
        if self.counter.log_layouts() > log(layouts + 0.5):
            return False
        return self.endgame.layouts.list_all(self.counter.outside, layouts)

    def _endgame_move(self, basis: i32) -> i32:
        cell: i32 = self.endgame.layouts.cells.items[self.endgame.column]
        self.basis = basis
        self.risk = self.counter.chance(cell) if self.known.state[cell] == UNDECIDED else 0
        return cell

    def weighed_guess(self) -> i32:
        # The same few positions begin most games.
        early: cython.bint = self.grid.cells - self.known.undecided <= self.remembered_until
        key: u64 = self.known.fingerprint() if early and not self.reporting else 0
        slot: i32 = key & (self.remembered.shape[0] - 1)
        if key and self.remembered[slot] == key:
            self.risk = self.counter.chance(self.remembered_cells[slot])
            return self.remembered_cells[slot]
        self.lookahead.thorough = self.reporting
        self.lookahead.shortlist()
        self.basis = FROM_FIFTY_FIFTY
        best: i32 = self.lookahead.weigh_patterns()
        if best < 0:
            self.basis = FROM_LOOKAHEAD
            best = self.lookahead.choose()
        self.risk = 1 - self.lookahead.safeties[best]
        if key:
            self.remembered[slot] = key
            self.remembered_cells[slot] = self.lookahead.cells[best]
        return self.lookahead.cells[best]

    def settle(self) -> bool:
        """Proves all that can be proven, and returns whether the position is freshly counted."""
        with cython.nogil:
            while self.logic.step():
                pass
        return self.logic.counted

    def overview(self) -> Overview | None:
        """Of the loaded position, or None if it cannot be counted."""
        if not self.settle():
            return None
        chances = np.empty((self.grid.height, self.grid.width))
        self.counter.write_chances(chances)
        self.fifty_fifties.find(self.grid.cells)
        fifty_fifties = self.fifty_fifties.found()
        dead = [self.grid.locate(cell) for cell in self.lookahead.dead_cells()]  # Spoils the count.
        return Overview(float(np.nanmin(chances)), fifty_fifties, tuple(dead))

    def chances_after(
        self, cells: list[int], layouts: i32, budget_for: Callable[[int], int]
    ) -> list[float] | None:
        """The loaded position's chance under perfect play from each cell, or from the best for 0.

        Enclosed regions are games of their own, so their chances are multiplied. None if one, or
        the rest, has more `layouts`, or passes the budget for its number. The proofs are spoilt.
        """
        if not self.settle():
            return None
        chances = [float(self.known.state[cell] != MINE) for cell in cells]
        region: i32
        column: i32
        for region in range(self.frontier.region_count):
            if not self._is_enclosed(region) or self._touches_safe_cell(region):
                continue
            listed = self.endgame.layouts.list_region(region, layouts)
            if not (listed and self._multiply_by_table(chances, cells, budget_for)):
                return None
            for column in range(
                self.endgame.layouts.cells.size
            ):  # Any layout will do for the rest.
                mined: cython.bint = self.endgame.layouts.shown(0, column) == MINE_BYTE
                self.known.prove(self.endgame.layouts.cells.items[column], mined, BY_GUESS)
        if not self.settle():
            return None
        if not self.known.undecided:
            return chances
        searched = self._list_all(layouts) and self._multiply_by_table(chances, cells, budget_for)
        return chances if searched else None

    def _touches_safe_cell(self, region: i32) -> bool:
        """Whether a cell that is safe and still covered has more to tell about a region."""
        box: i32
        member: i32
        direction: i32
        for box in range(self.frontier.first_box[region], self.frontier.first_box[region + 1]):
            for member in range(self.frontier.box_size[box]):
                cell: i32 = self.frontier.box_cells[box, member]
                kind = kind_of(self.grid, cell)
                for direction in range(kind.count):
                    if self.known.state[cell + kind.steps[direction]] == SAFE:
                        return True
        return False

    def _multiply_by_table(
        self, chances: list[float], cells: list[int], budget_for: Callable[[int], int]
    ) -> bool:
        budget: i64 = budget_for(self.endgame.layouts.count)
        with cython.nogil:
            solved: cython.bint = self.endgame.solve(budget)
        if not solved:
            return False
        columns = self.endgame.layouts.cells.array().tolist()
        for index, cell in enumerate(cells):
            wins: i32 = self.endgame.wins
            if self.known.state[cell] == UNDECIDED and cell in columns:
                column: i32 = columns.index(cell)
                self.endgame.work_left = budget
                with cython.nogil:
                    wins = (
                        wins if column == self.endgame.column else self.endgame.wins_after(column)
                    )
            if wins < 0:
                return False
            chances[index] *= wins / float(self.endgame.layouts.count)
        return True
