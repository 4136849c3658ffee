"""The answers to two programming exercises: a board with its numbers. Both are read as grids."""

from sapper.board import Board
from sapper.formats import _cells
from sapper.formats._cells import MINE


def write_exercism(board: Board) -> str:
    return "\n".join(_cells.encode(_cells.numbered(board), {0: " ", MINE: "*"}))


def write_codewars(board: Board) -> str:
    return "\n".join(map(" ".join, _cells.encode(_cells.numbered(board), {MINE: "x"})))
