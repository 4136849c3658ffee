"""MBF as pasted hex: two digits a byte, with or without spaces."""

import re

from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats._reading import Reading
from sapper.formats.codecs import _mbf
from sapper.formats.posted import has_words, is_stroke

_HEX = re.compile(r"(?:[\s,]*+[0-9a-f]{2})++[\s,]*+[0-9a-f]?\s*", re.IGNORECASE)


def is_whole(text: str) -> bool:
    """Whether one line is a board, as in a pack, and no row of a grid that is all digits."""
    if len(text) < 8 or not _HEX.fullmatch(text):
        return False
    digits = _digits(text)
    # No row starts with a zero beside a mine, as a size such as 0909 does.
    is_grid = text.strip() == digits and _is_row(digits) and not re.search("0[9bB]|[9bB]0", digits)
    return _is_sound(digits) and not is_grid


def recognises(lines: list[Line]) -> bool:
    rows = [line.text.strip() for line in _data_lines(lines)]
    digits = _digits("".join(rows))
    if len(digits) < 4 or not all(map(_HEX.fullmatch, rows)):
        return False
    is_spaced = re.match(r"(?:\w\w[ ,]+){3}", rows[0]) is not None
    if len(rows) == 1:
        return _is_sound(digits) or not any(is_stroke(line.text) for line in lines)
    return is_spaced or (_is_sound(digits) and not _is_row("".join(rows)))


def _is_sound(digits: str) -> bool:
    """Whether the length agrees with the header."""
    header = bytes.fromhex(digits[:8]) if len(digits) >= 8 else bytes(4)
    return bool(header[0] and header[1]) and len(digits) == 2 * _mbf.declared_length(header)


def _is_row(text: str) -> bool:
    """Whether packed digits are cells as well: numbers, and one symbol for a flag or a mine."""
    return set(text.upper()) - set("012345678") in (set(), {"F"}, {"9"}, {"B"})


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
    """All but words and rules. A rule as long as a line of digits may be a row beside it."""
    lengths = {len(line.text) for line in lines if _HEX.fullmatch(line.text)}

    def is_data(text: str) -> bool:
        is_rule = is_stroke(text) and not ("-" in text and len(text) in lengths)
        return bool(_HEX.fullmatch(text)) or not (is_rule or has_words(text))

    return [line for line in lines if line.text.strip() and is_data(line.text)]
