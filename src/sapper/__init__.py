"""Sapper: a Minesweeper engine that deals, solves, explains and measures."""

from sapper.board import Board
from sapper.errors import (
    BudgetExceeded,
    FormatError,
    IllegalMove,
    ImpossiblePosition,
    InvalidSpec,
    SapperError,
)
from sapper.formats import dumps, load, load_all, loads
from sapper.position import Position
from sapper.spec import Spec

__version__ = "0.1.0"

__all__ = [
    "Board",
    "BudgetExceeded",
    "FormatError",
    "IllegalMove",
    "ImpossiblePosition",
    "InvalidSpec",
    "Position",
    "SapperError",
    "Spec",
    "dumps",
    "load",
    "load_all",
    "loads",
]
