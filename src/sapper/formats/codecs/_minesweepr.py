"""Links to minesweepr's web analyser. The text grid of its library is one of the dialects."""

import re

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
    return _links.is_there(lines, "w", "h", "board")


def read(lines: list[Line]) -> Reading:
    link = _links.required(lines, "minesweepr", "w", "h", "board")
    if (topology := _links.bare(link.get("topo", "grid")).lower()) not in ("grid", ""):
        raise FormatError(f"topo={brief(topology)} is not the plain grid that Sapper plays")
    width, height = board_size(*(_links.number(link[key], key) for key in "wh"))
    cells = re.sub(r"\(0?([0-8])\)", r"\1", link["board"].replace(":", ""))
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
    if re.fullmatch(r"0?\.[0-9]*[1-9][0-9]*", link.get("mines", "")):
        note += "; mines= is a density, so the total is unknown"
    elif link.get("mines"):
        total = _links.number(link["mines"], "mines")
    codes = _cells.decode([Line(1, cells)], _ALPHABET).reshape(height, width)
    return _cells.view_and_layout(codes, total, "minesweepr", note)


def write(value: Board | Position) -> str:
    total = value.spec.mines if isinstance(value, Board) else value.mines
    mines = "" if total is None else f"&mines={total}"
    rows = ":".join(_cells.encode(_cells.codes_of(value), _WRITTEN))
    return f"{_ADDRESS}?w={value.width}&h={value.height}{mines}&board={rows}"
