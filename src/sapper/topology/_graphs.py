"""Checks a user's lists of neighbours and polygons, and finds which polygons touch."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any

from sapper._base import brief, whole_number
from sapper.errors import InvalidSpec
from sapper.topology._lattices import Polygon

MOST_NEIGHBOURS = 16
MOST_GRAPH_CELLS = 1_000_000
# Two corners are one if they are this close, as a share of a typical side.
_SAME_CORNER = 1e-3
_LARGEST_COORDINATE = 1e12

# For each cell, the numbers of its neighbours, sorted.
Links = tuple[tuple[int, ...], ...]


def checked_links(lists: Any) -> Links:
    if isinstance(lists, Mapping):
        if set(lists) != set(range(len(lists))):
            raise InvalidSpec(f"the cells must be numbered from 0 to {len(lists) - 1}")
        lists = [lists[cell] for cell in range(len(lists))]
    given = _listed(lists, "the neighbours", "a list for each cell")
    if not given:
        raise InvalidSpec("a graph needs at least one cell")
    whole_number(len(given), "the number of cells in a graph", most=MOST_GRAPH_CELLS)
    links = tuple(_links_of(cell, others, len(given)) for cell, others in enumerate(given))
    for cell, others in enumerate(links):
        for other in others:
            if cell not in links[other]:
                raise InvalidSpec(
                    f"a one-way link: cell {cell} has cell {other} as a neighbour, "
                    f"but cell {other} does not have cell {cell}"
                )
    return links


def _links_of(cell: int, given: Any, count: int) -> tuple[int, ...]:
    listed = _listed(given, f"the neighbours of cell {cell}", "a list of numbers")
    others = {whole_number(other, f"a neighbour of cell {cell}") for other in listed}
    if others and max(others) >= count:
        raise InvalidSpec(
            f"cell {cell} has {max(others)} as a neighbour, but the cells run from 0 to {count - 1}"
        )
    if cell in others:
        raise InvalidSpec(f"cell {cell} has itself as a neighbour")
    _check_count(cell, len(others))
    return tuple(sorted(others))


def _check_count(cell: int, count: int) -> None:
    if count > MOST_NEIGHBOURS:
        raise InvalidSpec(
            f"too many neighbours: cell {cell} has {count}, past the limit of {MOST_NEIGHBOURS}"
        )


def _listed(given: Any, name: str, kind: str) -> list[Any]:
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise InvalidSpec(f"{name} must be {kind}, not {brief(given)}")
    return list(given)


def checked_polygons(polygons: Any) -> tuple[Polygon, ...]:
    given = _listed(polygons, "the polygons", "a list")
    if not given:
        raise InvalidSpec("a tiling needs at least one polygon")
    return tuple(_polygon(cell, corners) for cell, corners in enumerate(given))


def _polygon(cell: int, given: Any) -> Polygon:
    try:
        # Adding zero turns -0.0 into 0.0, so that equal polygons have the same text.
        corners = [(float(x) + 0.0, float(y) + 0.0) for x, y in given]
    except (TypeError, ValueError, OverflowError):
        raise InvalidSpec(
            f"polygon {cell} must be a list of (x, y) corners, not {brief(given)}"
        ) from None
    if not all(abs(value) < _LARGEST_COORDINATE for corner in corners for value in corner):
        raise InvalidSpec(f"polygon {cell} has a corner that is too large, or not a number")
    if len(set(corners)) < 3:
        raise InvalidSpec(f"polygon {cell} needs at least 3 different corners")
    return tuple(corners)


def touching(polygons: tuple[Polygon, ...]) -> Links:
    """Which polygons share a corner, allowing for the rounding in computed coordinates."""
    from statistics import median  # Late: it is slow to load.

    sides = (math.dist(p[i - 1], p[i]) for p in polygons for i in range(len(p)))
    close = _SAME_CORNER * median(side for side in sides if side)
    owners: defaultdict[tuple[float, float], set[int]] = defaultdict(set)
    for cell, polygon in enumerate(polygons):
        for x, y in polygon:
            owners[x // close, y // close].add(cell)
    links = []
    for cell, polygon in enumerate(polygons):
        others: set[int] = set()
        for (x, y), right, down in product(polygon, (-1, 0, 1), (-1, 0, 1)):
            others.update(owners.get((x // close + right, y // close + down), ()))
        _check_count(cell, len(others) - 1)
        links.append(tuple(sorted(others - {cell})))
    return tuple(links)
