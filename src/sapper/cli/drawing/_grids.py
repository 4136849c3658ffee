"""Boards and positions on a terminal. Every mark can be told apart without colour too."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rich.text import Text

from sapper import _base
from sapper._base import Cell
from sapper._text import NUMBERS as _SYMBOLS
from sapper.board import Board
from sapper.cli._output import console
from sapper.cli.drawing._sheet import Extent, Sheet, Tile
from sapper.position import Position
from sapper.topology import Topology


class Tiles(NamedTuple):
    topology: Topology
    rows: list[list[Tile]]


Legend = list[tuple[Tile, str]]

# A board has its own background, so it looks the same in light and dark terminals.
_NUMBER_COLOURS = [242, *[75, 77, 210, 141, 215, 80, 255, 249] * 2]
NUMBERS = [
    Tile(_SYMBOLS[number] if number else ".", f"color({colour}) on color(235)")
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


def position_tiles(position: Position, marks: Mapping[Cell, Tile]) -> Tiles:
    notes = dict.fromkeys(position.flags, FLAG) | dict.fromkeys(position.unseen, UNSEEN)
    return _tiles(position.topology, position.clues.tolist(), COVERED, {**notes, **marks})


def legend_of_unknowns(position: Position) -> Legend:
    legend = [(UNSEEN, "unseen")] if position.unseen else []
    if ((position.clues == _base.NUMBERLESS) & position.topology.exists).any():
        legend.append((NUMBERLESS, "open, number unknown"))
    shown = set(position.clues[position.clues > 9].tolist())
    legend += [(NUMBERS[number], f"the number {number}") for number in sorted(shown)]
    return legend


def board_tiles(board: Board) -> Tiles:
    """The whole secret: mines, numbers and the start."""
    return _tiles(
        board.topology, board.numbers.tolist(), MINE, {board.start: START} if board.start else {}
    )


def _tiles(
    topology: Topology, numbers: list[list[int]], hidden: Tile, marks: Mapping[Cell, Tile]
) -> Tiles:
    palette = [*NUMBERS, NUMBERLESS, hidden]  # The last two are -2 and -1.
    tiles = [[palette[number] for number in row] for row in numbers]
    for (row, column), tile in marks.items():
        tiles[row][column] = tile
    return Tiles(topology, tiles)


def cell_width(topology: Topology, extent: Extent | None = None) -> int:
    """The characters that a cell can have on this terminal, or 0 if it has no room."""
    return Sheet(topology, extent).cell_width(console().width)


def picture(
    tiles: Tiles, legend: Iterable[tuple[Tile, str]] = (), extent: Extent | None = None
) -> Text:
    """The tiles, or those within `extent`, with labels and below them the legend."""
    sheet = Sheet(tiles.topology, extent)
    each = sheet.cell_width(console().width)
    lines = sheet.lines(tiles.rows, each)
    return Text("\n").join([*lines, *_legend_lines(legend, each, sheet.margin)])


def show(
    tiles: Tiles, legend: Iterable[tuple[Tile, str]] = (), extent: Extent | None = None
) -> None:
    console().print(picture(tiles, legend, extent), soft_wrap=True, end="\n\n")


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
