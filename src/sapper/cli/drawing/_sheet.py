"""Where the cells of each topology go among the lines and columns of a terminal.

Hexagons have their odd rows shifted, and triangles their sloping sides between them. A board that
wraps is framed by a faint copy of its opposite edges. A graph is folded into lines of ten cells.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.text import Text

from sapper.topology import GRAPH, Topology, reach_of

# The rows and the columns to draw.
Extent = tuple[range, range]

_MOST_ROWS = 100
_FOLD = 10
_SLOPES = "/\\"  # The left side of a triangle that points up, and of one that points down.


class Tile(NamedTuple):
    """What a cell looks like: a symbol, and after it a badge where there is room."""

    symbol: str
    style: str
    badge: str = " "

    def text(self, each: int) -> str:
        return f"{self.symbol:>{each - 1}}{self.badge}"[:each]


_HOLE, _NOTHING, _SEAM = Tile("~", "dim"), Tile(" ", ""), Tile(":", "dim")


class Sheet:
    """Lays out a board, or its `extent`. Among its rows and columns, None is the seam of a wrap."""

    def __init__(self, topology: Topology, extent: Extent | None = None) -> None:
        self._topology = topology
        whole = range(topology.height), range(topology.width)
        rows, columns = extent or whole
        if topology.name == GRAPH:
            rows, columns = range(0, topology.width, _FOLD), range(min(_FOLD, topology.width))
        self.margin = len(str(rows[-1]))
        self._is_too_high = len(rows) > _MOST_ROWS
        self._rows: Sequence[int | None] = rows
        self._columns: Sequence[int | None] = columns
        if topology.wrap and topology.steps:
            down, across = reach_of(topology.steps)
            self._rows = _framed(rows, down) if rows == whole[0] else rows
            self._columns = _framed(columns, across) if columns == whole[1] else columns

    def cell_width(self, terminal_width: int) -> int:
        if self._is_too_high:
            return 0
        room = terminal_width - self.margin - 1
        # A hexagon's width is even, so that a row can be shifted by half of it.
        widths = (4, 2) if self._topology.name == "hex" else (3, 2, 1)
        return next((each for each in widths if self._width(each) <= room), 0)

    def _width(self, each: int) -> int:
        count, name = len(self._columns), self._topology.name
        return count * each + {"hex": each // 2, "triangle": count + 1}.get(name, 0)

    def lines(self, tiles: list[list[Tile]], each: int) -> list[Text]:
        topology = self._topology
        title = [] if topology.is_plain else [self._title()]
        above = [*title, *self._column_labels(each)]
        lines = [Text(f"{'':{self.margin}} {line}", "dim") for line in above]
        for row, is_copy in _with_copies_marked(self._rows):
            if row is None:
                lines.append(Text(f"{'':{self.margin}} " + "-" * self._width(each), "dim"))
                continue
            runs = groupby(self._pieces(tiles, row, is_copy, each), key=lambda piece: piece[1])
            cells = [("".join(text for text, _ in run), style) for style, run in runs]
            lines.append(Text.assemble((f"{row:>{self.margin}} ", "dim"), *cells))
        return lines

    def _title(self) -> str:
        topology = self._topology
        title = f"{topology.width}x{topology.height} {topology.label}"
        if topology.name == GRAPH:
            return f"{title}: cell 0,N is where the two labels add up to N"
        return f"{title}: each edge is copied past the other" if topology.wrap else title

    def _pieces(
        self, tiles: list[list[Tile]], row: int, is_copied_row: bool, each: int
    ) -> Iterator[tuple[str, str]]:
        """The texts of one line, each with its style."""
        name = self._topology.name
        if name == "hex" and row % 2:
            yield " " * (each // 2), ""
        for column, is_copy in _with_copies_marked(self._columns):
            if name == "triangle":
                yield " " if column is None else _SLOPES[(row + column) % 2], "dim"
            tile = _SEAM if column is None else self._tile(tiles, row, column)
            yield tile.text(each), "dim" if is_copy or is_copied_row else tile.style
        if name == "triangle":
            yield _SLOPES[(row + (self._columns[-1] or 0) + 1) % 2], "dim"

    def _tile(self, tiles: list[list[Tile]], row: int, column: int) -> Tile:
        topology = self._topology
        if topology.name == GRAPH:
            return tiles[0][row + column] if row + column < topology.width else _NOTHING
        is_hole = topology.has_holes and not topology.exists[row, column]
        return _HOLE if is_hole else tiles[row][column]

    def _column_labels(self, each: int) -> list[str]:
        """One line of numbers if they fit, and otherwise a line for each digit."""
        numbers = ["" if column is None else str(column) for column in self._columns]
        digits = max(map(len, numbers))
        labels = [number.rjust(digits) for number in numbers]
        lines = [labels] if digits < each else zip(*labels, strict=True)
        slope = " " if self._topology.name == "triangle" else ""
        return ["".join(slope + Tile(label, "").text(each) for label in line) for line in lines]


def _framed(lines: range, reach: int) -> list[int | None]:
    return [*lines[-reach:], None, *lines, None, *lines[:reach]]


def _with_copies_marked(lines: Sequence[int | None]) -> Iterator[tuple[int | None, bool]]:
    """Those before the first seam and after the second are copies."""
    is_copy = None in lines
    for line in lines:
        is_copy ^= line is None
        yield line, is_copy
