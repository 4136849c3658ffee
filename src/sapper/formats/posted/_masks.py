"""A layout beside a mask of its open cells, as programs keep the state of a game."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from sapper._base import Mask
from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats import _cells
from sapper.formats._cells import COVERED, FLAG
from sapper.formats._reading import Reading

_OF_OPEN = {"revealed", "open", "opened", "visible", "uncovered", "shown", "exposed", "discovered"}
_OF_COVERED = {"covered", "hidden", "closed", "unrevealed", "unopened"}
_OF_FLAGS = {"flags", "flagged", "flag", "marked"}


def _words_in(name: str) -> set[str]:
    """Such as `is` and `open`, of `isOpen` or `is_open`."""
    return {word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", name)}


def is_mask_name(name: str) -> bool:
    """Whether a short name, such as `revealed` or `flag_mask`, is that of a mask."""
    words = _words_in(name)
    return len(words) <= 3 and bool(words & {"mask", *_OF_OPEN, *_OF_COVERED, *_OF_FLAGS})


def seen_through(reading: Reading, masks: Mapping[str, Mask]) -> Reading:
    """The position that masks make of a layout. Their names say what each one marks."""
    board = reading.value
    opened: list[Mask] = []
    flags = np.zeros((board.height, board.width), np.bool_)
    for name, mask in masks.items():
        if not isinstance(board, Board):
            raise FormatError(f'"{name}" is a mask, but the grid beside it is no layout of mines')
        if _words_in(name) & _OF_FLAGS:
            flags |= mask
        else:
            opened.append(_open_cells(name, mask, board))
    assert isinstance(board, Board)
    names = " and ".join(f'"{name}"' for name in masks)
    if not opened or any((each != opened[0]).any() for each in opened):
        raise FormatError(f"it is not clear from {names} which cells are open")
    codes = np.where(opened[0], _cells.numbered(board), np.uint8(COVERED))
    # A mine that the player can see is a flag, as in every format.
    codes[np.where(opened[0], board.mines, flags)] = FLAG
    note = f"read as the position that {names} shows of a layout"
    position = _cells.position_of(codes, board.spec.mines)
    return replace(reading, value=position, other=board, note=note)


def _open_cells(name: str, mask: Mask, board: Board) -> Mask:
    words = _words_in(name)
    if words & (_OF_OPEN | _OF_COVERED):
        return mask if words & _OF_OPEN else ~mask
    # With no more of a name than "mask", the mines tell which side of it is covered.
    if not (mask & board.mines).any():
        return mask
    if mask[board.mines].all() and (mask != board.mines).any():
        return ~mask
    raise FormatError(f'"{name}" may mark the open cells or others: name it "revealed" or "hidden"')
