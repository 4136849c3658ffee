"""How the rows of a grid are written, so that a line beside them can be compared with them."""

import re

from sapper.formats.posted._symbols import DIGITS, USUAL
from sapper.formats.posted.lines._words import indent_of, ink, outline, without_cell_words

_DELIMITERS = ",;\t|["
_SPACED_ROW = re.compile(r"\s*\S(?: +\S)+\s*")
_EVENLY_SPACED = re.compile(r"\s*\S( +)\S(?:\1\S)*\s*")


class Look:
    def __init__(self, rows: list[str]) -> None:
        self.rows = rows
        self.width = max(map(len, rows))
        # The least indentation of a row.
        self.margin = min(map(indent_of, rows), key=len)
        # How many symbols a full row has.
        self.size = max(len(ink(row)) for row in rows)
        self.symbols = set(DIGITS).union(*map(ink, rows))
        # Those that are a cell each, unlike the letters of `nan`. Any grid may have the usual.
        self.cells = set(DIGITS + "F?#*").union(*(ink(without_cell_words(row)) for row in rows))
        # What parts the cells of a table, and how many times a row has it.
        self.delimiter = max(_DELIMITERS, key=rows[0].count)
        self.delimiters = rows[0].count(self.delimiter)
        self.is_table = self.delimiters > 1
        self.is_packed = not self.is_table and not all(map(_SPACED_ROW.fullmatch, rows))
        self.has_spaced_row = any(map(_SPACED_ROW.fullmatch, rows))
        # Whether spaces may be cells. They are not if every row has its symbols in one pattern.
        is_even = len({(len(row), len(ink(row))) for row in rows}) == 1
        is_solid = all(" " not in row.strip() or _EVENLY_SPACED.fullmatch(row) for row in rows)
        writes_zeros = any("0" in row.strip()[2:] for row in rows)  # Not counting a label.
        has_spaces = any(" " in row for row in rows)
        has_margin = all(row.startswith(" ") or row.endswith(" ") for row in rows)
        is_full = is_even and is_solid and not has_margin
        self.has_blanks = has_spaces and not (is_full or writes_zeros or self.is_table)

    def count(self, text: str) -> int:
        """How many of a text's symbols may be cells."""
        return sum(map((self.symbols | USUAL).__contains__, ink(text)))

    def cells_in(self, text: str) -> int:
        """How many of a text's symbols are these rows' cells."""
        return sum(map(self.cells.__contains__, text))

    def is_as_long(self, token: str) -> bool:
        return len(token) == self.width or any(len(token) == len(row.strip()) for row in self.rows)

    def is_half_a_row(self, text: str) -> bool:
        return 2 * self.count(text) >= self.size

    def fits(self, text: str) -> bool:
        """Whether a text is written as a row is: as long as one, or with as many cells."""
        if self.is_table:
            return text.count(self.delimiter) == self.delimiters
        if self.count(text) < len(ink(text)) or not set(text) - set(ink(text)) <= {" ", "[", "]"}:
            return False
        is_as_long = len(text.rstrip(" ")) <= self.width <= len(text)
        return (self.has_blanks and is_as_long) or outline(text) in map(outline, self.rows)
