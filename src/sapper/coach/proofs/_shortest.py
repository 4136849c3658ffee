"""Asks the core for a short proof of one of a ladder's cells."""

from collections.abc import Collection

import numpy as np

from sapper._base import Cell
from sapper._core import Facts, Gatherer, Reason, shortest_plan
from sapper.coach.proofs._ladder import Ladder
from sapper.errors import BudgetExceeded

MOST_CELLS = 30_000


def shortest_proof(ladder: Ladder, goals: Collection[Cell]) -> tuple[Cell, dict[Reason, Facts]]:
    """The goal that is quickest to prove, and its reasons in order, with what is wanted of each."""
    ranks, mines = ladder.rank.ravel(), ladder.mines.ravel().view(np.uint8)
    gatherer = Gatherer(ladder.view, ranks, mines, ladder.rungs)
    if plan := shortest_plan(gatherer, goals, MOST_CELLS):
        return plan
    raise BudgetExceeded(f"the proof would rest on more than {MOST_CELLS:,} other cells")
