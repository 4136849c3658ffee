"""Names the easiest move at hand, quickly enough to ask before every move of many games."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial

from sapper._base import NUMBERLESS, Cell, Cells, mask_of
from sapper.coach._lessons import PATTERNS
from sapper.coach.proofs import CLOSE, View, patterns_around, patterns_at_hand
from sapper.errors import BudgetExceeded
from sapper.position import Position
from sapper.solver import Deduction, deduce

_EASIEST_FIRST = list(PATTERNS)


def easiest_pattern(position: Position) -> str | None:
    """The pattern of the easiest safe move anywhere. None if there is none that can be told."""
    by_one = deduce(position, "single")
    if by_one.safe:
        return "all-safe"
    # Nothing is easier, most answers are this one, and it needs no search for a proof.
    if "1-1" in _patterns_beside(position, by_one, deduce(position, "subset").safe):
        return "1-1"
    return _hardest_step(position, by_one, None)


def next_pattern(position: Position, by_one: Deduction) -> str | None:
    """The pattern of a step that can be taken once single clues have proven all of `by_one`.

    It takes the first pair of clues that it finds, which is far quicker than the shortest proof.
    """
    by_two = deduce(position, "subset")
    for name in _patterns_beside(position, by_one, by_two.safe + by_two.mines):
        return name
    clues = position.clues.copy()
    clues[mask_of(clues, by_one.safe)] = NUMBERLESS
    return _hardest_step(position._but(clues=clues), by_one, None)


def _patterns_beside(position: Position, known: Deduction, cells: Cells) -> Iterator[str]:
    """Those of the clues beside some cells, once the `known` ones are taken off."""
    facts = dict.fromkeys(known.safe, False) | dict.fromkeys(known.mines, True)
    view, seen = View(position), set[Cell]()
    remaining = cache(partial(view.remaining, facts=facts))
    for cell in cells:
        for clue in () if cell in facts else view.touching(cell):
            if clue not in seen:
                seen.add(clue)
                yield from patterns_around(view, clue, remaining)


class PatternFinder:
    """Follows one game. The mines that single clues prove count as known, flagged or not."""

    def __init__(self) -> None:
        self._safe: set[Cell] = set()
        self._mines: set[Cell] = set()

    def is_plainly_safe(self, cells: list[Cell]) -> bool:
        """Whether single clues had proven these before, so that there is nothing to work out."""
        return self._safe.issuperset(cells)

    def at_hand(self, position: Position, near: Cell) -> str | None:
        """The pattern of the easiest safe move close to a cell, or else of the nearest."""
        by_one = deduce(position, "single")
        known = self._mines
        self._safe, self._mines = set(by_one.safe), set(by_one.mines)
        close = self._safe & {near} or self._safe.intersection(
            position.topology.closest((near, *by_one.safe), near, CLOSE)
        )
        if not close:
            return _hardest_step(position, by_one, near)
        view = View(position)
        clues = view.cells_around(close)
        is_old = any(len(known.intersection(view.touching(c))) == view.number(c) for c in clues)
        return "all-safe" if is_old else "all-mines"


def _hardest_step(position: Position, by_one: Deduction, near: Cell | None) -> str | None:
    with suppress(BudgetExceeded):
        patterns = patterns_at_hand(position, by_one.mines, near)
        return max(patterns, key=_EASIEST_FIRST.index, default=None)
    return None
