"""Deals no-guess boards by moving mines wherever the solver sticks. See docs/generators.md."""

import cython
from cython import double as f64
from cython import int as i32
from cython import longlong as i64
from cython.cimports.libc.math import sqrt
from cython.cimports.sapper._core.base.bits import has_bit
from cython.cimports.sapper._core.base.terms import (
    BY_COUNT,
    BY_START,
    BY_SUBSET,
    MINED,
    NO_GUESS,
    SAFE,
    UNCOVERED,
)
from cython.cimports.sapper._core.deduce.pairs import apply_subset

from sapper._core.base.buffers import octets
from sapper._core.base.stack import Stack
from sapper._core.deal.dealer import Dealer
from sapper._core.deal.mine_mover import MineMover
from sapper._core.deal.safe_area import SafeArea
from sapper._core.game.referee import Referee

# Up to this density, few safe cells of a uniform deal are walled off.
LINKED_DENSITY = 0.3
# Up to this one, edits can hold the density while they solve.
SOLVABLE_DENSITY = 0.5
# At this one, a small patch often needs several clues at once.
PATCH_DENSITY = 0.3
CLUES_AN_EDIT = 4
# The passes that may narrowly miss the total before the deal is given up.
PATIENCE = 8
# The total of mines seldom helps until this few safe cells are left.
LAST_CELLS = 16


class Repairer:
    """A pass plays the board with the `referee`'s logic, and has it mended wherever that is stuck.

    It takes time in proportion to the cells, and ends on a solved board with about the right total.
    Making up the difference may spoil a step, but the next pass then has little to mend.

    Steps by three clues or more are taken only `by_groups`, since an edit may spoil them.
    """

    def __init__(self, dealer: Dealer, referee: Referee, by_groups: bool) -> None:
        self.dealer = dealer
        self.referee = referee
        self.field = referee.field
        self.known = referee.known
        self.logic = referee.player.logic
        self.by_groups = by_groups
        self.safe_area = SafeArea(self.field, dealer.rng)
        by_pairs = has_bit(self.logic.methods, BY_SUBSET)
        self.mover = MineMover(self.field, self.known, dealer.rng, by_pairs)
        self.stuck = Stack()
        self.patch = Stack()
        self.seen = octets(0 if self.field.grid.plain else self.field.grid.size)
        self.max_passes = self.passes = 0

    def deal(self, row: i32, column: i32, gathered: i32) -> bool:
        """Leaves a confirmed board in the dealer's layout, unless the `passes` run out.

        About `gathered` mines go into one patch, to give a sparse board something to think about.
        """
        self.start = self.field.grid.cell(row, column)
        safe: f64 = self.field.grid.cells - self.dealer.mines
        density: f64 = min(1 - safe / self.field.grid.cells, SOLVABLE_DENSITY)
        if self.field.grid.plain and min(self.dealer.width, self.dealer.height) < 3:
            density = 0  # No clue sees past a mine, so all must lie at the ends.
        while self.passes < self.max_passes:
            self._draft(row, column, density)
            if self._converge(gathered):
                return True
            # Fall back to below the density that could be held, as a thin board soon must.
            density = max(0.0, density - 2 * max(0, self.missing) * (1 - density) / safe)
        return False

    def _draft(self, row: i32, column: i32, density: f64) -> i32:
        """Deals connected safe cells for an area of this density, with solid mines beyond it.

        Past `LINKED_DENSITY` the area is short of mines, and `_settle` finds places for them.
        """
        self.dealer.deal(NO_GUESS, row, column)
        self.field.lay(self.dealer.layout)
        linked: f64 = min(density, LINKED_DENSITY)
        wanted: i32 = cython.cast(i32, self.field.safe_left * ((1 - linked) / (1 - density)))
        kept: f64 = linked * self.field.grid.cells / max(self.dealer.mines, 1)
        self.safe_area.link(self.start, wanted, kept)
        self.mover.density = density
        return self._write_layout()

    def _converge(self, gathered: i32) -> bool:
        """Makes passes until the board is confirmed, or they stop coming closer to the total."""
        closest: i32 = self.dealer.mines
        patience: i32 = PATIENCE
        # The last edits of a pass have little choice, and mostly remove mines.
        self.mover.aim = self.dealer.mines + 1.0
        while patience > 0 and self.passes < self.max_passes:
            self._set_up(gathered)
            gathered = 0
            self._pass()
            if self._confirm():
                return True
            self.mover.aim += 0.3 * self.missing
            if abs(self.missing) < 0.8 * closest:
                closest = abs(self.missing)
                patience = PATIENCE
            else:
                patience -= 1 + abs(self.missing) // 8
        return False

    def _confirm(self) -> bool:
        """Takes nothing on trust: the referee's player must clear the board from the start."""
        self._set_up(0)
        if self.field.mines != self.dealer.mines or not self.referee.play(self.start, False):
            return False
        self._write_layout()
        return True

    def _set_up(self, gathered: i32) -> i32:
        """Lays the field, and makes up its total."""
        self.field.lay(self.dealer.layout)
        self.known.reset(self.dealer.mines)
        # The opening is proven but not yet opened, so that all the other cells may still change.
        self.known.prove(self.start, False, BY_START)
        self.known.prove_around(self.start, self.known.around[self.start], False, BY_START)
        if gathered:
            self._gather(gathered)
        return self._settle(self.dealer.mines)

    def _gather(self, mines: i32) -> i32:
        """Takes mines from anywhere, and deals about as many in one patch."""
        index: i32
        self._settle(self.dealer.mines - mines)
        self._list_patch(mines / PATCH_DENSITY)
        for index in range(self.patch.size):
            self.mover.put(self.patch.items[index], self.dealer.rng.fraction() < PATCH_DENSITY)
        return 0

    def _list_patch(self, area: f64) -> i32:
        """A corner of a plain grid. Others may have none, so there it lies around any cell."""
        width: i32 = self.dealer.width
        height: i32 = self.dealer.height
        if not self.field.grid.plain:
            place: i32 = self.dealer.any_place()
            centre: i32 = self.field.grid.cell(place // width, place % width)
            return self.field.grid.spread(centre, cython.cast(i32, area), self.patch, self.seen)
        rows: i32 = min(height, cython.cast(i32, max(sqrt(area), area / width)))
        columns: i32 = min(width, cython.cast(i32, area / rows))
        top: i32 = self.dealer.rng.below(2) * (height - rows)
        left: i32 = self.dealer.rng.below(2) * (width - columns)
        row: i32
        column: i32
        self.patch.size = 0
        for row in range(top, top + rows):
            for column in range(left, left + columns):
                self.patch.push(self.field.grid.cell(row, column))
        return 0

    def _settle(self, total: i32) -> i32:
        """Adds or removes mines at random until the total is right, as far as there is room."""
        tries: i64 = 4 * cython.cast(i64, self.field.grid.size)
        while tries and self.field.mines != total:
            tries -= 1
            cell: i32 = self.dealer.rng.below(self.field.grid.size)
            self.mover.put(cell, self.field.mines < total)
            self.field.meter.spend(4)
        return 0

    def _pass(self) -> i32:
        self.passes += 1
        self.stuck.size = 0
        while self.field.safe_left:
            if self.known.proven.size:
                cell: i32 = self.known.proven.pop()
                if self.known.state[cell] == SAFE:
                    self.referee.open(cell, self.known.proven_by[cell])
                    self.field.meter.spend(16)
            elif not self._step() and not self._mend():
                break  # Only a spoiled step leaves cells walled off. They become mines.
        self.missing = self.dealer.mines - self.field.mines - self.field.safe_left
        return self._write_layout()

    def _step(self) -> bool:
        """Proves something, or else lists the clues that are newly `stuck`.

        `Logic.step` would go over the whole frontier each time that it found nothing.
        """
        self.field.meter.progress = 1 - self.known.undecided / (self.field.grid.cells + 0.0)
        if self.known.apply_single() or (self.mover.by_pairs and apply_subset(self.known)):
            return True
        self.logic.frontier.truncate(0)
        clue: i32 = self.known.next_uncounted()
        while clue:
            self.stuck.push(clue)
            if self.by_groups:
                self.logic.frontier.add_region(clue)
            clue = self.known.next_uncounted()
        return self.by_groups and self._step_by_count()

    def _step_by_count(self) -> bool:
        news: i32 = self.logic.counter.prove_apart(BY_COUNT)
        if not news and self.field.safe_left <= LAST_CELLS:
            self.known.total = self.field.mines
            news = self.logic.step()
        return news > 0

    def _mend(self) -> bool:
        """Makes the best edit around the latest stuck clues, and drops those finished since."""
        seen: i32 = 0
        while seen < min(CLUES_AN_EDIT, self.stuck.size):
            index: i32 = self.stuck.size - 1 - seen
            if self.known.around[self.stuck.items[index]]:
                self.mover.consider(self.stuck.items[index])
                seen += 1
            else:
                self.stuck.size -= 1
                self.stuck.items[index] = self.stuck.items[self.stuck.size]
        self.mover.apply()
        return seen > 0

    def _write_layout(self) -> i32:
        """The cells that were uncovered as safe, by `SafeArea` or by play, are the safe ones."""
        row: i32
        column: i32
        hole: i32
        for row in range(self.dealer.height):
            first: i32 = self.field.grid.cell(row, 0)
            for column in range(self.dealer.width):
                marks: i32 = self.field.content[first + column] & (MINED | UNCOVERED)
                self.dealer.layout[row * self.dealer.width + column] = marks != UNCOVERED
            self.field.meter.spend(self.dealer.width)
        for hole in range(self.field.grid.holes.shape[0]):
            self.dealer.layout[self.field.grid.place(self.field.grid.holes[hole])] = 0
        return 0
