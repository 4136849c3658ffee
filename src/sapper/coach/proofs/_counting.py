"""Finds counting arguments: clues to add and clues to take away.

In such a sum each covered cell has a weight. Where every undecided cell of positive weight is in
fact safe and every one of negative weight a mine, the sum is as small as it can be, and so it
proves them all. The search knows from the core what each cell is, and has only to cancel the rest.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from sapper._base import Cell
from sapper._core import Facts
from sapper.coach.proofs._view import View

_MOST_CLUES_A_REGION = 200


@dataclass(frozen=True)
class Sum:
    """The sign of each clue, and that of the total of mines, which is 0 if it takes no part."""

    signs: dict[Cell, int] = field(default_factory=dict)
    total: int = 0

    def weights(self, view: View, everything: Iterable[Cell] = ()) -> dict[Cell, int]:
        """The weights that are not zero. The total counts the cells of `everything`."""
        weights = dict.fromkeys(everything, self.total)
        for clue, sign in self.signs.items():
            for cell in view.touching(clue):
                weights[cell] = weights.get(cell, self.total) + sign
        return {cell: weight for cell, weight in weights.items() if weight}


def sign_for(mine: bool) -> int:
    """The sign of the weight that proves a cell."""
    return -1 if mine else 1


class Search:
    """Looks for sums of `clues` that prove cells of `truth`, given `facts`."""

    def __init__(self, view: View, clues: Collection[Cell], facts: Facts, truth: Facts) -> None:
        self._view = view
        self._facts = facts
        self._leaning = {cell: sign_for(mine) for cell, mine in truth.items()}
        self._cells = {clue: view.remaining(clue, facts)[0] for clue in clues}
        self._clues: dict[Cell, list[Cell]] = {}
        # Of clues that say the same, one is enough. Large clues come first: they cancel more.
        distinct = {tuple(cells): clue for clue, cells in reversed(self._cells.items())}
        for cells in sorted(distinct, key=len, reverse=True):
            for cell in cells:
                self._clues.setdefault(cell, []).append(distinct[cells])

    def of_clues(self, goals: Collection[Cell], most: int, effort: int) -> Sum | None:
        """The shortest sum of at most `most` clues that proves the goals, within `effort` tries."""
        signs = self._shortest(0, set(goals), goals, most, effort)
        return None if signs is None else Sum(signs)

    def with_total(
        self, total: int, goals: Collection[Cell], undecided: Iterable[Cell], effort: int
    ) -> Sum | None:
        """Separate regions have nothing to cancel in each other, so each is searched alone."""
        wrong = {cell for cell in undecided if self._leaning.get(cell) != total}
        if not wrong.issubset(self._clues):
            return None
        signs: dict[Cell, int] = {}
        while wrong:
            linked = self._view.linked([min(wrong)], lambda cell: cell not in self._facts)
            region = wrong.intersection(self._view.cells_around(linked))
            found = self._shortest(total, region, goals, _MOST_CLUES_A_REGION, effort)
            if found is None:
                return None
            signs |= found
            wrong -= region
        return Sum(signs, total)

    def _shortest(
        self, total: int, wrong: set[Cell], goals: Collection[Cell], most: int, effort: int
    ) -> dict[Cell, int] | None:
        """Branch and bound. Each branch mends the wrong weight that the fewest clues can."""
        weights: Counter[Cell] = Counter()
        signs: dict[Cell, int] = {}
        tried: set[tuple[Cell, int]] = set()
        best = None

        def is_wrong(cell: Cell) -> bool:
            weight = total + weights[cell]
            return weight * self._leaning.get(cell, 0) <= 0 if weight else cell in goals

        def remedies(cell: Cell) -> list[tuple[Cell, int]]:
            weight = total + weights[cell]
            sign = sign_for(weight > 0) if weight else self._leaning.get(cell, 0)
            clues = self._clues.get(cell, ())
            return [(c, sign) for c in clues if c not in signs and (c, sign) not in tried]

        def extend(wrong: set[Cell]) -> None:
            nonlocal best, most, effort
            if not wrong:
                best, most = dict(signs), len(signs) - 1
                return
            if len(signs) >= most:
                return
            choices = min(map(remedies, wrong), key=len)
            for clue, sign in choices:
                if len(signs) >= most or effort <= 0:
                    break
                effort -= 1
                cells = self._cells[clue]
                signs[clue] = sign
                for cell in cells:
                    weights[cell] += sign
                extend(wrong.difference(cells).union(filter(is_wrong, cells)))
                for cell in cells:
                    weights[cell] -= sign
                del signs[clue]
                tried.add((clue, sign))
            tried.difference_update(choices)

        extend(wrong)
        return best
