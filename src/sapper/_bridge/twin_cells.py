"""Cells that touch just the same other cells, so that no clue tells them apart.

On a board that needs no guess, such twins are all mines or all safe. That can rule a total out.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sapper._base import Cell
from sapper.topology import Topology

# A larger board is not examined. Dealing then fails by its budget.
_EXAMINED_CELLS = 20_000


def mines_come_in(topology: Topology, start: Cell) -> int:
    """A number that divides the total of any no-guess board: 1 if some cell has no twin."""
    families = _families(topology)
    if families is None:
        return 1
    may_be_mine = np.array(topology.exists)
    for cell in (start, *topology.neighbours(start)):
        may_be_mine[cell] = False
    sizes = np.bincount(families[may_be_mine.reshape(-1)])
    return max(int(np.gcd.reduce(sizes)), 1)


@lru_cache(8)
def _families(topology: Topology) -> NDArray[np.intp] | None:
    """For each place, a number that twins share. None if no opening holds all the other cells."""
    area = topology.width * topology.height
    if area > _EXAMINED_CELLS:
        return None
    table = topology.neighbour_table()
    # Twins that do not touch have the same neighbours. Those that do, the same with themselves.
    apart, touching = (
        np.unique(np.sort(np.column_stack([table, own])), axis=0, return_inverse=True)[1].ravel()
        for own in (np.full(area, -1), np.arange(area))
    )
    families: NDArray[np.intp] = np.where(
        np.bincount(touching)[touching] > 1, area + touching, apart
    )
    single = np.count_nonzero(np.bincount(families[topology.exists.reshape(-1)]) == 1)
    return None if single > topology.most_neighbours + 1 else families
