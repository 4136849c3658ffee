"""Runs the methods of deduction in order, the simplest first."""

from collections.abc import Iterable

import cython
from cython import int as i32
from cython import longlong as i64
from cython.cimports.sapper._core.base.bits import has_bit
from cython.cimports.sapper._core.base.terms import (
    BY_COUNT,
    BY_GAUSS,
    BY_SUBSET,
    BY_TANK,
    COUNTED,
    IMPOSSIBLE,
    LARGE_BOARD,
    TOO_HARD,
)
from cython.cimports.sapper._core.deduce.pairs import apply_subset

from sapper._core.count.counter import Counter
from sapper._core.count.sweep import Sweep
from sapper._core.count.tank import Tank
from sapper._core.count.weights import Weights
from sapper._core.deduce.frontier import Frontier
from sapper._core.deduce.gauss import Gauss
from sapper._core.deduce.knowledge import METHODS, Knowledge

COMPLETE = ("single", "subset", "count")


class Logic:
    """Single clues are always used, and of the other `METHODS` those that are named.

    When a step proves nothing, three flags say why. The position is `impossible`; or a count was
    `too_hard`, so that proofs may have been missed; or it was `counted`, and the frontier has its
    chances. Where both "tank" and "count" are named, the count takes over if the tank gives up.
    """

    def __init__(self, known: Knowledge, methods: Iterable[str], budget: i64) -> None:
        self.known = known
        self.methods = sum([1 << METHODS.index(method) for method in methods])
        self.uses_regions = self.methods >> BY_GAUSS != 0  # That method or a later one.
        self.frontier = Frontier(known)
        self.gauss = Gauss(self.frontier)
        self.counter = Counter(Sweep(self.frontier, Weights()), budget)
        # The tank stores next to nothing, so it is allowed more work, unless a count can take over.
        tank_budget: i64 = budget // 16 if has_bit(self.methods, BY_COUNT) else 8 * budget
        self.tank = Counter(Tank(self.frontier, Weights()), tank_budget)

    def step(self) -> i32:
        """Proves something by the simplest method that can, and returns the cells decided."""
        self.impossible = self.too_hard = self.counted = False
        news: i32 = self.known.apply_single()
        if not news and not self.known.clash and has_bit(self.methods, BY_SUBSET):
            news = apply_subset(self.known)
        if not news and not self.known.clash and self.uses_regions:
            news = self._step_by_region()
        if self.known.clash:
            self.impossible = True
        return 0 if self.impossible else news

    def _step_by_region(self) -> i32:
        news: i32 = 0
        if self.known.grid.cells > LARGE_BOARD:
            # Most of a long frontier has stood still since it was last examined.
            self.frontier.gather_changed()
            if has_bit(self.methods, BY_GAUSS):
                news = self.gauss.apply()
            elif has_bit(self.methods, BY_TANK):
                news = self.tank.prove_apart(BY_TANK)
            else:
                news = self.counter.prove_apart(BY_COUNT)
        if not news and has_bit(self.methods, BY_GAUSS):
            self.frontier.gather_all()
            news = self.gauss.apply()
        if not news and has_bit(self.methods, BY_TANK):
            news = self._step_by_count(self.tank, BY_TANK)
            if not self.too_hard:
                return news
        if not news and has_bit(self.methods, BY_COUNT):
            news = self._step_by_count(self.counter, BY_COUNT)
        return news

    def _step_by_count(self, counter: Counter, method: i32) -> i32:
        if self.known.clash:
            return 0
        if self.known.total < 0:
            self.frontier.gather_all()
            news: i32 = counter.prove_apart(method)
            self.too_hard = counter.skipped > 0
            return news
        status: i32 = counter.count()
        self.tank_counted = method == BY_TANK
        self.impossible = status == IMPOSSIBLE
        self.too_hard = status == TOO_HARD
        self.counted = status == COUNTED
        if self.counted:
            self.counter.outside = counter.outside
            self.counter.outside_chance = counter.outside_chance
            return counter.prove_certain(method)
        return counter.prove_apart(method) if self.too_hard else 0

    def total_bounds(self) -> tuple[int, int]:
        """The least and greatest total that the clues allow, after a count failed on the total."""
        join = self.tank.join if self.tank_counted else self.counter.join
        found = self.known.mines_found
        return found + join.fewest_sum, found + join.most_sum + join.outside

    def is_small(self) -> bool:
        """Whether the arrays are still small enough to be worth keeping."""
        return self.counter.weights.scale.shape[0] + self.tank.weights.scale.shape[0] < 1_000_000

    def exhaust(self) -> None:
        """Proves all that follows from the position as it stands."""
        with cython.nogil:
            # A full count leaves nothing to prove, and what it proves changes no chance.
            while self.step() and not self.counted:
                pass
