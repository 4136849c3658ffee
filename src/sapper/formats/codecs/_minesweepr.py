"""Links to minesweepr's web analyser. The text grid of its library is one of the dialects."""

import re
from collections.abc import Iterator

from sapper._base import board_size, brief
from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats import _cells
from sapper.formats._cells import COVERED, FLAG, FLAGGED_MINE, MINE
from sapper.formats._lines import Line
from sapper.formats._reading import Reading
from sapper.formats.codecs import _links
from sapper.position import Position

_ADDRESS = "https://mrgris.com/projects/minesweepr/demo/analyzer/"
_ALPHABET = _cells.alphabet({0: ".", COVERED: "x", FLAG: "!", MINE: "o", FLAGGED_MINE: "fm"})
_WRITTEN = {0: ".", COVERED: "x", FLAG: "!", MINE: "o"}


def recognises(lines: list[Line]) -> bool:
    board = _links.parameters(lines, "board").get("board", "")
    is_grid = board and not re.fullmatch("[0-9]+x[0-9]+x[0-9]+", board)
    is_alone = is_grid and _links.is_there(lines, "board", "mines")
    return _links.is_there(lines, "w", "board") or bool(
        is_alone and not _links.parameters(lines, "analysis")
    )


def read(lines: list[Line]) -> Reading:
    link = _links.required(lines, "minesweepr", "board")
    if (topology := _links.bare(link.get("topo", "grid")).lower()) not in ("grid", ""):
        raise FormatError(
            f"topo={brief(topology)} is not the plain grid, which is the only one that Sapper "
            "reads from minesweepr's links"
        )
    rows = re.sub(r"\(0?([0-8])\)", r"\1", link["board"]).split(":")
    width, height = _size(link, [row for row in rows if row])
    cells = "".join(rows)
    if not _links.bare(cells[width * height :]):
        cells = cells[: width * height]
    for place, symbol in enumerate(cells):
        if symbol not in _ALPHABET:
            fault = "a number over 8" if symbol in "(9" else f"the unknown symbol {symbol!r}"
            raise FormatError(f"board= has {fault} at the cell {divmod(place, width)}")
    if len(cells) != width * height:
        fault = "is cut off after" if len(cells) < width * height else "has"
        raise FormatError(
            f"board= {fault} {len(cells)} cells, where {width}x{height} needs {width * height}"
        )
    note, total = "read as a minesweepr link", None
    if not {"w", "h"} <= link.keys():
        note += f"; its size is taken from its rows, as {width}x{height}"
    if not (mines := link.get("mines")):
        note += "; it has no mines=, so the total is unknown (minesweepr takes 99)"
    elif re.fullmatch(r"0?\.[0-9]*[1-9][0-9]*|[0-9.]+%[).,]*", mines):
        note += "; mines= is a density, so the total is unknown"
    else:
        total = _links.number(mines, "mines")
    codes = _cells.decode([Line(1, cells)], _ALPHABET).reshape(height, width)
    return _cells.view_and_layout(codes, total, "minesweepr", note)


def _size(link: dict[str, str], rows: list[str]) -> tuple[int, int]:
    """Colons may be misplaced, so they give the size only where the link does not."""
    width, height = (_links.number(link[key], key) if link.get(key) else 0 for key in "wh")
    cells = sum(map(len, rows))
    if not (width or height):
        if len(rows) < 2 and cells == 30 * 16:
            return 30, 16
        if len(rows) < 2 or len(set(map(len, rows))) > 1:
            raise FormatError("the link has no w= or h=, and no colons part board= into even rows")
        width = len(rows[0])
    return board_size(width or -(-cells // height), height or -(-cells // width))


def losses(position: Position) -> Iterator[str]:
    if position.mines is None:
        yield "minesweepr takes a link with no total to have 99 mines: give one with --mines"


def write(value: Board | Position) -> str:
    total = value.spec.mines if isinstance(value, Board) else value.mines
    mines = "" if total is None else f"&mines={total}"
    rows = ":".join(_cells.encode(_cells.codes_of(value), _WRITTEN))
    return f"{_ADDRESS}?w={value.width}&h={value.height}{mines}&board={rows}"
