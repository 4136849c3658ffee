"""The chances of a mine in many positions at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper._base import Mask, Numbers, Probabilities
from sapper._bridge.engine import ANALYSIS_BUDGET, Engine
from sapper._core import COMPLETE, count_many
from sapper.topology import Topology


class Chances(NamedTuple):
    """By `[position, row, column]`, with NaN on open cells.

    A position that is not `exact` is impossible or too hard to count. Its proven cells have 0 or
    1, and the others share the remaining mines evenly.
    """

    of_a_mine: Probabilities
    exact: Mask


def count_chances(
    topology: Topology,
    clues: Numbers,
    totals: NDArray[np.intc],
    budget: int = ANALYSIS_BUDGET,
    out: Probabilities | None = None,
) -> Chances:
    """On this thread, without the GIL. The arrays are checked, and in C's order."""
    chances = np.empty(clues.shape) if out is None else out
    counted = np.empty(len(clues), np.uint8)
    with Engine.borrow(topology) as engine:
        count_many(engine.logic(COMPLETE, budget), clues, totals, chances, counted)
    return Chances(chances, counted.view(np.bool_))
