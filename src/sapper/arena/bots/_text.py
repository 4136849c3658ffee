"""The text that a program is sent."""

from collections.abc import Callable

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
    header, width = str(first).partition("\n")[0].encode(), first.width
    rows = [slice(start, start + width) for start in range(0, first.clues.size, width)]

    def text(clues: Numbers) -> bytes:
        symbols = clues.tobytes().translate(_SYMBOL_OF_CLUE)
        return b"\n".join([header, *map(symbols.__getitem__, rows), b""])

    return text
