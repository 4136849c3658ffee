"""Sapper's default player as an agent for UC Irvine's CS171 shell.

A `MyAI.py` needs only this line: `from sapper.arena.uci import MyAI`.
"""

from typing import TYPE_CHECKING

import numpy as np

from sapper._base import COVERED, Cell
from sapper.position import Position
from sapper.solver import best_move, deduce

if TYPE_CHECKING:
    from sapper.arena.bots import AI, Action
else:
    try:  # The shell knows only the members of its own enum.
        from Action import Action
        from AI import AI
    except ImportError:
        from sapper.arena.bots import AI, Action

__all__ = ["MyAI"]


class MyAI(AI):
    """Opens one cell a move, places no flags, and leaves once the board is clear."""

    def __init__(
        self, rowDimension: int, colDimension: int, totalMines: int, startX: int, startY: int
    ) -> None:
        self._clues = np.full((rowDimension, colDimension), COVERED, np.int8)
        self._mines = totalMines
        self._opened = rowDimension - 1 - startY, startX
        self._safe: list[Cell] = []

    def getAction(self, number: int) -> Action:
        self._clues[self._opened] = number
        if np.count_nonzero(self._clues == COVERED) <= self._mines:
            return Action(AI.Action.LEAVE)
        if not self._safe:
            position = Position(self._clues, self._mines)
            self._safe = list(deduce(position, "single").safe) or [best_move(position).cell]
        self._opened = row, column = self._safe.pop()
        return Action(AI.Action.UNCOVER, column, len(self._clues) - 1 - row)
