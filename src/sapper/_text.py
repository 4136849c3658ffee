"""Sapper's own text: a header line, then one symbol a cell."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sapper._base import SIZE_PATTERN, TOTAL_PATTERN, Header, Mask, brief, cells_of
from sapper.errors import FormatError, InvalidSpec
from sapper.topology import FIRST_WORD, Topology, from_words, plain, words_of

HOLE = "~"
# The symbol of each number from 0 to 16. F is left out, since it is a flag.
NUMBERS = "0123456789ABCDEGH"

_UNKNOWN_SYMBOL = 255
# A size, the words of a topology, and the rest of a header.
_WITH_TOPOLOGY = re.compile(
    rf"(?P<size>{SIZE_PATTERN}(?:{TOTAL_PATTERN})?) (?P<words>{FIRST_WORD}.*?)"
    r"(?P<rest> (?:start|partial|cut)\b.*)?",
    re.IGNORECASE,
)

# The symbols that a kind of grid has on a topology. A hole takes the value of the first.
Symbols = Callable[[Topology], str]


def short_words(topology: Topology) -> str:
    """For a header in a message or a caption."""
    return "" if topology.is_plain else topology.label


def write_grid(header: Header, topology: Topology, grid: NDArray[Any], symbols: Symbols) -> str:
    """The text of a grid whose values index its symbols, with no final newline."""
    lines = np.full((header.height, header.width + 1), ord("\n"), np.uint8)
    table = symbols(topology).encode().ljust(256)
    lines[:, 1:] = np.frombuffer(grid.tobytes().translate(table), np.uint8).reshape(grid.shape)
    if topology.has_holes:
        lines[:, 1:][~topology.exists] = ord(HOLE)
    if not topology.is_plain:
        header = header._replace(topology=words_of(topology, list_holes=False))
    return str(header) + str(lines.data, "ascii")


@lru_cache(maxsize=4)  # The grids of a pack have the same one.
def read_header(line: str) -> Header | None:
    """As `Header.parse`, which knows only plain squares, but with the words of any topology."""
    if header := Header.parse(line):
        return header
    match = _WITH_TOPOLOGY.fullmatch(" ".join(line.split()))
    header = match and Header.parse(match["size"] + (match["rest"] or ""))
    return header._replace(topology=match["words"]) if match and header else None


def read_grid(text: str, symbols: Symbols) -> tuple[Header, Topology, NDArray[np.uint8]]:
    """The header, which the text may leave out, its topology, and each symbol's index."""
    if not isinstance(text, str):
        raise FormatError(f"expected text, not {type(text).__name__}")
    numbered = enumerate(text.removeprefix("\ufeff").splitlines(), start=1)
    lines = [(number, line) for number, line in numbered if line.strip()]
    if not lines:
        raise FormatError("the text is empty")
    header = read_header(lines[0][1])
    if header:
        del lines[0]
        if len(lines) != header.height:
            raise FormatError(f"the header says {header.height} rows, but {len(lines)} follow")
    source = "the header says" if header else f"line {lines[0][0]} has"
    header = header or Header(len(lines[0][1].strip()), len(lines))
    rows = [line.strip() for _, line in lines]
    topology = _topology_of(header, rows)
    known = symbols(topology)
    table = _indices_of(known, "holes" in header.topology.lower())
    cells = bytearray("".join(rows), "ascii", "xmlcharrefreplace").translate(table)
    is_sound = _UNKNOWN_SYMBOL not in cells and set(map(len, rows)) == {header.width}
    for number, line in () if is_sound else lines:  # This finds the fault.
        row = line.strip().encode("ascii", "xmlcharrefreplace").translate(table)
        if _UNKNOWN_SYMBOL in row:
            column = len(line) - len(line.lstrip()) + row.index(_UNKNOWN_SYMBOL)
            advice = ", or the word holes in the header" if line[column] == HOLE else ""
            raise FormatError(
                f"unknown symbol {line[column]!r} at line {number}, column {column + 1}: "
                f"expected one of {known}{advice}"
            )
        if len(row) != header.width:
            raise FormatError(
                f"ragged rows: line {number} has {len(row)} cells, but {source} {header.width}"
            )
    return header, topology, np.frombuffer(cells, np.uint8).reshape(-1, header.width)


@cache
def _indices_of(symbols: str, has_holes: bool) -> bytes:
    table = bytearray([_UNKNOWN_SYMBOL] * 256)
    for index, symbol in enumerate(symbols):
        table[ord(symbol.upper())] = table[ord(symbol.lower())] = index
    if has_holes:
        table[ord(HOLE)] = 0
    return bytes(table)


def _topology_of(header: Header, rows: list[str]) -> Topology:
    if not header.topology:
        return plain(header.width, header.height)
    shown = _holes_in(rows, header.width)
    try:
        topology = from_words(header.topology, header.width, header.height, shown)
    except InvalidSpec as error:
        raise FormatError(f"in the header, {error}") from None
    if unlisted := cells_of(shown & topology.exists):
        raise FormatError(f"the rows have a hole at {unlisted[0]}, which the header does not list")
    return topology


def _holes_in(rows: list[str], width: int) -> Mask:
    for row in rows:
        if len(row) != width:
            raise FormatError(
                f"ragged rows: {brief(row)} has {len(row)} cells, but the header says {width}"
            )
    cells = "".join(rows).encode("ascii", "replace")
    holes: Mask = np.frombuffer(cells, np.uint8).reshape(-1, width) == ord(HOLE)
    return holes
