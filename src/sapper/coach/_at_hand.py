"""Names the easiest move at hand, quickly enough to ask before every move of many games."""

from contextlib import suppress

from sapper._base import Cell
from sapper.coach._lessons import PATTERNS
from sapper.coach.proofs import CLOSE, View, patterns_at_hand
from sapper.errors import BudgetExceeded
from sapper.position import Position
from sapper.solver import Deduction, deduce

_EASIEST_FIRST = list(PATTERNS)


def easiest_pattern(position: Position) -> str | None:
    """The pattern of the easiest safe move anywhere. None if there is none that can be told."""
    by_one = deduce(position, "single")
    return "all-safe" if by_one.safe else _hardest_step(position, by_one, None)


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
