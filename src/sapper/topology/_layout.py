"""Where to draw the cells of a graph that came with no outlines."""

import math

import numpy as np
from numpy.typing import NDArray

from sapper.topology._graphs import Links
from sapper.topology._lattices import Polygon

# Placing takes time and memory by the square of the cells. A larger graph goes in plain rows.
_MOST_PLACED = 1_000
_ROUNDS = 50
_PITCH = 1.6  # Of the places, for octagons one unit wide. It leaves room to draw the links.
_OCTAGON = (-1, -2), (1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1)


def laid_out(links: Links) -> tuple[Polygon, ...]:
    """An octagon for each cell. None overlap, and neighbours are near each other if they can be."""
    side = math.isqrt(2 * len(links)) + 1
    if len(links) > _MOST_PLACED:
        places = [divmod(cell, side) for cell in range(len(links))]
    else:
        places = _snapped(_spread(_distances(links)), side)
    return tuple(
        tuple(
            (round(_PITCH * (column + row % 2 / 2) + x / 4, 2), round(_PITCH * row + y / 4, 2))
            for x, y in _OCTAGON
        )
        for row, column in places
    )


def _distances(links: Links) -> NDArray[np.float64]:
    """In steps. Cells that no path joins are a little farther apart than any others."""
    distances = np.full((len(links), len(links)), -1.0)
    for start, row in enumerate(distances):
        found, queue = {start: 0}, [start]
        for cell in queue:
            news = [other for other in links[cell] if other not in found]
            found.update(dict.fromkeys(news, found[cell] + 1))
            queue += news
        row[queue] = list(found.values())
    distances[distances < 0] = distances.max() + 1
    return distances


def _spread(distances: NDArray[np.float64]) -> NDArray[np.complex128]:
    """Points about as far apart as these distances, by stress majorisation from a spiral."""
    turns = np.arange(len(distances))
    points: NDArray[np.complex128] = np.sqrt(turns) * np.exp(2.4j * turns)
    for _ in range(_ROUNDS):
        gaps = points[:, None] - points
        points = (gaps * (distances / np.maximum(abs(gaps), 1e-9))).mean(axis=1)
    return points


def _snapped(points: NDArray[np.complex128], side: int) -> list[tuple[int, int]]:
    """For each point, the nearest place that is still free in a square of `side` places."""
    points = points - complex(points.real.min(), points.imag.min())
    points *= (side - 1) / max(points.real.max(), points.imag.max(), 1e-9)
    rows, columns = np.divmod(np.arange(side * side), side)
    free = columns + rows % 2 / 2 + 1j * rows
    places = []
    for point in points:
        nearest = int(abs(free - point).round(6).argmin())
        free[nearest] = np.inf
        places.append(divmod(nearest, side))
    return places
