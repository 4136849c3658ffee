"""JSON of values that hold grids: what `json.dumps` gives their lists, but with no list made."""

import json
import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, groupby
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Each cell first gets one byte. A letter stands for a number that takes two.
_LONG_NUMBERS = {b"abcdefghi"[at : at + 1]: n for at, n in enumerate((-2, -1, *range(10, 17)))}
_BYTE_OF = bytes.maketrans(
    bytes(n % 256 for n in (*range(10), *_LONG_NUMBERS.values())),
    b"0123456789" + b"".join(_LONG_NUMBERS),
)
_BYTE = np.dtype(np.uint8)
_CELLS_A_PIECE = 1 << 16
# Holds a grid's place. It is random so that no user's text is taken for it.
_MARK = os.urandom(16).hex()


def compact_json(*values: object) -> str:
    """With no spaces, and a line for each value. They may hold grids of small numbers."""
    texts, grids = _around_grids(values, (",", ":"))
    spelled = []
    for _, alike in groupby(grids, attrgetter("shape")):  # Many at once take little more than one.
        spelled += _numbers_json(list(alike), ",")
    return "".join([*chain.from_iterable(zip(texts, spelled, strict=False)), texts[-1]])


def json_in_pieces(value: object) -> Iterator[str]:
    """A few rows at a time. The value may hold grids of floats too, in which NaN is null."""
    texts, grids = _around_grids([value], (", ", ": "))
    for text, grid in zip(texts, grids, strict=False):
        yield text
        step = max(1, _CELLS_A_PIECE // grid.shape[1])
        for top in range(0, len(grid), step):
            rows = grid[top : top + step]
            is_float = grid.dtype.kind == "f"
            piece = _floats_json(rows) if is_float else _numbers_json([rows], ", ")[0]
            yield ", " if top else "["
            yield piece[1:-1]
        yield "]"
    yield texts[-1]


def _around_grids(
    values: Iterable[object], separators: tuple[str, str]
) -> tuple[list[str], list[NDArray[Any]]]:
    """The JSON before, between and after the values' grids, and those grids."""
    grids = []

    def set_aside(grid: object) -> str:
        if not isinstance(grid, np.ndarray):
            raise TypeError(f"JSON cannot hold {type(grid).__name__}")
        grids.append(grid)
        return _MARK

    encoder = json.JSONEncoder(
        separators=separators, default=set_aside, allow_nan=False, check_circular=False
    )
    return "\n".join(map(encoder.encode, values)).split(f'"{_MARK}"'), grids


def _numbers_json(grids: list[NDArray[Any]], comma: str) -> list[str]:
    """Grids of one shape, of bytes from -2 to 16, as mines, numbers and clues are. True is 1."""
    count, height, width = shape = len(grids), *grids[0].shape
    cells = b"".join([grid.tobytes() for grid in grids]).translate(_BYTE_OF)
    row = _zero_row(width, comma)
    zeros = b"[%b]\n" % (row * height)[: -len(comma)]
    text, strides = bytearray(zeros) * count, (len(zeros), len(row), len(comma) + 1)
    np.ndarray(shape, _BYTE, text, len("[["), strides)[...] = np.ndarray(shape, _BYTE, cells)
    if not cells.isdigit():
        for letter, number in _LONG_NUMBERS.items():
            if letter[0] in cells:  # A number is found far more quickly than bytes are.
                text = text.replace(letter, b"%d" % number)
    return text.decode().split("\n")[:-1]


@lru_cache(4)
def _zero_row(width: int, comma: str) -> bytes:
    return f"[{comma.join('0' * width)}]{comma}".encode()


def _floats_json(grid: NDArray[np.float64]) -> str:
    """Risks come in long runs of few values, so each value is spelled once and then repeated."""
    width = grid.shape[1]
    bits = np.ascontiguousarray(grid, np.float64).view(np.int64).reshape(-1)  # NaN equals itself.
    begins_run = np.append(True, bits[1:] != bits[:-1])
    begins_run[::width] = begins_run[width - 1 :: width] = True
    starts = np.flatnonzero(begins_run)
    values, which = np.unique(bits[starts], return_inverse=True)
    floats = values.view(np.float64)
    words = json.dumps(np.where(np.isfinite(floats), floats, np.array(None)).tolist())[1:-1]
    spelled = [word + end for end in (", ", "], [") for word in words.split(", ")]
    runs = np.array(spelled, object)[which + len(values) * (starts % width == width - 1)]
    runs *= np.diff(starts, append=bits.size)
    runs[0] = "[[" + runs[0]
    runs[-1] = runs[-1].removesuffix(", [") + "]"
    return "".join(runs.tolist())
