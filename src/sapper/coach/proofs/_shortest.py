"""Picks one reason for each cell, so that proofs are short.

This is Knuth's generalisation of Dijkstra's algorithm: a reason is ready once its premises are
proven, and the ready reason with the shortest whole proof goes next. The reasons are gathered
backwards from the goals, a few links at a time, so the work stays near them.
"""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import chain

from sapper._base import Cell
from sapper.coach.proofs._counting import Sum, sign_for
from sapper.coach.proofs._ladder import GIVEN, PAIRS, Ladder
from sapper.coach.proofs._reasons import Reason, from_clue, from_sum
from sapper.errors import BudgetExceeded

_Signs = tuple[tuple[Cell, int], ...]

_FIRST_DEPTH = 5
MOST_CELLS = 30_000


def shortest_proof(ladder: Ladder, goals: Collection[Cell]) -> dict[Cell, Reason]:
    """Reasons for cells, premises first. The last cell is the goal that is quickest to prove."""
    gatherer = _Gatherer(ladder)
    # A step that needs no other cannot be bettered, and most proofs in play are of that kind.
    premises = [reason.premises for goal in goals for reason in gatherer.gather(goal)]
    if any(all(ladder.rank.item(cell) == GIVEN for cell in cells) for cells in premises):
        return _choose(ladder, gatherer.proves, set(goals)) or {}
    seen = set(goals)
    rim = [cell for cell in sorted(set(chain(*premises)) - seen) if ladder.rank.item(cell) != GIVEN]
    seen.update(rim)
    depth = _FIRST_DEPTH
    while len(seen) <= MOST_CELLS:
        for _ in range(depth):
            wanted = {p for cell in rim for r in gatherer.gather(cell) for p in r.premises}
            rim = [cell for cell in sorted(wanted - seen) if ladder.rank.item(cell) != GIVEN]
            seen.update(rim)
            if not rim or len(seen) > MOST_CELLS:
                break
        if chosen := _choose(ladder, gatherer.proves, set(goals)):
            return chosen
        if not rim:
            break
        depth *= 2
    raise BudgetExceeded(f"the proof would rest on more than {MOST_CELLS:,} other cells")


class _Gatherer:
    """`proves` holds the reasons found so far, each with the cells that it is wanted for."""

    def __init__(self, ladder: Ladder) -> None:
        self.proves: dict[Reason, list[Cell]] = defaultdict(list)
        self._ladder = ladder
        # Each cell asks about all its clues, so the same questions come again and again.
        # Dictionaries remember the answers, since setting up a `cache` costs more than it saves.
        self._singles: dict[tuple[int, Cell, bool], Reason | None] = {}
        self._sums: dict[tuple[int, _Signs], Reason | None] = {}
        self._cells: dict[tuple[Cell, int], list[Cell]] = {}

    def gather(self, cell: Cell) -> list[Reason]:
        rank = self._ladder.rank.item(cell)
        rung = self._ladder.rungs[rank]
        reasons = [rung] if isinstance(rung, Reason) else self._easy_reasons(cell, rank, rung)
        for reason in reasons:
            self.proves[reason].append(cell)
        return reasons

    def _easy_reasons(self, cell: Cell, rank: int, methods: tuple[str, ...]) -> list[Reason]:
        mine = self._ladder.mines.item(cell)
        reasons = []
        for clue in self._ladder.view.touching(cell):
            if one := self._of_one(rank, clue, mine):
                if not one.premises:  # This cannot be bettered.
                    return [one]
                reasons.append(one)
        for clue, other in self._pairs(cell, rank) if methods == PAIRS else ():
            sign = sign_for(mine)
            if two := self._of_two(rank, *sorted([(clue, sign), (other, -sign)])):
                reasons.append(two)
        return reasons

    def _of_one(self, rank: int, clue: Cell, mine: bool) -> Reason | None:
        """A reason is made once for each rung, since a step can serve only one."""
        if (key := (rank, clue, mine)) not in self._singles:
            ladder, reason = self._ladder, None
            if max(map(ladder.rank.item, ladder.view.touching(clue))) <= rank:
                reason = from_clue(ladder.view, clue, mine, ladder.mines.item)
            self._singles[key] = reason
        return self._singles[key]

    def _of_two(self, rank: int, *signs: tuple[Cell, int]) -> Reason | None:
        if (key := (rank, signs)) not in self._sums:
            ladder = self._ladder
            self._sums[key] = from_sum(ladder.view, Sum(dict(signs)), ladder.mines.item)
        return self._sums[key]

    def _from_rung(self, clue: Cell, rank: int) -> list[Cell]:
        if (key := (clue, rank)) not in self._cells:
            self._cells[key] = self._ladder.cells_from_rung(clue, rank)
        return self._cells[key]

    def _pairs(self, cell: Cell, rank: int) -> Iterator[tuple[Cell, Cell]]:
        """A pair must share all that stays unproven, and two cells at least or it is no pair."""
        view = self._ladder.view
        clues = view.touching(cell)
        for clue in clues:
            unproven = self._from_rung(clue, rank + 1)
            for other in view.sharing_two(self._from_rung(clue, rank)):
                if other not in clues and self._from_rung(other, rank + 1) == unproven:
                    yield clue, other


def _choose(
    ladder: Ladder, proves: dict[Reason, list[Cell]], goals: set[Cell]
) -> dict[Cell, Reason] | None:
    reasons = list(proves)
    waiting = [[p for p in reason.premises if ladder.rank.item(p) != GIVEN] for reason in reasons]
    missing = [len(premises) for premises in waiting]
    users = defaultdict(list)
    for index, premises in enumerate(waiting):
        for premise in premises:
            users[premise].append(index)

    # A proof is a set of bits, a few for each step, so that a step used twice is paid for once.
    proofs: dict[Cell, int] = {}
    next_bit = 0
    ready: list[tuple[int, int, int, int]] = []

    def offer(index: int) -> None:
        below = 0
        for premise in waiting[index]:
            below |= proofs[premise]
        cost = below.bit_count() + _effort(reasons[index])
        heapq.heappush(ready, (cost, -len(proves[reasons[index]]), index, below))

    for index in range(len(reasons)):
        if not missing[index]:
            offer(index)
    chosen: dict[Cell, Reason] = {}
    while ready:
        *_, index, below = heapq.heappop(ready)
        reason = reasons[index]
        news = [cell for cell in proves[reason] if cell not in chosen]
        if news:
            below |= (1 << _effort(reason)) - 1 << next_bit
            next_bit += _effort(reason)
        for cell in news:
            chosen[cell], proofs[cell] = reason, below
            if cell in goals:
                return chosen
            for user in users[cell]:
                missing[user] -= 1
                if not missing[user]:
                    offer(user)
    return None


def _effort(reason: Reason) -> int:
    """A pair is about as hard to see as three single clues."""
    return 2 * (len(reason.clues) + reason.uses_total) - 1
