"""PTTACG and LlamaSweeper links: `b=` is the size, and `m=` the mines, five cells a character."""

import re

import numpy as np

from sapper._base import brief
from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats._reading import Reading
from sapper.formats.codecs import _links

_ADDRESS = "https://pttacgfans.github.io/Minesweeper-ZiNi-Calculator/"
_LEVELS = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}
_BASE_32 = "0123456789abcdefghijklmnopqrstuv"
_BITS = np.array([16, 8, 4, 2, 1])
_MAX_SIDE = 100


def recognises(lines: list[Line]) -> bool:
    return _links.is_there(lines, "b", "m")


def read(lines: list[Line]) -> Reading:
    link = _links.required(lines, "PTTACG", "b", "m")
    width, height = _size(_links.bare(link["b"]))
    code = _links.bare(link["m"]).lower()
    if wrong := re.search("[^0-9a-v]", code):
        raise FormatError(f"{wrong[0]!r} at character {wrong.end()} of m= is not one of 0-9, a-v")
    cells, length = width * height, -(-width * height // len(_BITS))
    values = np.array([_BASE_32.index(digit) for digit in code.ljust(length, "0")])
    bits = (values[:, None] & _BITS != 0).ravel()
    if bits[cells:].any():
        place = (cells + int(bits[cells:].argmax())) // len(_BITS) + 1
        raise FormatError(f"character {place} of m= puts a mine off the {width}x{height} board")
    note = "read as a PTTACG or LlamaSweeper link"
    if len(code) < length:
        note += f"; m= has {len(code)} of {length} characters, and the rest count as no mines"
    return Reading(Board(bits[:cells].reshape(height, width)), "pttacg", note)


def write(board: Board) -> str:
    size = (board.width, board.height)
    if max(size) > _MAX_SIDE:
        raise FormatError(f"pttacg holds sides up to {_MAX_SIDE}, not {size[0]}x{size[1]}")
    spelt = f"{board.width}{board.height:0{len(str(board.width))}}"
    if _halves(spelt) != size:
        raise FormatError(f"pttacg cannot hold {size[0]}x{size[1]}: b={spelt} means another size")
    spelt = next((level for level in _LEVELS if _LEVELS[level] == size), spelt)
    bits = np.pad(board.mines.ravel(), (0, -board.spec.cells % len(_BITS)))
    code = "".join(_BASE_32[value] for value in bits.reshape(-1, len(_BITS)) @ _BITS)
    return f"{_ADDRESS}?b={spelt}&m={code}"


def _halves(digits: str) -> tuple[int, int]:
    middle = len(digits) // 2
    return int(digits[:middle]), int(digits[middle:])


def _size(digits: str) -> tuple[int, int]:
    if digits in _LEVELS:
        return _LEVELS[digits]
    if not re.fullmatch("[0-9]{2,30}", digits):
        raise FormatError(f"b= must be 1, 2, 3 or a width and height, not {brief(digits)}")
    width, height = _halves(digits)
    if not (0 < width <= _MAX_SIDE and 0 < height <= _MAX_SIDE):
        raise FormatError(f"b={digits} means {width}x{height}, but sides run from 1 to {_MAX_SIDE}")
    return width, height
