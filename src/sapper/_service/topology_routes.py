"""The routes that tell the page where cells are drawn, which are neighbours, and what to offer."""

import io
import math
from collections.abc import Hashable, Iterable
from contextlib import suppress
from functools import lru_cache
from statistics import fmean, median
from typing import TypeVar

import numpy as np

from sapper import formats
from sapper._base import Mask
from sapper._service import limits
from sapper._service.refusals import Json
from sapper.errors import InvalidSpec
from sapper.spec import LEVELS, LEVELS_ON, Spec, level_on
from sapper.topology import GRAPH, TOPOLOGIES, Polygon, Topology

# What `/read` takes as a format, for a file that holds no position.
FILES = "topology", "holes"

_DIGITS = 3
_Kind = TypeVar("_Kind", bound=Hashable)


def shape(spec: str) -> Json:
    return _shape_of(_topology_in(spec))


def _topology_in(spec: str) -> Topology:
    topology = Spec.parse(spec).topology
    limits.check_topology(topology)
    return topology


@lru_cache(maxsize=4)
def _shape_of(topology: Topology) -> Json:
    """Cells that are alike share their steps and their outline, which keeps a large board small."""
    table = topology.neighbour_table()
    # No cell is its own neighbour, so a step of 0 can stand for none.
    all_steps = np.where(table < 0, 0, table - np.arange(len(table))[:, None]).astype(np.int32)
    steps, steps_of = _distinct(map(bytes, all_steps))
    return {
        "steps": [list(filter(None, np.frombuffer(row, np.int32).tolist())) for row in steps],
        "steps_of": steps_of,
        "most_neighbours": topology.most_neighbours,
        "wrap": topology.wrap,
        "in_lines": topology.name != GRAPH,
        "shows_links": not topology.has_outlines,
        "drawing": None if topology.is_plain else _drawing(topology),
    }


def _drawing(topology: Topology) -> Json:
    """It is scaled so that the usual cell has an area of 1, and starts at (0, 0)."""
    polygons = list(map(topology.polygon, np.ndindex(topology.height, topology.width)))
    scale = 1 / math.sqrt(median(map(_area, polygons)) or 1)
    xs, ys = zip(*(corner for polygon in polygons for corner in polygon), strict=True)
    left, top = min(xs), min(ys)

    def seen_from(x: float, y: float, corners: Iterable[tuple[float, float]]) -> Polygon:
        return tuple(
            (round((u - x) * scale, _DIGITS), round((v - y) * scale, _DIGITS)) for u, v in corners
        )

    centres = list(map(_centre, polygons))
    outlines, outline_of = _distinct(
        seen_from(*centre, polygon) for centre, polygon in zip(centres, polygons, strict=True)
    )
    return {
        "extent": seen_from(left, top, [(max(xs), max(ys))])[0],
        "centres": seen_from(left, top, centres),
        "outlines": outlines,
        "outline_of": outline_of,
    }


def _centre(polygon: Polygon) -> tuple[float, float]:
    xs, ys = zip(*polygon, strict=True)
    return fmean(xs), fmean(ys)


def _area(polygon: Polygon) -> float:
    sides = zip(polygon, (*polygon[1:], polygon[0]), strict=True)
    return abs(sum(x * v - u * y for (x, y), (u, v) in sides)) / 2


def _distinct(items: Iterable[_Kind]) -> tuple[list[_Kind], list[int]]:
    """The items that differ, and the place of each item among those."""
    places: dict[_Kind, int] = {}
    place_of = [places.setdefault(item, len(places)) for item in items]
    return list(places), place_of


def named_grids() -> list[Json]:
    return [
        _grid(name, wrap, (Spec(*numbers) for numbers in levels))
        for (name, wrap), levels in LEVELS_ON.items()
    ]


def grids(spec: str) -> Json:
    """The grids that a graph, or a size with holes, can be played on."""
    given = _topology_in(spec)
    choices = [given] if given.name == GRAPH else []
    for name, wrap in () if choices else LEVELS_ON:
        with suppress(InvalidSpec):  # Not every size can wrap.
            choices.append(Topology(name, given.width, given.height, wrap, ~given.exists))
    return {
        "cells": given.size,
        "grids": [
            _grid(each.name, each.wrap, (level_on(level, each) for level in LEVELS))
            for each in choices
        ],
    }


def _grid(name: str, wrap: bool, levels: Iterable[Spec]) -> Json:
    sizes = (f"{spec.width}x{spec.height}/{spec.mines}" for spec in levels)
    return {"name": name, "wrap": wrap, "levels": dict(zip(LEVELS, sizes, strict=True))}


def grid_pictures() -> Json:
    """For each named grid, the outlines of a cell, of its neighbours and of the cells near by."""
    pictures: Json = {}
    for name in TOPOLOGIES:
        patch = Topology(name, 9 if name == "triangle" else 5, 5)
        middle = 2, patch.width // 2
        parts = {"others": patch.cells, "neighbours": patch.neighbours(middle), "cell": [middle]}
        pictures[name] = {part: list(map(patch.polygon, cells)) for part, cells in parts.items()}
    return pictures


def read_file(data: bytes, format: str) -> Json:
    """A topology's file or a mask of holes, as the `spec` of an intermediate game on it."""
    if format == "holes":
        return with_holes(formats.load_holes(io.BytesIO(data)))
    return _game_on(formats.load_topology(io.BytesIO(data)))


def with_holes(holes: Mask) -> Json:
    return _game_on(Topology("square", holes.shape[1], holes.shape[0], holes=holes))


def _game_on(topology: Topology) -> Json:
    limits.check_topology(topology)
    return {"spec": str(level_on("intermediate", topology))}
