"""The layout in a RAWVF replay: fields, `Board:` with rows of `0` and `*`, then events."""

from sapper._base import Header
from sapper.errors import FormatError
from sapper.formats import _cells
from sapper.formats._cells import MINE, SAFE
from sapper.formats._lines import Line
from sapper.formats._reading import Reading
from sapper.formats.codecs import _fields
from sapper.formats.posted import _grid


def recognises(lines: list[Line]) -> bool:
    starts = [line.text.lstrip()[:6].lower() for line in lines]
    return "board:" in starts and "width:" in starts


def read(lines: list[Line]) -> Reading:
    texts = [line.text.strip().lower() for line in lines]
    if "board:" not in texts:
        raise FormatError("the RAWVF replay has no line that says Board:")
    first = texts.index("board:")
    last = texts.index("events:") if "events:" in texts else len(lines)
    header = Header(*_fields.size(lines[:first], "width", "height"))
    rows = _grid.rows_of_size(lines[first + 1 : last], header)
    codes = _cells.decode(rows, {"0": SAFE, "*": MINE})
    board = _cells.board_of(codes, _fields.number(lines[:first], "mines"))
    return Reading(board, "rawvf", "read as the layout of a RAWVF replay, without its moves")
