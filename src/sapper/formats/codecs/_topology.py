"""A topology in JSON."""

from itertools import product
from typing import Any

import numpy as np

from sapper._base import NUMBERLESS, brief, grid_of
from sapper.errors import FormatError
from sapper.topology import GRAPH, MOST_NEIGHBOURS, Topology, from_words

_NAMED_KEYS = {"name", "width", "height", "wrap", "holes"}
_GRAPH_KEYS = {"name", "width", "height", "neighbours", "polygons"}


def topology_fields(topology: Topology) -> dict[str, object]:
    fields: dict[str, object] = {
        "name": topology.name,
        "width": topology.width,
        "height": topology.height,
    }
    if topology.name != GRAPH:
        return fields | {"wrap": topology.wrap, "holes": topology.holes}
    cells = topology.cells
    fields["neighbours"] = [[other for _, other in topology.neighbours(cell)] for cell in cells]
    if topology.has_outlines:
        fields["polygons"] = list(map(topology.polygon, cells))
    return fields


def topology_of(given: Any, width: Any = None, height: Any = None) -> Topology:
    """From its fields, or from words such as "hex wrap". The size is a default."""
    if isinstance(given, str):
        return from_words(given, width, height)
    if not isinstance(given, dict):
        raise FormatError(f"a topology is a name or an object, not {brief(given)}")
    is_graph = given.get("name") == GRAPH or bool(given.keys() & {"neighbours", "polygons"})
    keys = _GRAPH_KEYS if is_graph else _NAMED_KEYS
    if unknown := sorted(given.keys() - keys):
        known = ", ".join(sorted(keys))
        raise FormatError(f"this topology has the key {brief(unknown[0])}, not one of {known}")
    if not is_graph:
        if "name" not in given:
            raise FormatError('a topology needs a "name", "neighbours" or "polygons"')
        size = given.get("width", width), given.get("height", height)
        name, wrap = given["name"], given.get("wrap", False)
        return Topology(name, size[0], size[1], wrap, given.get("holes", ()))
    if "neighbours" in given:
        return Topology.from_neighbours(given["neighbours"], given.get("polygons"))
    return Topology.from_polygons(given.get("polygons", ()))


def geometry_of(topology: Topology) -> dict[str, object]:
    """Each cell's `neighbours` and the corners of its `outlines`, by row and column."""
    width, exists = topology.width, topology.exists.ravel().tolist()
    cells = list(product(range(topology.height), range(width)))
    # Sorted, each cell's neighbours are in reading order, after a -1 for each that it lacks.
    table = np.sort(topology.neighbour_table())
    lacking = np.count_nonzero(table < 0, axis=1).tolist()
    around = np.fromiter(cells, object)[table]
    neighbours = [tuple(near.tolist()[first:]) for near, first in zip(around, lacking, strict=True)]
    outlines = [topology.polygon(cell) if exists[at] else () for at, cell in enumerate(cells)]
    starts = range(0, len(cells), width)
    return {
        "neighbours": [neighbours[at : at + width] for at in starts],
        "outlines": [outlines[at : at + width] for at in starts],
    }


def topology_in(fields: dict[str, Any]) -> Topology | None:
    """That of a board's or a position's fields, if they name one."""
    if fields.get("topology") is None:
        return None
    width, height = fields.get("width"), fields.get("height")
    key = "clues" if "clues" in fields else "mines"
    if isinstance(fields.get(key), list):
        height, width = grid_of(fields[key], f"the {key}", NUMBERLESS, MOST_NEIGHBOURS).shape
    return topology_of(fields["topology"], width, height)
