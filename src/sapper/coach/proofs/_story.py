"""Finds an order in which a person can follow a step, with one or two clues in mind at a time.

Bounds are passed from clue to clue until some cells are settled. Where that stalls, the story
supposes a cell to be a mine, or safe, and goes on until a clue breaks. One supposition may stand
inside another, so every step has a story, though the search gives up on one that is too long.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

from sapper.coach.proofs._bounds import Bound, Rule, next_finding
from sapper.coach.proofs._frames import Kind

# The work allowed on one story, in bounds looked at: a second or two.
_BUDGET = 1_000_000
_CELLS_SUPPOSED = 8


@dataclass(eq=False, slots=True)
class Event:
    """`cells` turn out to be mines, or safe, or else a rule breaks. It rests on the `causes`.

    A `bound` shows it, unless it is a supposition or the end of one.
    """

    order: int
    kind: Kind
    mine: bool
    cells: int
    causes: Sequence["Event"] = ()
    bound: Bound | None = None


class _TooLong(Exception):
    pass


@lru_cache(maxsize=256)  # The same few shapes come again and again.
def find_story(rules: tuple[Rule, ...], mines: int, safe: int) -> list[Event] | None:
    """The events that settle these cells, which the rules must prove. None if it gives up."""
    try:
        return _Search(rules).settle(mines, safe)
    except _TooLong:
        return None


class _Search:
    """`known` is always the events that hold so far, under the suppositions that are open."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules
        self._order = count()
        self._spent = 0

    def _spend(self, work: int) -> None:
        self._spent += work
        if self._spent > _BUDGET:
            raise _TooLong

    def settle(self, mines: int, safe: int) -> list[Event]:
        known: list[Event] = []
        while goals := (mines | safe) & ~sum(event.cells for event in known):
            event = self._next(known, goals)
            if event is None:
                alike = self._alike(known, _first(goals))
                event = self._rule_out(known, alike, not alike & mines, deeply=True)
            assert event
            known.append(event)
        return _with_causes([event for event in known if event.cells & (mines | safe)])

    def _left(self, known: list[Event]) -> list[Rule]:
        """The rules, with the settled cells taken off."""
        settled = sum(event.cells for event in known)
        mines = sum(event.cells for event in known if event.mine)
        return [
            Rule(clue, cells & ~settled, need - (cells & mines).bit_count())
            for clue, cells, need in self._rules
        ]

    def _next(self, known: list[Event], goals: int = 0) -> Event | None:
        bound = next_finding(self._left(known), goals, self._spend)
        if bound is None:
            return None
        cells_of = {rule.clue: rule.cells for rule in self._rules}
        # That a rule allows no more mines rests only on the mines that it has, not on safe cells.
        causes = [
            event
            for link in _links(bound)
            for event in known
            if event.cells & cells_of[link.rule.clue] and (event.mine or link.mine)
        ]
        kind: Kind = "breaks" if bound.breaks else "follows"
        return Event(next(self._order), kind, bound.mine, bound.cells, causes, bound)

    def _alike(self, known: list[Event], cell: int) -> int:
        """The undecided cells that just the same rules touch. What holds of one holds of each."""
        alike = -1
        for rule in self._left(known):
            alike &= rule.cells if rule.cells & cell else ~rule.cells
        return alike

    def _rule_out(self, known: list[Event], alike: int, mine: bool, deeply: bool) -> Event | None:
        """Supposes one of some cells to be a mine, or safe, and concludes that none is."""
        supposed = Event(next(self._order), "suppose", mine, _first(alike))
        broken = self._break([*known, supposed], deeply)
        if broken is None or supposed not in _with_causes([broken]):
            return broken
        return Event(next(self._order), "so", not mine, alike, (supposed, broken))

    def _break(self, known: list[Event], deeply: bool) -> Event | None:
        """Goes on until a rule breaks. Only if it goes `deeply` does it suppose any more."""
        while event := self._next(known) or (self._by_supposing(known) if deeply else None):
            if event.kind == "breaks":
                return event
            known = [*known, event]
        return None

    def _by_supposing(self, known: list[Event]) -> Event | None:
        """The supposition that breaks soonest, among the cells that the most clues touch."""
        clues = [rule.cells for rule in self._left(known) if rule.clue]
        choices: list[int] = []
        for cells in clues:
            while cells := cells & ~sum(choices):
                choices.append(self._alike(known, _first(cells)))
        choices.sort(key=lambda alike: -sum(bool(alike & cells) for cells in clues))
        tries = (
            self._rule_out(known, alike, mine, deeply=False)
            for alike in choices[:_CELLS_SUPPOSED]
            for mine in (True, False)
        )
        quickest = min(filter(None, tries), key=_length, default=None)
        return quickest or self._rule_out(known, choices[0], True, deeply=True)


def _first(cells: int) -> int:
    return cells & -cells


def _links(bound: Bound) -> Iterator[Bound]:
    yield bound
    for part in bound.parts:
        yield from _links(part.bound)


def _with_causes(events: list[Event]) -> list[Event]:
    """These events and all that they rest on, in order."""
    found, queue = set(events), list(events)
    for event in queue:
        new = set(event.causes) - found
        found |= new
        queue += new
    return sorted(found, key=lambda event: event.order)


def _length(event: Event) -> int:
    return sum(each.bound.length if each.bound else 1 for each in _with_causes([event]))
