"""MBF as pasted hex: two digits a byte, with or without spaces."""

import re

from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats._lines import Line, is_prose
from sapper.formats._reading import Reading
from sapper.formats.codecs import _mbf

_HEX = re.compile(r"(?:[\s,]*+[0-9a-f]{2})++[\s,]*+[0-9a-f]?\s*", re.IGNORECASE)


def is_whole(text: str) -> bool:
    """Whether one line is a board, as in a pack, and no row of a grid that is all digits."""
    if len(text) < 8 or not _HEX.fullmatch(text):
        return False
    digits = _digits(text)
    header = bytes.fromhex(digits[:8]) if len(digits) >= 8 else bytes(4)
    if not (header[0] and header[1]) or len(digits) != 2 * _mbf.declared_length(header):
        return False
    return text.strip() != digits or not set(digits) <= set("012345678Ff")


def recognises(lines: list[Line]) -> bool:
    rows = [line.text.strip() for line in _data_lines(lines)]
    if not rows or not all(map(_HEX.fullmatch, rows)):
        return False
    # Rows of digits alone could be a grid, but no grid has such a row and nothing covered.
    return len(_digits("".join(rows))) >= 4 and (
        len(rows) == 1 or not set("".join(rows)) <= set("012345678Ff")
    )


def read(lines: list[Line]) -> Reading:
    digits = ""
    for number, text in _data_lines(lines):
        if wrong := re.search(r"[^0-9a-fA-F\s,]", text):
            raise FormatError(f"{wrong[0]!r} at line {number}, column {wrong.end()} is not hex")
        digits += _digits(text)
    if len(digits) % 2:
        raise FormatError(f"the MBF hex is cut off: it has an odd number of digits, {len(digits)}")
    board = _mbf.read(bytes.fromhex(digits)).value
    return Reading(board, "mbf-hex", "read as an MBF layout in hex")


def write(board: Board) -> str:
    return _mbf.write(board).hex(" ")


def _digits(text: str) -> str:
    return "".join(text.replace(",", " ").split())


def _data_lines(lines: list[Line]) -> list[Line]:
    return [
        line
        for line in lines
        if line.text.strip() and (_HEX.fullmatch(line.text) or not is_prose(line.text))
    ]
