"""Where a board surely ends, and where it seems to go on."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper._base import COVERED, SIDES
from sapper.formats._squares import around
from sapper.formats.pictures._extent import Extent
from sapper.formats.pictures._naming import Named
from sapper.formats.pictures._rules import Sides, clash


class Bounded(NamedTuple):
    """The board may go on beyond the `unsure` sides, and seems to beyond the `cut` ones."""

    named: Named
    unsure: frozenset[str]
    cut: frozenset[str]


def name_and_bound(extent: Extent, name_cells: Callable[[Sides], Named | None]) -> Bounded | None:
    unsure = frozenset(SIDES) - extent.framed
    named = name_cells(unsure)
    if extent.framed and (named is None or named.mended):
        # What seems a frame may be another window, or the edge of a scrolled view.
        freer = name_cells(SIDES)
        if freer and (freer.mended < named.mended if named else not freer.mended):
            named, unsure = freer, frozenset(SIDES)
    if named is None:
        return None
    cut = unsure
    for side in sorted(SIDES, key=lambda side: side not in extent.framed):
        if side in cut - extent.cut and clash(named.clues, cut - {side}) is None:
            cut -= {side}
    cut |= {side for side, twins in extent.lookalikes.items() if _could_go_on(named, side, twins)}
    return Bounded(named, unsure | cut, cut)


def _could_go_on(named: Named, side: str, twins: NDArray[np.intp]) -> bool:
    """Whether a further line, like these cells, would keep every zero from a covered cell."""
    # What is in doubt may be a number, which can touch anything.
    clues = np.where(named.doubtful, 1, named.clues)
    further = np.where(twins < 0, 1, clues.flat[twins])
    outer = np.stack([further, np.rot90(clues, SIDES.index(side))[0]])
    return not (around(outer == COVERED)[outer == 0]).any()
