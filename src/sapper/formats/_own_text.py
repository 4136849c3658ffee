"""The quick way through a pack: plain boards and positions, byte for byte as Sapper writes them.

It finds what the readers of any text would. It stops at the first board that differs in any way,
or that is followed by anything but another, and leaves the rest to them. So it refuses nothing.
"""

import re
from collections.abc import Generator, Iterator
from functools import lru_cache

import numpy as np

from sapper._base import Cell, Header
from sapper.board import Board
from sapper.errors import SapperError
from sapper.formats._reading import Reading, with_total
from sapper.position import Position
from sapper.spec import Spec

_HEADER = re.compile(
    rb"([1-9][0-9]{0,4})x([1-9][0-9]{0,4})(?:/[0-9]{1,5}(?: start [0-9]{1,5},[0-9]{1,5})?)?\n"
)
# Of one board with the next one's header. The other readers are quick enough for a longer one.
_MOST_BYTES = 1 << 16
_LONGEST_HEADER = 40
_MINES = bytes.maketrans(b".*", b"\0\1")


def read_untouched(
    data: bytes, chunks: Iterator[bytes], mines: int | None
) -> Generator[Reading, None, tuple[bytes, int]]:
    """Reads `data` and then `chunks`. Returns the bytes drawn but not read, and the lines read."""
    at = lines = 0
    while header := _HEADER.match(data, at):
        width, height = int(header[1]), int(header[2])
        end = header.end() + (width + 1) * height
        if end - at > _MOST_BYTES:
            break
        if end + _LONGEST_HEADER > len(data) and (more := next(chunks, None)):
            data, at = data[at:] + more, 0
            continue
        is_last = data[end : end + 2] == b""
        if not (is_last or (data[end] == ord("\n") and _HEADER.match(data, end + 1))):
            break
        rows = data[header.end() : end]
        if end == len(data) + 1:  # As `dumps` gives it, with no last newline.
            rows += b"\n"
        value = _value_of(header[0], rows, width, height)
        if value is None:
            break
        yield with_total(Reading(value, "text"), mines)
        at, lines = end + 1, lines + height + 2
    return data[at:], lines


def _value_of(header: bytes, rows: bytes, width: int, height: int) -> Board | Position | None:
    if rows[width :: width + 1] != b"\n" * height:
        return None
    try:
        if rows.translate(None, b".*") == b"\n" * height:
            return _board_of(header, rows)
        if b"?" in rows and rows.translate(None, b"012345678?F") == b"\n" * height:
            return Position.parse((header + rows).decode())
    except SapperError:
        pass
    return None


def _board_of(header: bytes, rows: bytes) -> Board | None:
    cells = rows.translate(_MINES, b"\n")
    spec, start = _spec_and_start(header, cells.count(1))
    mines = np.ndarray((spec.height, spec.width), np.bool_, cells)
    return None if start and mines[start] else Board._adopt(mines, spec, start)


@lru_cache(1024)
def _spec_and_start(line: bytes, mines: int) -> tuple[Spec, Cell | None]:
    header = Header.parse(line.decode())
    assert header is not None
    if header.mines not in (None, mines):
        raise SapperError("the total is wrong")
    spec = Spec(header.width, header.height, mines)
    return spec, header.start and spec.topology.checked(header.start, "the start")
