"""MBF and ABF: width, height, a two-byte count, then x and y for each mine."""

import numpy as np

from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats._reading import Reading

HEADER_BYTES = 4
MAX_BYTES = HEADER_BYTES + 2 * 0xFFFF
_MAX_SIDE = 255


def declared_length(data: bytes) -> int:
    return HEADER_BYTES + 2 * int.from_bytes(data[2:HEADER_BYTES])


def recognises(data: bytes) -> bool:
    """With no signature, the data must be sound: text can have the right length by chance."""
    try:
        read(data)
    except FormatError:
        return False
    return True


def resembles(data: bytes) -> bool:
    """Whether binary data is MBF that is damaged: most of what there is agrees with its header."""
    if len(data) <= HEADER_BYTES or not 0 < int.from_bytes(data[2:4]) <= data[0] * data[1]:
        return False
    pairs = list(zip(data[HEADER_BYTES::2], data[HEADER_BYTES + 1 :: 2], strict=False))
    sound = {(x, y) for x, y in pairs if x < data[0] and y < data[1]}
    if len(data) == declared_length(data):
        return len(sound) >= len(pairs) - 1
    # No board of a game has more mines than safe cells, and few have sides that any byte fits.
    is_usual = max(data[:2]) <= 100 and declared_length(data) <= data[0] * data[1] + HEADER_BYTES
    return is_usual and len(sound) == len(pairs) > 0


def read(data: bytes) -> Reading:
    if len(data) < HEADER_BYTES:
        raise FormatError(f"the MBF data is cut off: {len(data)} bytes, within its 4-byte header")
    width, height, length = data[0], data[1], declared_length(data)
    if not (width and height):
        raise FormatError(f"the MBF header gives a size of {width}x{height}, which has no cells")
    if len(data) != length:
        fault = f"is cut off after {len(data)}" if len(data) < length else "goes on after them"
        raise FormatError(
            f"the MBF header says {(length - HEADER_BYTES) // 2} mines, "
            f"which take {length} bytes, but the data {fault}"
        )
    mines = np.zeros((height, width), np.bool_)
    for offset in range(HEADER_BYTES, length, 2):
        x, y = data[offset : offset + 2]
        outside = x >= width or y >= height
        if outside or mines[y, x]:
            fault = f"off the {width}x{height} board" if outside else "repeated"
            raise FormatError(f"the MBF mine at byte {offset}, x={x} y={y}, is {fault}")
        mines[y, x] = True
    return Reading(Board(mines), "mbf", "read as an MBF layout")


def write(board: Board) -> bytes:
    if max(board.width, board.height) > _MAX_SIDE:
        raise FormatError(f"MBF holds sides up to {_MAX_SIDE}, not {board.width}x{board.height}")
    pairs = np.argwhere(board.mines)[:, ::-1].astype(np.uint8)
    return bytes([board.width, board.height]) + board.spec.mines.to_bytes(2) + pairs.tobytes()
