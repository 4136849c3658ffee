"""What a best guess assumes beyond what is sure, and which results rest on that."""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

import numpy as np

from sapper import solver
from sapper._base import SIDES, Cell, Cells, Sides, cells_of, mask_of, sides_in_words
from sapper.errors import BudgetExceeded
from sapper.position import Position

Kind = Literal["total", "edges", "cells"]


class Assumption(NamedTuple):
    """`text` can follow "if", as "the total is 99" does."""

    kind: Kind
    text: str


def assumptions(sure: Position, likely: Position) -> tuple[Assumption, ...]:
    """What takes a sure position to the likely one of the same size."""
    found = []
    if likely.mines not in (None, sure.mines):
        found.append(Assumption("total", f"the total is {likely.mines}"))
    if edges := _assumed_edges(sure, likely):
        text = f"the board ends at the {sides_in_words(edges)}"
        whole = edges == SIDES
        found.append(Assumption("edges", "these are the board's edges" if whole else text))
    if cells := doubtful_cells(sure, likely):
        subject = (
            "the doubtful cell is" if len(cells) == 1 else f"the {len(cells)} doubtful cells are"
        )
        found.append(Assumption("cells", f"{subject} read rightly"))
    return tuple(found)


def confirmed(sure: Position, likely: Position, kinds: Collection[str]) -> Position:
    """The sure position with these kinds of assumption taken as facts."""
    cells = likely if "cells" in kinds else sure
    return cells._but(
        mines=likely.mines if "total" in kinds and likely.mines is not None else sure.mines,
        cut_off=likely.cut_off if "edges" in kinds else sure.cut_off,
    )


def doubtful_cells(sure: Position, likely: Position) -> Cells:
    differ = sure.clues != likely.clues
    for own, other in (sure.flags, likely.flags), (sure.unseen, likely.unseen):
        differ |= np.not_equal(mask_of(differ, own), mask_of(differ, other))
    return cells_of(differ)


def resting_on_edges(
    position: Position, certain: Iterable[Cell], trust_flags: bool = False
) -> Cells:
    """Those of the certain cells that would not be certain if the board went on at every side."""
    try:
        found = solver.deduce(position._but(cut_off=SIDES), trust_flags=trust_flags)
    except BudgetExceeded as error:
        found = solver.Deduction(error.safe, error.mines)
    return tuple(sorted(set(certain).difference(found.safe, found.mines)))


def _assumed_edges(sure: Position, likely: Position) -> Sides:
    return tuple(side for side in sure.cut_off if side not in likely.cut_off)
