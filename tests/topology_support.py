"""Topologies to test on, and their neighbours by definitions that share no code with Sapper."""

import math
import random
from itertools import combinations, product

from sapper import TOPOLOGIES, Topology


def _hex_centre(row, column):
    return column + row % 2 / 2, row * math.sqrt(3) / 2


def _triangle_corners(row, column):
    tip, base = (row, row + 1) if (row + column) % 2 == 0 else (row + 1, row)
    return {(tip, column + 1), (base, column), (base, column + 2)}


def _touch(name, one, other):
    rows, columns = abs(one[0] - other[0]), abs(one[1] - other[1])
    if name == "hex":
        return math.isclose(math.dist(_hex_centre(*one), _hex_centre(*other)), 1)
    if name == "triangle":
        return one != other and bool(_triangle_corners(*one) & _triangle_corners(*other))
    squares = {"square": (1, 2), "knight": (5,), "cross": (1,)}[name]
    return rows**2 + columns**2 in squares


def neighbours_by_definition(name, width, height, wrap, holes):
    cells = [cell for cell in product(range(height), range(width)) if cell not in holes]
    shifts = list(product((-height, 0, height), (-width, 0, width))) if wrap else [(0, 0)]
    return {
        cell: tuple(
            (row, column)
            for row, column in cells
            if any(_touch(name, cell, (row + down, column + right)) for down, right in shifts)
        )
        for cell in cells
    }


def random_graph(rng, count, most=16, chance=None):
    """Lists of neighbours. The graph may be in several parts, and may have twins."""
    chance = chance or rng.uniform(0.1, 0.7)
    lists = [[] for _ in range(count)]
    for one, other in combinations(range(count), 2):
        if rng.random() < chance and max(len(lists[one]), len(lists[other])) < most:
            lists[one].append(other)
            lists[other].append(one)
    return lists


KINDS = (*(f"{name}{more}" for name in TOPOLOGIES for more in ("", " wrap", " holes")), "graph")


def small(kind, seed):
    """A topology of some 30 cells or fewer, and its neighbours."""
    rng = random.Random(f"{kind} {seed}")
    if kind == "graph":
        lists = random_graph(rng, rng.randint(6, 18))
        near = {(0, i): tuple((0, j) for j in others) for i, others in enumerate(lists)}
        return Topology.from_neighbours(lists), near
    name, _, more = kind.partition(" ")
    width, height = {"knight": (6, 5), "triangle": (6, 4)}.get(name, (5, 4))
    everything = list(product(range(height), range(width)))
    # The first cell and the middle one are where a game starts by default.
    holes = (
        {(0, 0), (height // 2, width // 2), *rng.sample(everything, 2)} if more == "holes" else ()
    )
    given = name, width, height, more == "wrap", holes
    return Topology(*given), neighbours_by_definition(*given)
