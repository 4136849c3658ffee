"""JSMinesweeper's analysis links: a size in base 62, then the cells in runs."""

import re
import string
from itertools import groupby

import numpy as np

from sapper._base import MAX_CELLS, Header, board_size
from sapper.errors import FormatError
from sapper.formats import _cells
from sapper.formats._cells import COVERED, FLAG, FLAGGED_MINE, MINE, Codes
from sapper.formats._lines import Line
from sapper.formats._reading import Reading
from sapper.formats._squares import around
from sapper.formats.codecs import _links
from sapper.position import Position

_ADDRESS = "https://davidnhill.github.io/JSMinesweeper/index.html"
_BASE_62 = string.ascii_lowercase + string.ascii_uppercase + string.digits
# The digits in which each kind of cell writes the length of its run. The stored numbers leave out
# the neighbours that are MINE or FLAGGED_MINE; a plain FLAG changes no number.
_SLICES = {
    **dict(enumerate(["abcdefghij", "klmnopq", "rstuv", "wxyzA", "BCDE", "FGH", "IJK", "L", "M"])),
    MINE: "NOPQ",
    COVERED: "RSTUVWXYZ0",
    FLAGGED_MINE: "12345678",
    FLAG: "9",
}
_OWNER = {digit: code for code, digits in _SLICES.items() for digit in digits}
_SIZE_DIGITS = 8
_MAX_SIDE = 62**2 - 1
# Runs let a dozen characters ask for any number of cells.
_MAX_CELLS = 1_000_000


def recognises(lines: list[Line]) -> bool:
    board = _links.parameters(lines, "board").get("board", "")
    is_sized = re.fullmatch("[0-9]+x[0-9]+x[0-9]+", board) and not _links.parameters(lines, "w")
    return _links.is_there(lines, "analysis") or bool(is_sized)


def read(lines: list[Line]) -> Reading:
    link = _links.required(lines, "JSMinesweeper", "analysis")
    code = _links.bare(link["analysis"])
    for place, digit in enumerate(code, start=1):
        if digit not in _OWNER:
            raise FormatError(f"{digit!r} at character {place} of analysis= is not base 62")
    if len(code) < _SIZE_DIGITS:
        raise FormatError(f"analysis= is cut off after {len(code)} characters, within the size")
    width, height, total = (_value(part, _BASE_62) for part in (code[:2], code[2:4], code[4:8]))
    _check_size(*board_size(width, height))
    note = "read as a JSMinesweeper link"
    named = Header.parse(_links.bare(link.get("board", "")))
    if named and named not in (Header(width, height), Header(width, height, total)):
        note += f"; board= says {named}, which is left over from another game"
    codes = _expand(code[_SIZE_DIGITS:], width, height)
    opened = codes <= 8
    numbers = codes + around(_cells.mines_in(codes)).view(np.uint8) * opened
    if (too_high := opened & (numbers > 8)).any():
        cell = _cells.first_cell(too_high)
        raise FormatError(f"analysis= gives the cell {cell} the number {numbers[cell]}")
    position = _cells.position_of(numbers, total)
    return Reading(position, "jsminesweeper", note)


def write(position: Position) -> str:
    width, height, total = position.width, position.height, position.mines or 0
    _check_size(width, height)
    if total >= 62**4:
        raise FormatError(f"jsminesweeper cannot hold a total of {total:,} mines")
    code = "".join(
        _digits(value, _BASE_62).rjust(places, _BASE_62[0])
        for value, places in ((width, 2), (height, 2), (total, 4))
    )
    cells = _reduced(position).tobytes()
    if cells[0] == FLAG:  # JSMinesweeper miscounts this as a first run, so an empty run leads.
        code += _SLICES[COVERED][0]
    for kind, run in groupby(cells):
        code += _digits(len(list(run)), _SLICES[kind])
    return f"{_ADDRESS}?board={width}x{height}x{total}&analysis={code}"


def _check_size(width: int, height: int) -> None:
    if max(width, height) > _MAX_SIDE or width * height > _MAX_CELLS:
        raise FormatError(
            f"{width}x{height} is past the limit of a JSMinesweeper link: "
            f"{_MAX_CELLS:,} cells, and {_MAX_SIDE:,} a side"
        )


def _expand(runs: str, width: int, height: int) -> Codes:
    cells = bytearray()
    place = _SIZE_DIGITS + 1
    for kind, group in groupby(runs, _OWNER.__getitem__):
        digits = "".join(group)
        length = _value(digits, _SLICES[kind])
        if len(cells) + length > width * height:
            raise FormatError(
                f"the run at character {place} of analysis= goes off the {width}x{height} board"
            )
        cells += bytes([kind]) * length
        place += len(digits)
    if len(cells) < width * height:
        raise FormatError(f"analysis= is cut off after {len(cells)} of {width * height} cells")
    return np.frombuffer(cells, np.uint8).reshape(height, width)


def _reduced(position: Position) -> Codes:
    """The codes, with flags and evident mines taken out of the numbers wherever they fit."""
    codes, clues, covered = _cells.codes_of(position), position.clues, position.covered
    flags = codes == FLAG
    taken = flags | covered & (around(clues == around(covered)) > 0)
    taken &= around(~covered & (around(taken) > clues)) == 0
    # A plain flag is best not the first cell: see `write`.
    corner = np.zeros_like(taken)
    corner[0, 0] = flags[0, 0]
    if not (~covered & (around(taken | corner) > clues)).any():
        taken |= corner
    codes -= around(taken).view(np.uint8) * ~covered
    codes[taken] = np.where(flags, FLAGGED_MINE, MINE)[taken]
    return codes


def _value(text: str, digits: str) -> int:
    if len(digits) == 1:
        return len(text)
    value = 0
    for digit in text:
        value = min(value * len(digits) + digits.index(digit), MAX_CELLS)
    return value


def _digits(value: int, digits: str) -> str:
    if len(digits) == 1:
        return digits * value
    high, low = divmod(value, len(digits))
    return (_digits(high, digits) if high else "") + digits[low]
