"""Boards that run off the picture, or may: nothing is to be proven from a false edge."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper._base import COVERED, Mask, Numbers, around
from sapper.formats.pictures._extent import SIDES, Extent
from sapper.formats.pictures._naming import Named
from sapper.formats.pictures._rules import Sides, clash, proven

# So many cells in a row beyond an edge are all free of mines on about one board in a hundred.
_CONVINCING = 24


class Bounded(NamedTuple):
    """The board goes on beyond the `cut` sides, and may go on beyond the `unsure` ones.

    On the `unseen` sides, nothing in the picture shows where it ends.
    """

    named: Named
    cut: frozenset[str]
    unsure: frozenset[str]
    unseen: frozenset[str]


def name_and_bound(extent: Extent, name_cells: Callable[[Sides], Named | None]) -> Bounded | None:
    sides = extent.cut | extent.flush
    named = name_cells(sides)
    if named is None or named.mended:
        # Another window, or the edge of a scrolled view, may hide the rest of the board.
        freer = name_cells(SIDES)
        if freer and (freer.mended + 1 < named.mended if named else not freer.mended):
            named, sides = freer, frozenset(SIDES)
    if named is None:
        return None
    for side in SIDES:
        if side in sides - extent.cut and clash(named.clues, sides - {side}) is None:
            sides -= {side}
    unseen = frozenset(
        side for side, twins in extent.lookalikes.items() if _could_go_on(named, side, twins)
    )
    return Bounded(named, sides | unseen, extent.flush - sides, unseen)


def _could_go_on(named: Named, side: str, twins: NDArray[np.intp]) -> bool:
    """Whether a further line, like these cells, would keep every zero from a covered cell."""
    # What is in doubt may be a number, which can touch anything.
    clues = np.where(named.doubtful, 1, named.clues)
    further = np.where(twins < 0, 1, clues.flat[twins])
    outer = np.stack([further, np.rot90(clues, SIDES.index(side))[0]])
    return not (around(outer == COVERED)[outer == 0]).any()


def leaning_on(clues: Numbers, side: str, cut: frozenset[str]) -> Mask:
    """The numbers along a side from which something follows only if the board ends there."""
    safe, mines = proven(clues, cut | {side})
    beyond = np.zeros((clues.shape[0] + 2, clues.shape[1] + 2), bool)
    np.rot90(beyond, SIDES.index(side))[0, 1:-1] = True
    length = beyond.sum()
    for row, column in safe:
        beyond[row + 1, column + 1] = False
    gained = set().union(*proven(clues, cut)) - safe - mines
    if not gained or length - beyond.sum() >= _CONVINCING:
        return np.zeros(clues.shape, bool)
    leaning: Mask = (around(beyond)[1:-1, 1:-1] > 0) & (clues != COVERED)
    return leaning
