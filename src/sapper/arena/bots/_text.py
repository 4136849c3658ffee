"""The text that a program is sent."""

from collections.abc import Callable
from functools import lru_cache
from struct import Struct

import numpy as np

from sapper._base import COVERED, Numbers
from sapper.position import Position

_CLUES = np.arange(COVERED, 9, dtype=np.int8)
_SYMBOL_OF_CLUE = bytes.maketrans(_CLUES.tobytes(), str(Position([_CLUES])).split()[-1].encode())


def text_writer(first: Position) -> Callable[[Numbers], bytes]:
    """Gives `str(position)` and a newline, for a stack of one position of this game.

    For a quick bot, `str` would take a quarter of the run, so on a plain board it is used once.
    """
    if not first.topology.is_plain:
        return lambda clues: f"{first._but(clues=clues[0])}\n".encode()
    return _plain_writer(first.width, first.height, first.mines)


@lru_cache(maxsize=8)
def _plain_writer(width: int, height: int, mines: int | None) -> Callable[[Numbers], bytes]:
    covered = Position._adopt(np.full((height, width), COVERED, np.int8), mines)
    header = str(covered).partition("\n")[0].encode()
    rows_of = Struct(f"{width}s" * height).unpack

    def text(clues: Numbers) -> bytes:
        symbols = clues.tobytes().translate(_SYMBOL_OF_CLUE)
        return b"\n".join([header, *rows_of(symbols), b""])

    return text
