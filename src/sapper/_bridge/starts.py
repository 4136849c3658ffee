"""Where a board or a game starts if the caller does not say."""

from functools import lru_cache

import numpy as np

from sapper._base import Cell
from sapper.spec import Spec
from sapper.topology import Topology


def default_start(topology: Topology, generator: str) -> Cell:
    """For a board: the first cell, or the middle if a zero is promised."""
    middle = topology.height // 2, topology.width // 2
    return _nearest(topology, (0, 0) if generator == "classic" else middle)


def preferred_start(spec: Spec, generator: str) -> Cell:
    """A corner is likeliest to show a zero. If a zero is promised, a cell further in wins more."""
    topology = spec.topology
    if generator == "classic":
        return (0, 0) if topology.is_plain else _by_neighbours(topology)[0]
    if topology.steps is None:  # The columns of a graph say nothing of where its cells lie.
        return _by_neighbours(topology)[1]
    inward = 3 if min(spec.width, spec.height) >= 16 else 2
    cell = min(inward, (spec.height - 1) // 2), min(inward, (spec.width - 1) // 2)
    return _nearest(topology, cell)


def widest_start(topology: Topology) -> Cell:
    """One with the most neighbours, which leaves the least room for mines."""
    if topology.is_plain:
        return topology.height // 2, topology.width // 2
    return _by_neighbours(topology)[1]


def _nearest(topology: Topology, cell: Cell) -> Cell:
    """The cell itself, unless it is a hole."""
    if not topology.has_holes or topology.exists[cell]:
        return cell
    rows, columns = np.nonzero(topology.exists)
    nearest = np.argmin((rows - cell[0]) ** 2.0 + (columns - cell[1]) ** 2.0)
    return int(rows[nearest]), int(columns[nearest])


@lru_cache(8)
def _by_neighbours(topology: Topology) -> tuple[Cell, Cell]:
    """The first cell with the fewest neighbours, but some if it can be, and one with the most."""
    places = np.flatnonzero(topology.exists)
    counts = topology.around(topology.exists).reshape(-1)[places]
    fewest = np.argmin(np.where(counts > 0, counts, topology.most_neighbours + 1))
    most = np.argmax(counts)
    return divmod(int(places[fewest]), topology.width), divmod(int(places[most]), topology.width)
