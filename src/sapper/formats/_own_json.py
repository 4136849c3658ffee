"""The quick way through a pack in JSON Lines: plain boards, byte for byte as Sapper writes them.

As in `_own_text`, it leaves to the other readers all from the last board before anything else.
"""

import re
from collections.abc import Generator, Iterator

import numpy as np

from sapper.board import Board
from sapper.errors import SapperError
from sapper.formats._reading import Reading, with_total

_LINE = re.compile(
    rb'\{"width":([1-9][0-9]{0,2}),"height":([1-9][0-9]{0,2}),'
    rb'"start":(?:null|\[(0|[1-9][0-9]{0,2}),(0|[1-9][0-9]{0,2})\]),'
    rb'"mines":\[\[([][01,]+)\]\]\}\n'
)
# So much is kept at hand. A longer line may be cut, and is then left to the other readers.
_BYTES_AHEAD = 1 << 16


def read_untouched_json(
    data: bytes, chunks: Iterator[bytes], mines: int | None
) -> Generator[Reading, None, tuple[bytes, int]]:
    """Reads `data` and then `chunks`. Returns the bytes drawn but not read, and the lines read."""
    at = lines = 0
    board, end = _board_at(data, at)
    while board is not None:
        if end + _BYTES_AHEAD > len(data) and (more := next(chunks, None)):
            data, at, end = data[at:] + more, 0, end - at
            continue
        following, its_end = _board_at(data, end)
        if following is None and end < len(data):
            break
        yield with_total(Reading(board, "json"), mines)
        board, at, end, lines = following, end, its_end, lines + 1
    return data[at:], lines


def _board_at(data: bytes, at: int) -> tuple[Board | None, int]:
    """The board on the line that begins here, and where the next line begins."""
    if not (line := _LINE.match(data, at)):
        return None, at
    width, height = int(line[1]), int(line[2])
    rows = line[5].replace(b"],[", b"\n") + b"\n"
    cells, gaps = rows[::2], rows[1::2]
    if gaps != (b"," * (width - 1) + b"\n") * height or cells.translate(None, b"01"):
        return None, at
    mines = np.ndarray((height, width), np.uint8, cells) == ord("1")
    try:
        return Board(mines, (int(line[3]), int(line[4])) if line[3] else None), line.end()
    except SapperError:
        return None, at
