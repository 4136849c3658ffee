"""Boards and positions on a terminal. Every mark can be told apart without colour too."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from rich.text import Text

from sapper._checks import Cell
from sapper.board import Board
from sapper.position import Position


class Tile(NamedTuple):
    """What a cell looks like. `symbol` is at most two characters."""

    symbol: str
    style: str


Tiles = list[list[Tile]]

# A board has its own background, so it looks the same in light and dark terminals.
_OPEN = "on #262626"
_NUMBER_COLOURS = [
    "#6c6c6c",
    "#5fafff",
    "#5fd75f",
    "#ff8787",
    "#af87ff",
    "#ffaf5f",
    "#5fd7d7",
    "#eeeeee",
    "#b2b2b2",
]
NUMBERS = [Tile(str(n or "."), f"{colour} {_OPEN}") for n, colour in enumerate(_NUMBER_COLOURS)]
COVERED = Tile("?", "#9e9e9e on #585858")
FLAG = Tile("F", "bold #ffd75f on #585858")
MINE = Tile("*", "bold #eeeeee on #585858")
START = Tile("S", "bold #000000 on #5fd75f")

_MOST_ROWS = 200


def position_tiles(position: Position, marks: Mapping[Cell, Tile] | None = None) -> Tiles:
    palette = [*NUMBERS, COVERED]  # A covered cell is -1.
    tiles = [[palette[clue] for clue in row] for row in position.clues.tolist()]
    for (row, column), tile in (dict.fromkeys(position.flags, FLAG) | dict(marks or {})).items():
        tiles[row][column] = tile
    return tiles


def board_tiles(board: Board) -> Tiles:
    """The whole secret: mines, numbers and the start."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(board.mines, 1), (3, 3))
    numbers = np.where(board.mines, -1, windows.sum(axis=(2, 3)))
    palette = [*NUMBERS, MINE]
    tiles = [[palette[number] for number in row] for row in numbers.tolist()]
    if board.start is not None:
        tiles[board.start[0]][board.start[1]] = START
    return tiles


def cell_width(width: int, height: int, columns: int) -> int:
    """The characters a cell can have on a terminal so wide: 3, 2, or 0 if the board is too big."""
    each = min(3, (columns - len(str(height - 1)) - 2) // width)
    return each if each >= 2 and height <= _MOST_ROWS else 0


def grid(tiles: Tiles, each: int) -> Text:
    """The tiles with their row and column labels, `each` characters to a cell."""
    margin = len(str(len(tiles) - 1))
    text = Text(no_wrap=True)
    for line in _column_labels(len(tiles[0]), each):
        text.append(f"{'':{margin}} {line}\n", "dim")
    for number, row in enumerate(tiles):
        text.append(f"{number:>{margin}} ", "dim")
        for symbol, style in row:
            text.append(f"{symbol:>{each - 1}} " if each > len(symbol) else symbol, style)
        text.append("\n")
    text.right_crop(1)
    return text


def legend(entries: Iterable[tuple[Tile, str]]) -> Text:
    return Text("  ").join(
        Text.assemble((f" {tile.symbol} ", tile.style), (f" {meaning}", "dim"))
        for tile, meaning in entries
    )


def _column_labels(width: int, each: int) -> list[str]:
    """One line of numbers if they fit, and otherwise a line for each digit."""
    digits = len(str(width - 1))
    if digits < each:
        return ["".join(f"{column:>{each - 1}} " for column in range(width))]
    labels = [f"{column:>{digits}}" for column in range(width)]
    return ["".join(f"{label[d]:>{each - 1}} " for label in labels) for d in range(digits)]
