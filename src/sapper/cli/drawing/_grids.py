"""Boards and positions on a terminal. Every mark can be told apart without colour too."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from rich.text import Text

from sapper import _base
from sapper._base import Cell
from sapper.board import Board
from sapper.cli._output import console
from sapper.position import Position


class Tile(NamedTuple):
    """What a cell looks like: a symbol, and after it a badge where there is room."""

    symbol: str
    style: str
    badge: str = " "

    def text(self, each: int) -> str:
        return f"{self.symbol:>{each - 1}}{self.badge}"[:each]


Tiles = list[list[Tile]]
Legend = list[tuple[Tile, str]]

# A board has its own background, so it looks the same in light and dark terminals.
_NUMBER_COLOURS = [242, 75, 77, 210, 141, 215, 80, 255, 249]
NUMBERS = [
    Tile(str(number or "."), f"color({colour}) on color(235)")
    for number, colour in enumerate(_NUMBER_COLOURS)
]
COVERED = Tile("?", "color(247) on color(240)")
UNSEEN = Tile("N", "color(247) on color(238)")
NUMBERLESS = Tile("_", NUMBERS[0].style)
FLAG = Tile("F", "bold color(221) on color(240)")
MINE = Tile("*", "bold color(255) on color(240)")
SAFE = Tile("o", "bold color(16) on color(77)")
WRONG = Tile("X", "bold color(231) on color(160)")
START = Tile("S", SAFE.style)
CHOSEN = "bold color(16) on color(123)"
NOTED = "bold color(16) on color(221)"

_MOST_ROWS = 100


def position_tiles(position: Position, marks: Mapping[Cell, Tile]) -> Tiles:
    notes = dict.fromkeys(position.flags, FLAG) | dict.fromkeys(position.unseen, UNSEEN)
    return _tiles(position.clues.tolist(), COVERED, {**notes, **marks})


def legend_of_unknowns(position: Position) -> Legend:
    legend = [(UNSEEN, "unseen")] if position.unseen else []
    if (position.clues == _base.NUMBERLESS).any():
        legend.append((NUMBERLESS, "open, number unknown"))
    return legend


def board_tiles(board: Board) -> Tiles:
    """The whole secret: mines, numbers and the start."""
    return _tiles(board.numbers.tolist(), MINE, {board.start: START} if board.start else {})


def _tiles(numbers: list[list[int]], hidden: Tile, marks: Mapping[Cell, Tile]) -> Tiles:
    palette = [*NUMBERS, NUMBERLESS, hidden]  # The last two are -2 and -1.
    tiles = [[palette[number] for number in row] for row in numbers]
    for (row, column), tile in marks.items():
        tiles[row][column] = tile
    return tiles


def cell_width(width: int, height: int) -> int:
    """The characters that a cell can have on this terminal: 3, 2, 1, or 0 if it has no room."""
    room = console().width - len(str(height - 1)) - 1
    return max(0, min(3, room // width)) if height <= _MOST_ROWS else 0


def picture(tiles: Tiles, legend: Iterable[tuple[Tile, str]] = (), corner: Cell = (0, 0)) -> Text:
    """The tiles, the first of which is the cell `corner`, with labels and below them the legend."""
    top, left = corner
    each = cell_width(len(tiles[0]), len(tiles))
    margin = len(str(top + len(tiles) - 1))
    labels = _column_labels(range(left, left + len(tiles[0])), each)
    lines = [Text(f"{'':{margin}} {line}", "dim") for line in labels]
    for number, row in enumerate(tiles, start=top):
        runs = groupby(row, key=lambda tile: tile.style)
        cells = [("".join(tile.text(each) for tile in run), style) for style, run in runs]
        lines.append(Text.assemble((f"{number:>{margin}} ", "dim"), *cells))
    return Text("\n").join([*lines, *_legend_lines(legend, each, margin)])


def show(tiles: Tiles, legend: Iterable[tuple[Tile, str]] = (), corner: Cell = (0, 0)) -> None:
    console().print(picture(tiles, legend, corner), soft_wrap=True, end="\n\n")


def _column_labels(columns: range, each: int) -> list[str]:
    """One line of numbers if they fit, and otherwise a line for each digit."""
    digits = len(str(columns[-1]))
    labels = [f"{column:>{digits}}" for column in columns]
    lines = [labels] if digits < each else zip(*labels, strict=True)
    return ["".join(Tile(label, "").text(each) for label in line) for line in lines]


def _legend_lines(legend: Iterable[tuple[Tile, str]], each: int, margin: int) -> list[Text]:
    """The entries in as few lines as hold them, with none broken in two."""
    columns = console().width
    lines: list[Text] = []
    for tile, meaning in legend:
        entry = Text.assemble((tile.text(each), tile.style), (f" {meaning}", "dim"))
        if lines and len(lines[-1]) + 2 + len(entry) <= columns:
            lines[-1] += Text("  ") + entry
        else:
            lines.append(Text(" " * (margin + 1)) + entry)
    return [Text(), *lines] if lines else []
