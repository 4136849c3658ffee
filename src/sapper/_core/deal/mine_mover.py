"""Finds a small change to the mines that gives a stuck solver its next step.

Only undecided cells change. That spoils no earlier step by one clue, which left none around it,
nor by two, whose undecided cells are those that they share: both numbers move alike.

The safe cells stay connected. So while one is undecided, some clue is unfinished, and the edit
that clears its mines is always allowed.
"""

from typing import Any

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.libc.math import INFINITY
from cython.cimports.sapper._core.base.grid import (
    BIT_COUNT,
    all_around,
    count_in,
    kind_of,
    step_in,
)
from cython.cimports.sapper._core.base.terms import MINED, NUMBER_BITS, UNDECIDED
from cython.cimports.sapper._core.deduce.pairs import Partner, list_around, list_partners

from sapper._core.base.rng import Rng
from sapper._core.base.stack import Stack
from sapper._core.deal.detours import Detours
from sapper._core.deduce.knowledge import Knowledge
from sapper._core.game.minefield import Minefield

# An edit costs 1 for each cell that it changes, and these: for the square of the total's distance
# from its aim, for each pair of adjacent mines beyond chance, and at most for luck.
DRIFT_COST = 0.5
CROWDING_COST = 0.2
NOISE = 0.5


class MineMover:
    """`consider` some stuck clues, then `apply` the `best` edit: a list of cells to toggle.

    Edits add mines or remove them, whichever steers the total towards `aim`. None is carried
    ahead of the solver, where the surplus would pile up into a wall.
    """

    def __init__(self, field: Minefield, known: Knowledge, rng: Rng, by_pairs: bool) -> None:
        self.field = field
        self.known = known
        self.grid = field.grid
        self.rng = rng
        self.detours = Detours(field, known)
        self.by_pairs = by_pairs
        self.trial = Stack()
        self.best = Stack()
        self.best_cost = INFINITY
        self.aim = self.density = 0.0

    def consider(self, clue: i32) -> i32:
        """Weighs each edit that would let this clue decide a cell, alone or with one other."""
        around: i32 = self.known.around[clue]
        mined: i32 = self._mined_around(clue)
        self._weigh(clue, around & mined, clue, 0)
        self._weigh(clue, 0, clue, around & ~mined)
        partners = cython.declare(Partner[256])
        index: i32
        for index in range(list_partners(self.known, clue, partners) if self.by_pairs else 0):
            self._consider_pair(clue, mined, cython.address(partners[index]))
        return self.field.meter.spend(200)

    def _consider_pair(self, clue: i32, mined: i32, partner: Any) -> i32:
        """Two clues decide their own cells when one's are all safe and the other's all mines."""
        other: i32 = partner.clue
        only_ours: i32 = self.known.around[clue] & ~partner.ours
        only_theirs: i32 = self.known.around[other] & ~partner.theirs
        if only_ours or only_theirs:
            their_mined: i32 = self._mined_around(other)
            self._weigh(clue, only_ours & mined, other, only_theirs & ~their_mined)
            self._weigh(other, only_theirs & their_mined, clue, only_ours & ~mined)
        return 0

    def _weigh(self, emptied: i32, cleared: i32, crowded: i32, filled: i32) -> i32:
        """The edit takes the mines `cleared` from around one clue, and adds those `filled`."""
        index: i32
        change: i32 = BIT_COUNT[filled] - BIT_COUNT[cleared]
        cost: f64 = BIT_COUNT[filled] + BIT_COUNT[cleared] + NOISE * self.rng.fraction()
        cost += DRIFT_COST * change * (2 * (self.field.mines - self.aim) + change)
        if cost - 1 < self.best_cost:  # Less crowding seldom saves more than 1.
            self.trial.size = 0
            list_around(self.known, emptied, cleared, self.trial)
            list_around(self.known, crowded, filled, self.trial)
            cost += CROWDING_COST * self._crowding()
            if cost < self.best_cost:
                self.best_cost = cost
                self.best.size = 0
                for index in range(self.trial.size):
                    self.best.push(self.trial.items[index])
        return 0

    def _crowding(self) -> f64:
        """The pairs of mines beyond chance that the trial makes; infinite if it is not allowed."""
        pairs: f64 = 0
        done: i32 = 0
        index: i32
        while done < self.trial.size and self._may_toggle(self.trial.items[done]):
            cell: i32 = self.trial.items[done]
            mines: i32 = self.field.content[cell] & NUMBER_BITS
            safe: i32 = kind_of(self.grid, cell).count - BIT_COUNT[self._mined_around(cell)]
            neighbours: i32 = mines + safe
            pairs += (mines - self.density * neighbours) * self.field.toggle(cell)
            done += 1
        for index in range(done):
            self.field.toggle(self.trial.items[index])
        return pairs if done == self.trial.size else INFINITY

    def apply(self) -> i32:
        while self.best.size:
            cell: i32 = self.best.pop()
            self.known.renumber(cell, self.field.toggle(cell))
        self.best_cost = INFINITY
        return 0

    def put(self, cell: i32, mine: bool) -> i32:
        """Makes a cell a mine, or safe, if that is allowed."""
        if self.known.state[cell] != UNDECIDED or (self.field.content[cell] & MINED != 0) == mine:
            return 0
        if self._may_toggle(cell):
            self.known.renumber(cell, self.field.toggle(cell))
        return 0

    def _may_toggle(self, cell: i32) -> bool:
        """Whether the safe cells are sure to stay connected."""
        safe: i32 = all_around(kind_of(self.grid, cell)) & ~self._mined_around(cell)
        if self.field.content[cell] & MINED:
            return safe != 0
        return not safe & self.known.around[cell] or self.detours.exist(cell, safe)

    def _mined_around(self, cell: i32) -> i32:
        """The directions that hold a mine, or the border."""
        if self.grid.plain:
            return self._mined_among(cell, cython.NULL, True)
        return self._mined_among(cell, kind_of(self.grid, cell), False)

    def _mined_among(self, cell: i32, kind: Any, plain: bool) -> i32:
        mined: i32 = 0
        direction: i32
        for direction in range(count_in(kind, plain)):
            near: i32 = cell + step_in(kind, direction, self.grid.stride, plain)
            mined |= (self.field.content[near] & MINED) << direction
        return mined // MINED
