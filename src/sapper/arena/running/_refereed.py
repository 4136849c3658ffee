"""One game of an outside bot, a move at a time."""

import zlib
from concurrent.futures import CancelledError
from threading import Event
from typing import Any

import numpy as np

from sapper._base import Cell
from sapper._bridge import new_field
from sapper.arena.bots import Ask, Question
from sapper.arena.reports import Forfeit, Loss, Outcome
from sapper.arena.running._audit import Audit
from sapper.arena.running._limits import Limits
from sapper.board import Board
from sapper.position import Position
from sapper.solver import Move

OUTCOMES = {1: Outcome.win, -1: Outcome.mine}


def traced(cell: Cell) -> bytes:
    """A move as it goes into the checksum of a game."""
    return b"%d,%d " % cell


class RefereedGame:
    """`position` is what the bot sees, `trace` a checksum of its moves, and `problem` its fault.

    A course agent sees only the cells that it opens, since the shell has no flood fill.
    """

    def __init__(self, board: Board, start: Cell, is_agent: bool, limits: Limits) -> None:
        self.board = board
        self._field = new_field(board.width, board.height)
        self._field.lay(board.mines.reshape(-1).view(np.uint8))
        self._is_agent = is_agent
        self._limits, self._seconds_left = limits, limits.game
        self.audit = Audit(board.spec)
        self.trace = 0
        self.moves: list[Move] = []
        self.problem: str | None = None
        self.position = Position._adopt(self._field.clues(), board.spec.mines)
        self._open(Move(start, "start", 0.0))

    def play(self, ask: Ask, stop: Event) -> Outcome:
        when = ""
        try:
            while (outcome := self._outcome()) is None:
                if stop.is_set():
                    raise CancelledError
                row, column = self._answer(ask, "move")
                self._open(self.audit.judge_one(self.position, (row, column)))
            if outcome is Outcome.win and self._is_agent:
                when = "after the last safe cell, when the course's shell asks again: "
                self._answer(ask, "finish")
        except Forfeit as forfeit:
            outcome, self.problem = forfeit.outcome, f"{when}{forfeit}"
        return outcome

    def loss(self) -> Loss:
        cells = tuple(move.cell for move in self.moves)
        cell, risk = (cells[-1], self.audit.last_risk()) if self._field.exploded else (None, None)
        return Loss(self.position, cell, risk, self.board, cells, self._is_agent)

    def _answer(self, ask: Ask, kind: str) -> Any:
        question = Question(kind, self.position.clues, self.board.spec.mines, len(self.moves) == 1)
        answer, seconds = self._limits.ask(ask, question, self._seconds_left)
        self._seconds_left -= seconds
        if self._seconds_left < 0:
            raise self._limits.game_too_long()
        return answer

    def _outcome(self) -> Outcome | None:
        outcome = OUTCOMES.get(self._field.outcome())
        if outcome is Outcome.win and not np.array_equal(self.position.clues, self._field.clues()):
            return None  # The agent has yet to open the cells that a zero would have.
        return outcome

    def _open(self, move: Move) -> None:
        self.moves.append(move)
        self.trace = zlib.crc32(traced(move.cell), self.trace)
        place = self._field.grid.cell(*move.cell)
        self._field.open(place)
        if self._is_agent:
            clues = self.position.clues.copy()
            clues[move.cell] = self._field.shown(place)
        else:
            clues = self._field.clues()
        self.position = Position._adopt(clues, self.position.mines)
