"""The chances of a mine in many positions at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper._base import Mask, Numbers, Probabilities
from sapper._bridge.engine import ANALYSIS_BUDGET, PLAYER_BUDGET, Engine
from sapper._bridge.games import Indices
from sapper._core import COMPLETE, MoveWeigher, count_many
from sapper.spec import Spec


class Chances(NamedTuple):
    """By `[position, row, column]`, with NaN on open cells.

    A position that is not `exact` is impossible or too hard to count. Its proven cells have 0 or
    1, and the others share the remaining mines evenly.
    """

    of_a_mine: Probabilities
    exact: Mask


def count_chances(
    clues: Numbers,
    totals: NDArray[np.intc],
    budget: int = ANALYSIS_BUDGET,
    out: Probabilities | None = None,
) -> Chances:
    """On this thread, without the GIL. The arrays are checked, and in C's order."""
    count, height, width = clues.shape
    chances = np.empty(clues.shape) if out is None else out
    counted = np.empty(count, np.uint8)
    with Engine.borrow(width, height) as engine:
        count_many(engine.logic(COMPLETE, budget), clues, totals, chances, counted)
    return Chances(chances, counted.view(np.bool_))


class MoveRisks:
    """Follows some games of one size. The arrays are by game, and tell of its last guess.

    They have its risk, that of the safest cell, and whether those are `exact`, as in `Chances`.
    """

    def __init__(self, spec: Spec, games: int) -> None:
        self._spec = spec
        core = self._core = MoveWeigher(games, spec.width, spec.height, spec.mines)
        self.taken: Probabilities = np.asarray(core.risks)
        self.least: Probabilities = np.asarray(core.least)
        self.exact: Mask = np.asarray(core.exact).view(np.bool_)

    def guessing(self, clues: Numbers, games: Indices, places: Indices) -> Indices:
        """Those of the games in which the move is not proven safe. `clues` has all games."""
        guessed = np.empty_like(games)
        with Engine.borrow(self._spec.width, self._spec.height) as engine:
            logic = engine.logic(COMPLETE, PLAYER_BUDGET)
            return guessed[: self._core.weigh(logic, clues, games, places, guessed)]
