"""The named topologies: patterns of cells that repeat every two rows and every two columns."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from sapper._base import Cells
from sapper.errors import InvalidSpec

# Corners as (x, y), clockwise on a screen: x grows to the right and y downwards.
Polygon = tuple[tuple[float, float], ...]
# `steps[row % 2][column % 2]` lead from a cell to its neighbours, in reading order.
Steps = tuple[tuple[Cells, Cells], tuple[Cells, Cells]]

_ROW_PITCH = math.sqrt(3) / 2  # Of hexagons one unit wide, and of triangles with sides of one unit.


class Lattice(NamedTuple):
    steps: Steps
    polygon: Callable[[int, int], Polygon]


def _square(row: int, column: int) -> Polygon:
    return (column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1)


def _hexagon(row: int, column: int) -> Polygon:
    # Whole numbers of half widths and of thirds of a row, so that shared corners are equal.
    x, y = 2 * column + row % 2, 3 * row
    left, middle, right = x / 2, (x + 1) / 2, (x + 2) / 2
    top, high = y * _ROW_PITCH / 3, (y + 1) * _ROW_PITCH / 3
    low, bottom = (y + 3) * _ROW_PITCH / 3, (y + 4) * _ROW_PITCH / 3
    return (middle, top), (right, high), (right, low), (middle, bottom), (left, low), (left, high)


def _triangle(row: int, column: int) -> Polygon:
    points_up = (row + column) % 2 == 0
    corners = ((1, 0), (2, 1), (0, 1)) if points_up else ((0, 0), (2, 0), (1, 1))
    return tuple(((column + x) / 2, (row + y) * _ROW_PITCH) for x, y in corners)


def _steps(is_step: Callable[[int, int], bool]) -> Cells:
    near = range(-2, 3)
    return tuple((r, c) for r in near for c in near if (r or c) and is_step(r, c))


def _same_everywhere(steps: Cells) -> Steps:
    return (steps, steps), (steps, steps)


_HEX_EVEN = (-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)
_HEX_ODD = (-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0), (1, 1)
# A triangle touches three cells in the row past its tip, and five in the row past its base.
_UP = _steps(lambda down, right: down in (0, 1) or (down == -1 and abs(right) < 2))
_DOWN = _steps(lambda down, right: (-down, right) in _UP)

LATTICES = {
    "square": Lattice(_same_everywhere(_steps(lambda r, c: max(abs(r), abs(c)) == 1)), _square),
    "hex": Lattice(((_HEX_EVEN, _HEX_EVEN), (_HEX_ODD, _HEX_ODD)), _hexagon),
    "triangle": Lattice(((_UP, _DOWN), (_DOWN, _UP)), _triangle),
    "knight": Lattice(_same_everywhere(_steps(lambda r, c: abs(r * c) == 2)), _square),
    "cross": Lattice(_same_everywhere(_steps(lambda r, c: abs(r) + abs(c) == 1)), _square),
}
TOPOLOGIES = tuple(LATTICES)


@cache
def reach_of(steps: Steps) -> tuple[int, int]:
    """The most rows and the most columns that one step crosses."""
    rows, columns = zip(*steps[0][0], strict=True)
    return max(map(abs, rows)), max(map(abs, columns))


def alternates(steps: Steps) -> tuple[bool, bool]:
    """Whether odd rows differ from even ones, and whether odd columns do."""
    (first, right), (below, _) = steps
    return first != below, first != right


def check_wraps(name: str, width: int, height: int) -> None:
    steps = LATTICES[name].steps
    axes = ("height", "width"), (height, width), reach_of(steps), alternates(steps)
    for side, length, reach, alternating in zip(*axes, strict=True):
        if alternating and length % 2:
            cause = f"its {side} must be even, or the pattern would not meet itself at the seam"
        elif length <= 2 * reach:
            least = 2 * reach + 1 + alternating
            cause = f"its {side} must be at least {least}, or a step would reach halfway round it"
        else:
            continue
        raise InvalidSpec(f"a {width}x{height} {name} board cannot wrap: {cause}")
