"""Picks one reason for each cell, so that proofs are short.

This is Knuth's generalisation of Dijkstra's algorithm: an option is ready once its premises are
proven, and the ready option with the shortest whole proof goes next. The options are gathered
backwards from the goals, a few links at a time, so the work stays near them.
"""

from collections.abc import Container, Iterable
from heapq import heappop, heappush

from cython import Py_ssize_t as isize
from cython import int as i32

from sapper._base import Cell
from sapper._core.prove.clues import Facts, Reason
from sapper._core.prove.gatherer import Gatherer, Option

# A goal, and the reasons that it rests on, in order, with the cells wanted of each.
Plan = tuple[Cell, dict[Reason, Facts]]

_FIRST_DEPTH = 5


def shortest_plan(gatherer: Gatherer, cells: Iterable[Cell], most_cells: int) -> Plan | None:
    """For the cell that is quickest to prove. None if it would look at more than `most_cells`."""
    places = [gatherer.clues.board.place_of(cell) for cell in cells]
    goals = set(places)
    rim = gatherer.gather(places) - goals
    option: Option
    for option in gatherer.options:
        # A step that needs no other cannot be bettered, and most proofs in play are of that kind.
        if not option.waiting:
            return Chooser(gatherer).choose(goals)
    seen = goals | rim
    depth: i32 = _FIRST_DEPTH
    while len(seen) <= most_cells:
        for _ in range(depth):
            rim = gatherer.gather(sorted(rim)) - seen
            seen |= rim
            if not rim or len(seen) > most_cells:
                break
        plan = Chooser(gatherer).choose(goals)
        if plan or not rim:
            return plan
        depth *= 2
    return None


class Chooser:
    """Makes one choice, among the options that are gathered so far."""

    def __init__(self, gatherer: Gatherer) -> None:
        self.gatherer = gatherer
        self.users: dict[int, list[int]] = {}
        self.chosen: dict[int, Option] = {}
        # A proof is a set of bits, a few for each step, so that a step used twice is paid for once.
        self.proofs: dict[int, int] = {}
        self.ready: list[tuple[int, int, int, int]] = []
        index: isize
        for index in range(len(gatherer.options)):
            option: Option = gatherer.options[index]
            option.missing = len(option.waiting)
            for premise in option.waiting:
                self.users.setdefault(premise, []).append(index)
            if not option.missing:
                self._offer(index)

    def choose(self, goals: Container[int]) -> Plan | None:
        next_bit: isize = 0
        while self.ready:
            _, _, index, below = heappop(self.ready)
            option: Option = self.gatherer.options[index]
            news = [place for place in option.proves if place not in self.chosen]
            if news:
                effort: int = option.effort  # Python's own number, which has room for any shift.
                below |= (1 << effort) - 1 << next_bit
                next_bit += option.effort
            for place in news:
                self.chosen[place], self.proofs[place] = option, below
                if place in goals:
                    return self.gatherer.clues.board.cell_at(place), self._plan(place)
                for index in self.users.get(place, ()):
                    user: Option = self.gatherer.options[index]
                    user.missing -= 1
                    if not user.missing:
                        self._offer(index)
        return None

    def _offer(self, index: isize) -> i32:
        option: Option = self.gatherer.options[index]
        below: int = 0
        for premise in option.waiting:
            below |= self.proofs[premise]
        heappush(self.ready, (below.bit_count() + option.effort, -len(option.proves), index, below))
        return 0

    def _plan(self, goal: i32) -> dict[Reason, Facts]:
        """In the order of a walk from the goal, so each reason comes shortly before it is used."""
        plan: dict[Reason, Facts] = {}
        reasons: dict[Option, Reason] = {}
        wanted = {goal}
        option: Option = self.chosen[goal]
        path = [(option, iter(option.waiting))]
        while path:
            option, premises = path[len(path) - 1]
            premise = next(premises, None)
            if premise is None:
                path.pop()
                reasons[option] = self.gatherer.reason_of(option)
                plan[reasons[option]] = {}
                continue
            wanted.add(premise)
            option = self.chosen[premise]
            if option not in reasons:
                path.append((option, iter(option.waiting)))
        for place in sorted(wanted):
            reason: Reason = reasons[self.chosen[place]]
            cell = self.gatherer.clues.board.cell_at(place)
            plan[reason][cell] = reason.cells[cell]
        return plan
