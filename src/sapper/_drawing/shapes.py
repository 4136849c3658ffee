"""The colours, and the SVG shapes that are drawn on one cell."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from sapper._base import NUMBERLESS, Cell, Cells
from sapper.topology import GRAPH, Polygon, Topology

SIDE = 28

PAPER, INK, FAINT = "#ffffff", "#1f2430", "#667085"
OPEN, COVERED, START = "#f1f3f6", "#b6bfcc", "#bfe6cb"
SAFE, MINE, CLUE = "#8fdcab", "#b3261e", "#ffe58a"
NUMBERS = ("#1d4ed8", "#15803d", "#c81e1e", "#5b21b6", "#92400e", "#0e7490", INK, FAINT)

Point = tuple[float, float]


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


def text(point: Point, words: object, fill: str, size: int, style: str = "") -> str:
    x, baseline = point[0], point[1] + round(0.36 * size)
    return (
        f'<text x="{_short(x)}" y="{_short(baseline)}" font-size="{size}" fill="{fill}"{style}>'
        f"{words}</text>"
    )


def cut_side(side: str, box: Box) -> str:
    """A broken line along a side past which the board may go on."""
    left, top, right, bottom = box
    path = {
        "top": f"M{left} {top}H{right}",
        "right": f"M{right} {top}V{bottom}",
        "bottom": f"M{left} {bottom}H{right}",
        "left": f"M{left} {top}V{bottom}",
    }[side]
    return f'<path d="{path}" stroke="{INK}" stroke-width="2" stroke-dasharray="5 4"/>'


class Canvas:
    """Draws on the cells of one topology, at a scale that leaves room for a mark in each."""

    def __init__(self, topology: Topology) -> None:
        self.topology = topology
        self._has_squares = topology.name != GRAPH and len(topology.polygon((0, 0))) == 4
        self._scale: float = SIDE
        if not self._has_squares:
            cells = topology.cells if topology.name == GRAPH else [(0, 0)]
            radii = sorted(_inner_radius(topology.polygon(cell)) for cell in cells)
            room = SIDE + 8 * (topology.name == GRAPH)  # A graph's cells carry their numbers.
            self._scale = room / 2 / (radii[len(radii) // 4] or 1)

    def corners(self, cell: Cell) -> Polygon:
        return tuple((x * self._scale, y * self._scale) for x, y in self.topology.polygon(cell))

    def centre(self, cell: Cell) -> Point:
        if self._has_squares:
            return cell[1] * SIDE + SIDE // 2, cell[0] * SIDE + SIDE // 2
        xs, ys = zip(*self.corners(cell), strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)

    def box(self, rows: range, columns: range) -> Box:
        """What these rows and columns take up."""
        cells = product(rows, columns)
        if self.topology.name != GRAPH:
            cells = product([*rows[:2], *rows[-2:]], [*columns[:2], *columns[-2:]])
        xs, ys = zip(*(corner for cell in cells for corner in self.corners(cell)), strict=True)
        return Box(*map(round, (min(xs), min(ys), max(xs), max(ys))))

    def tile(self, cell: Cell, fill: str) -> str:
        if self._has_squares:
            return (
                f'<rect x="{cell[1] * SIDE + 1}" y="{cell[0] * SIDE + 1}" '
                f'width="{SIDE - 2}" height="{SIDE - 2}" rx="3" fill="{fill}"/>'
            )
        points = " ".join(map(_pair, self.corners(cell)))
        return f'<polygon points="{points}" fill="{fill}" stroke="{PAPER}" stroke-width="2"/>'

    def label(self, cell: Cell, words: object, fill: str, size: int, style: str = "") -> str:
        return text(self.centre(cell), words, fill, size, style)

    def placed(self, cell: Cell, shape: str) -> str:
        return f'<g transform="translate({_pair(self.centre(cell))})">{shape}</g>'

    def open_tile(self, cell: Cell, number: int, fill: str) -> str:
        if number == NUMBERLESS:
            return self.tile(cell, fill) + self.label(cell, "\N{EN DASH}", FAINT, 16)
        colour = NUMBERS[(number - 1) % len(NUMBERS)]
        digit = self.label(cell, number, colour, 16, ' font-weight="700"') if number else ""
        return self.tile(cell, fill) + digit

    def unseen(self, cell: Cell) -> str:
        return self.tile(cell, PAPER) + self.label(cell, "?", FAINT, 14)

    def ticked(self, cell: Cell) -> str:
        tick = f'<path d="M-6 0l4 5 8-10" fill="none" stroke="{INK}" stroke-width="2"/>'
        return self.tile(cell, SAFE) + self.placed(cell, tick)

    def mine(self, cell: Cell, colour: str) -> str:
        spikes = f'<path d="M-9 0H9M0-9V9M-6-6L6 6M-6 6L6-6" stroke="{colour}" stroke-width="2"/>'
        return self.placed(cell, f'<circle r="6" fill="{colour}"/>{spikes}')

    def flag(self, cell: Cell, colour: str, style: str = "") -> str:
        return self.placed(cell, f'<path d="M-5-9L8-4-3 1V7H1V9H-8V7H-5Z" fill="{colour}"{style}/>')

    def outline(self, cells: Cells) -> str:
        """The sides that no two of the cells share, drawn just inside them."""
        sides = [(cell, side) for cell in cells for side in _sides(self.corners(cell))]
        owners = Counter(frozenset(map(_pair, side)) for _, side in sides)
        return "".join(
            "M{}L{}".format(*(_pair(_nudged(end, self.centre(cell))) for end in side))
            for cell, side in sides
            if owners[frozenset(map(_pair, side))] == 1
        )

    def links(self) -> Iterator[str]:
        """A line between each two neighbours, if the cells' shapes do not show who they are."""
        for cell in () if self.topology.has_outlines else self.topology.cells:
            for other in filter(cell.__lt__, self.topology.neighbours(cell)):
                # It bends, so that it is not lost behind the cells that lie between the two.
                (x, y), (far_x, far_y) = start, end = self.centre(cell), self.centre(other)
                bend = (x + far_x) / 2 + (y - far_y) / 5, (y + far_y) / 2 + (far_x - x) / 5
                path = f"M{_pair(start)}Q{_pair(bend)} {_pair(end)}"
                yield f'<path d="{path}" fill="none" stroke="{FAINT}"/>'


def _sides(polygon: Polygon) -> list[tuple[Point, Point]]:
    return [(polygon[index - 1], corner) for index, corner in enumerate(polygon)]


def _inner_radius(polygon: Polygon) -> float:
    """Exact if one circle touches every side, and near enough otherwise."""
    twice_the_area = sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in _sides(polygon))
    return abs(twice_the_area) / sum(math.dist(*side) for side in _sides(polygon))


def _nudged(point: Point, towards: Point) -> Point:
    share = 1.4 / (math.dist(point, towards) or 1)
    return point[0] + share * (towards[0] - point[0]), point[1] + share * (towards[1] - point[1])


@lru_cache(4096)  # The cells of a row or of a column share their coordinates.
def _short(number: float) -> str:
    return str(round(number, 1) + 0).removesuffix(".0")


def _pair(point: Point) -> str:
    return f"{_short(point[0])} {_short(point[1])}"
