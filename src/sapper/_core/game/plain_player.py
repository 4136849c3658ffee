"""The plain players: open what logic proves, and otherwise the cell that looks safest."""

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.sapper._core.base.grid import BIT_COUNT, kind_of
from cython.cimports.sapper._core.base.terms import (
    BY_ESTIMATE,
    BY_GAUSS,
    BY_GUESS,
    MOST_NEIGHBOURS,
    OPEN,
    SAFE,
    UNDECIDED,
)

from sapper._core.base.rng import Rng
from sapper._core.count.logic import Logic
from sapper._core.deduce.knowledge import METHODS
from sapper._core.game.records import Choice


class PlainPlayer:
    """Sees its `Knowledge` and nothing else. A guess depends on the position alone.

    `move` returns a record. The core's own loops call `proven_move` and `guess`, which make no
    Python object: they return the cell, and leave its `method` and `risk` behind.
    """

    def __init__(self, logic: Logic) -> None:
        self.logic = logic
        self.known = logic.known
        self.grid = logic.known.grid
        self.counter = logic.counter
        self.rng = Rng()

    def move(self) -> Choice:
        """The move in the loaded position, which must be possible and have a cell left to open."""
        cell: i32
        with cython.nogil:
            cell = self.proven_move()
            if not cell and not self.logic.impossible:
                cell = self.guess()
        if not cell:
            raise ValueError("the position has no move")
        return Choice(self.grid.locate(cell), METHODS[self.method], self.risk)

    def proven_move(self) -> i32:
        """A covered cell that the player's logic proves safe, or 0."""
        fresh: i32 = self.known.decided_by[BY_GAUSS] == 0
        while True:
            while self.known.proven.size:
                self.known.proven.size -= 1
                cell: i32 = self.known.proven.items[self.known.proven.size]
                if self.known.state[cell] == SAFE:
                    self.method = self.known.proven_by[cell]
                    self.risk = 0.0
                    return cell
            if not self.logic.step():
                if fresh or self.logic.impossible:
                    return 0
                # What a matrix proves depends on the order of play, so start from the position.
                fresh = True
                self.known.forget()

    def guess(self) -> i32:
        """The cell to open when `proven_move` has none; 0 if only mines are left."""
        if not self.known.undecided:
            return 0
        self.known.meter.spend(self.grid.cells)
        if self.logic.counted:
            self.method = BY_GUESS
            return self.counted_guess()
        self.method = BY_ESTIMATE
        return self._local_guess()

    def counted_guess(self) -> i32:
        """The safest cell. Of equals, the one with fewest covered neighbours: likeliest a zero."""
        best: i32 = 0
        fewest: i32 = MOST_NEIGHBOURS + 1
        cell: i32
        self.risk = 2.0
        for cell in range(self.grid.size):
            if self.known.state[cell] != UNDECIDED:
                continue
            risk: f64 = self.counter.chance(cell)
            # Equal chances may differ in their last digits.
            if risk < self.risk * (1 + 1e-12):
                neighbours: i32 = BIT_COUNT[self.known.around[cell]]
                if risk < self.risk * (1 - 1e-12) or neighbours < fewest:
                    best, fewest, self.risk = cell, neighbours, risk
        return best

    def _local_guess(self) -> i32:
        """Rates a cell by the worst of its clues and the density; ties fall at random."""
        density: f64 = 0.2  # About expert's, for want of a total.
        if self.known.total >= 0:
            density = (self.known.total - self.known.mines_found) / (self.known.undecided + 0.0)
        best: i32 = 0
        ties: i32 = 0
        cell: i32
        direction: i32
        self.risk = 2.0
        self.rng.start(self.known.fingerprint(), 0)
        for cell in range(self.grid.size):
            if self.known.state[cell] != UNDECIDED:
                continue
            risk: f64 = density
            kind = kind_of(self.grid, cell)
            for direction in range(kind.count):
                clue: i32 = cell + kind.steps[direction]
                if self.known.state[clue] >= OPEN:
                    need: f64 = self.known.need[clue]
                    risk = max(risk, need / BIT_COUNT[self.known.around[clue]])
            if risk < self.risk:
                best, ties, self.risk = cell, 1, risk
            elif risk == self.risk:
                ties += 1
                if self.rng.below(ties) == 0:
                    best = cell
        return best
