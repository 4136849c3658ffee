"""Builds the Cairo and Penrose tilings and the surface of a cube, and saves each as a file.

python examples/tilings.py [FOLDER]
sapper generate 25 --topology penrose.json --generator no-guess -o board.svg
"""

import cmath
import math
import sys
from collections.abc import Iterable
from itertools import combinations, product
from pathlib import Path

from sapper import Topology
from sapper.formats import save_topology


def corners(points: Iterable[complex]) -> list[tuple[float, float]]:
    """Rounding only keeps the files short: corners that nearly meet count as one."""
    return [(round(point.real, 4), round(point.imag, 4)) for point in points]


def cairo(size: int = 8) -> Topology:
    """Each square of a chessboard has a short bar in its middle, and a pentagon on either side."""
    pentagons = []
    for y, x, side in product(range(size), range(size), (1j, -1j)):
        along = 1j if (x + y) % 2 else 1
        shape = -0.25, 0.25, 0.5 + 0.5 * side, 0.75 * side, -0.5 + 0.5 * side
        pentagons.append(corners(complex(x, y) + along * point for point in shape))
    return Topology.from_polygons(pentagons)


def penrose(radius: int = 7) -> Topology:
    """De Bruijn's method: a rhombus for each crossing in five families of parallel lines."""
    ways = [cmath.rect(1, k * math.tau / 5) for k in range(5)]
    lines = range(-radius, radius + 1)
    rhombi = []
    for (a, b), m, n in product(combinations(ways, 2), lines, lines):
        crossing = 1j * (a * (n - 0.2) - b * (m - 0.2)) / (b / a).imag
        others = (way * math.ceil((crossing / way).real + 0.2) for way in ways if way not in (a, b))
        corner = m * a + n * b + sum(others)
        if abs(corner + (a + b) / 2) < radius:
            rhombi.append(corners(corner + step for step in (0, a, a + b, b)))
    return Topology.from_polygons(rhombi)


def cube(size: int = 5) -> Topology:
    """Cells that meet on the cube are neighbours, and the cube is drawn unfolded."""
    # Where each face lies when unfolded, and where its point (x, y) is on the cube.
    faces = {
        (1, 0): lambda x, y: (x, 0, size - y),
        (0, 1): lambda x, y: (0, y, size - x),
        (1, 1): lambda x, y: (x, y, 0),
        (2, 1): lambda x, y: (size, y, x),
        (3, 1): lambda x, y: (size - x, y, size),
        (1, 2): lambda x, y: (x, size, y),
    }
    on_cube, unfolded = [], []
    for ((right, down), folded), y, x in product(faces.items(), range(size), range(size)):
        square = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)
        on_cube.append({folded(*corner) for corner in square})
        unfolded.append([(right * size + x, down * size + y) for x, y in square])
    lists = [[i for i, other in enumerate(on_cube) if 0 < len(own & other) < 4] for own in on_cube]
    return Topology.from_neighbours(lists, unfolded)


if __name__ == "__main__":
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
    for build in cairo, penrose, cube:
        topology = build()
        save_topology(topology, folder / f"{build.__name__}.json")
        print(f"{build.__name__}.json: {topology.size} cells")
