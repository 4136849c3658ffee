"""Finds a count that cannot add up, where some clues have to be counted more than once.

Such a count exists whenever the clues cannot be met even by fractions of mines (Farkas's lemma).
The multiples are the dual solution of the linear programme that comes nearest to meeting them.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sapper._base import Cell

_LARGEST_MULTIPLE = 4
_TINY = 1e-9


@dataclass(frozen=True)
class Shortfall:
    """The rules of positive multiple need more mines than the others allow and `excess` can hold.

    `excess` says by how much a cell counts more for the former than for the latter.
    """

    multiples: list[int]
    excess: dict[Cell, int]


def find_shortfall(rules: Sequence[tuple[Collection[Cell], int]]) -> Shortfall | None:
    """A rule is some cells, and the number of mines among them, which is not negative."""
    rules_of: dict[Cell, tuple[int, ...]] = {}
    for index, (cells, _) in enumerate(rules):
        for cell in cells:
            rules_of[cell] = (*rules_of.get(cell, ()), index)
    alike = Counter(rules_of.values())
    matrix = np.array([[index in group for group in alike] for index in range(len(rules))], float)
    needs = np.array([need for _, need in rules])
    prices = _prices(matrix, needs, np.array(list(alike.values())))
    for scale in range(1, _LARGEST_MULTIPLE + 1):
        multiples = np.rint(scale * prices).astype(int).tolist()
        weights = {group: sum(multiples[index] for index in group) for group in alike}
        excess = {cell: weights[group] for cell, group in rules_of.items() if weights[group] > 0}
        if needs @ multiples > sum(excess.values()):
            return Shortfall(multiples, excess)
    return None


def _prices(
    matrix: NDArray[np.float64], needs: NDArray[np.int_], sizes: NDArray[np.int_]
) -> NDArray[np.float64]:
    """Minimises the sum of |matrix @ x - needs| for x from 0 to `sizes`, by the simplex method."""
    rows, columns = matrix.shape
    # The unknowns are x, what each rule is under by, what it is over by, and the room above x.
    misses = np.hstack([np.eye(rows), -np.eye(rows)])
    table = np.block(
        [
            [matrix, misses, np.zeros_like(matrix), needs[:, None]],
            [np.eye(columns), np.zeros((columns, 2 * rows)), np.eye(columns), sizes[:, None]],
        ]
    )
    costs = -table[:rows].sum(axis=0)
    costs[columns : columns + 2 * rows] += 1
    # The limit is far above what is usual. It guards against cycling; the caller checks the result.
    for _ in range(10 * len(table)):
        entering = costs[:-1].argmin()
        if costs[entering] > -_TINY:
            break
        column = table[:, entering].copy()
        ratios = np.where(column > _TINY, table[:, -1] / np.maximum(column, _TINY), np.inf)
        leaving = ratios.argmin()
        pivot = table[leaving] / column[leaving]
        table -= np.outer(column, pivot)
        table[leaving] = pivot
        costs -= costs[entering] * pivot
    prices: NDArray[np.float64] = 1 - costs[columns : columns + rows]
    return prices
