"""Cells as codes: what every alphabet is translated into, and the objects that codes make."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from sapper import _base
from sapper._base import Cell, Mask, Sides, cells_of, mask_of
from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats._reading import Reading
from sapper.position import Position

if TYPE_CHECKING:
    from sapper.formats._lines import Line

Codes = NDArray[np.uint8]
Alphabet = Mapping[str, int]

# An open cell's code is its number. SAFE is a cell of a layout whose number is not written.
COVERED, FLAG, MINE, FLAGGED_MINE, SAFE, UNSEEN, NUMBERLESS = range(9, 16)
DIGITS: Alphabet = {str(number): number for number in range(9)}


def alphabet(symbols: Mapping[int, str], digits: bool = True) -> dict[str, int]:
    """The code of each symbol, in either case, from the symbols of each code."""
    codes = {each: code for code, text in symbols.items() for each in text + text.swapcase()}
    return {**DIGITS, **codes} if digits else codes


def decode(rows: "Sequence[Line]", symbols: Alphabet) -> Codes:
    """The codes of rows that are of one length."""
    table = {ord(symbol): code for symbol, code in symbols.items()}
    known = dict.fromkeys(table)
    for number, text in rows:
        if unknown := text.translate(known):
            shown = "blank" if unknown[0] == " " else f"symbol {unknown[0]!r}"
            if unknown[0] == "\ufffd":
                shown = "byte that is not UTF-8 (save the file as UTF-8)"
            raise FormatError(
                f"unexpected {shown} at line {number}, "
                f"column {text.index(unknown[0]) + 1} of the grid"
            )
    cells = b"".join(row.text.translate(table).encode() for row in rows)
    return np.frombuffer(cells, np.uint8).reshape(len(rows), -1)


def encode(codes: Codes, symbols: Mapping[int, str]) -> list[str]:
    """The rows of a grid of codes, in which numbers are digits unless `symbols` says otherwise."""
    table = {code: symbol for symbol, code in DIGITS.items()} | dict(symbols)
    return [row.tobytes().decode().translate(table) for row in codes]


def first_cell(mask: NDArray[Any]) -> Cell:
    """The first cell that is set, in reading order."""
    return divmod(int(mask.argmax()), int(mask.shape[1]))


def mines_in(codes: Codes) -> Mask:
    mines: Mask = (codes == MINE) | (codes == FLAGGED_MINE)
    return mines


def flags_in(codes: Codes) -> Mask:
    flags: Mask = (codes == FLAG) | (codes == FLAGGED_MINE)
    return flags


def position_of(codes: Codes, total: int | None, cut_off: Sides = ()) -> Position:
    clues = np.where(codes <= 8, codes.view(np.int8), np.int8(_base.COVERED))
    clues[codes == NUMBERLESS] = _base.NUMBERLESS
    flags, unseen = cells_of(flags_in(codes)), cells_of(codes == UNSEEN)
    return Position(clues, total)._but(flags=flags, cut_off=cut_off, unseen=unseen)


def board_of(codes: Codes, total: int | None = None, start: Cell | None = None) -> Board:
    """The layout, checked against the total and against every number that is written."""
    board = Board(mines_in(codes), start)
    if total not in (None, board.spec.mines):
        raise FormatError(f"the total says {total} mines, but the rows hold {board.spec.mines}")
    if (written := codes <= 8).any():
        numbers = board.numbers
        if (wrong := written & (codes != numbers)).any():
            cell = first_cell(wrong)
            raise FormatError(
                f"the cell {cell} shows {codes[cell]}, but the mines around it make {numbers[cell]}"
            )
    return board


def view_and_layout(codes: Codes, total: int | None, format: str, note: str) -> Reading:
    """A position that may mark its mines. If it marks them all, it holds the layout too."""
    untouched = (codes == MINE).any() and np.isin(codes, (MINE, COVERED)).all()
    if untouched:
        return Reading(board_of(codes, total), format, note)
    try:
        layout = None if total is None else board_of(codes, total)
    except FormatError:
        layout = None
    return Reading(position_of(codes, total), format, note, layout)


def codes_of(value: Board | Position) -> Codes:
    """A position as it is seen, or a board with every cell covered and its mines marked."""
    if isinstance(value, Board):
        return np.where(value.mines, np.uint8(MINE), np.uint8(COVERED))
    codes = np.where(value.covered, np.uint8(COVERED), value.clues.view(np.uint8))
    codes[value.clues == _base.NUMBERLESS] = NUMBERLESS
    codes[mask_of(codes, value.flags)] = FLAG
    codes[mask_of(codes, value.unseen)] = UNSEEN
    return codes


def numbered(board: Board) -> Codes:
    """A board with the number of every safe cell written out."""
    return np.where(board.mines, np.uint8(MINE), board.numbers.view(np.uint8))
