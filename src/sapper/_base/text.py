"""Sapper's own text: a header line, then one symbol a cell."""

import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper._base.cells import Cell
from sapper._base.checks import board_size
from sapper._base.sides import Sides, checked_sides
from sapper.errors import FormatError, InvalidSpec

_TIMES = "x\N{MULTIPLICATION SIGN}"
SIZE_PATTERN = rf"([0-9]{{1,30}})\s*[{_TIMES}]\s*([0-9]{{1,30}})"
TOTAL_PATTERN = rf"\s*[/{_TIMES}]\s*([0-9]{{1,30}})"
_HEADER = re.compile(
    rf"{SIZE_PATTERN}(?:{TOTAL_PATTERN})?(?:\s+start\s+(-?[0-9]{{1,30}})\s*,\s*(-?[0-9]{{1,30}}))?"
    r"(?:\s+(?P<partial>partial))?(?:\s+cut[- ]off\s+(?P<sides>[a-z][a-z, ]*))?",
    re.IGNORECASE,
)
_UNKNOWN_SYMBOL = 255
# Past this many cells, a repr is a summary, and a notebook, which stores its pictures, gets none.
REPR_CELLS = 10_000


class Header(NamedTuple):
    """`partial` announces the symbols for unseen cells and for open cells with no number."""

    width: int
    height: int
    mines: int | None = None
    start: Cell | None = None
    partial: bool = False
    cut_off: Sides = ()

    @classmethod
    def parse(cls, line: str) -> "Header | None":
        """The header that this line holds, or None if it is not one."""
        match = _HEADER.fullmatch(line.strip())
        if not match:
            return None
        width, height = board_size(int(match[1]), int(match[2]))
        start = (int(match[4]), int(match[5])) if match[4] else None
        total = int(match[3]) if match[3] else None
        try:
            cut_off = checked_sides(match["sides"] or ())
        except InvalidSpec as error:
            raise FormatError(f"in the header, {error}") from None
        return cls(width, height, total, start, bool(match["partial"]), cut_off)

    def __str__(self) -> str:
        total = "" if self.mines is None else f"/{self.mines}"
        start = "" if self.start is None else f" start {self.start[0]},{self.start[1]}"
        partial = " partial" if self.partial else ""
        cut_off = f" cut-off {','.join(self.cut_off)}" if self.cut_off else ""
        return f"{self.width}x{self.height}{total}{start}{partial}{cut_off}"


def write_grid(header: Header, grid: NDArray[Any], symbols: str) -> str:
    """The text of a grid whose values index `symbols`, with no final newline."""
    lines = np.full((header.height, header.width + 1), ord("\n"), np.uint8)
    table = symbols.encode().ljust(256)
    lines[:, 1:] = np.frombuffer(grid.tobytes().translate(table), np.uint8).reshape(grid.shape)
    return str(header) + str(lines.data, "ascii")


def read_grid(text: str, symbols: str) -> tuple[Header, NDArray[np.uint8]]:
    """The header, which the text may leave out, and each cell's index in `symbols`."""
    if not isinstance(text, str):
        raise FormatError(f"expected text, not {type(text).__name__}")
    numbered = enumerate(text.removeprefix("\ufeff").splitlines(), start=1)
    lines = [(number, line) for number, line in numbered if line.strip()]
    if not lines:
        raise FormatError("the text is empty")
    header = Header.parse(lines[0][1])
    if header:
        del lines[0]
        if len(lines) != header.height:
            raise FormatError(f"the header says {header.height} rows, but {len(lines)} follow")
    width = header.width if header else len(lines[0][1].strip())
    table = bytearray([_UNKNOWN_SYMBOL] * 256)
    for index, symbol in enumerate(symbols):
        table[ord(symbol.upper())] = table[ord(symbol.lower())] = index
    cells = bytearray()
    for number, line in lines:
        row = line.strip().encode("ascii", "xmlcharrefreplace").translate(table)
        if _UNKNOWN_SYMBOL in row:
            column = len(line) - len(line.lstrip()) + row.index(_UNKNOWN_SYMBOL)
            raise FormatError(
                f"unknown symbol {line[column]!r} at line {number}, column {column + 1}: "
                f"expected one of {symbols}"
            )
        if len(row) != width:
            source = "the header says" if header else f"line {lines[0][0]} has"
            raise FormatError(
                f"ragged rows: line {number} has {len(row)} cells, but {source} {width}"
            )
        cells += row
    return header or Header(width, len(lines)), np.frombuffer(cells, np.uint8).reshape(-1, width)
