"""The protocol of UC Irvine's CS171 Minesweeper shell, in which x and y count from the bottom left.

`AI` and `Action` stand in for the shell's modules of those names.
"""

import enum
from typing import Any

from sapper._base import COVERED, Cell, brief, cell_on_board
from sapper.arena.reports import Forfeit, Outcome
from sapper.position import Position

# The shell asks again for ever after a move off the board or one of these errors. We give up.
_FORGIVEN_ERRORS = (ValueError, IndexError)
_MOST_TRIES = 1000


class AI:
    class Action(enum.Enum):
        LEAVE = 0
        UNCOVER = 1
        FLAG = 2
        UNFLAG = 3


class Action:
    def __init__(self, action: Any, x: int = 1, y: int = 1) -> None:
        self.__action, self.__x, self.__y = action, x, y

    def getMove(self) -> Any:
        return self.__action

    def getX(self) -> int:
        return self.__x

    def getY(self) -> int:
        return self.__y


def is_agent(bot: object) -> bool:
    return isinstance(bot, type) and hasattr(bot, "getAction")


class World:
    """Makes an agent into a bot for one game, in which each move opens exactly one cell."""

    def __init__(self, agent_class: Any, first: Position) -> None:
        self._height, self._width = first.height, first.width
        self._opened = row, column = divmod(int(first.clues.argmax()), first.width)
        self._moves_left = 2 * first.width * first.height + 1  # The shell allows one over.
        self._has_left = False
        self._agent = agent_class(
            first.height, first.width, first.mines, column, first.height - 1 - row
        )

    def __call__(self, position: Position) -> Cell:
        if cell := self._next_uncovered(position):
            return cell
        if self._has_left:
            raise Forfeit(Outcome.resigned, "it left with safe cells still covered")
        raise Forfeit(Outcome.timeout, "it used up the moves allowed, two for each cell")

    def finish(self, position: Position) -> None:
        """The shell goes on after the last safe cell. Not even a mine takes the win away."""
        self._next_uncovered(position)

    def _next_uncovered(self, position: Position) -> Cell | None:
        """Lets the agent act until it uncovers a covered cell, leaves, or has no move left."""
        number = int(position.clues[self._opened])
        while self._moves_left:
            self._moves_left -= 1
            kind, cell = self._action(number)
            if kind == "LEAVE":
                self._has_left = True
                break
            if kind != "UNCOVER":
                number = -1
            elif (number := int(position.clues[cell])) == COVERED:
                self._opened = cell
                return cell
        return None

    def _action(self, number: int) -> tuple[str, Cell]:
        for _ in range(_MOST_TRIES - 1):
            try:
                return self._ask(number)
            except _FORGIVEN_ERRORS:
                continue
        try:
            return self._ask(number)
        except _OffBoard as error:
            raise Forfeit(Outcome.illegal, str(error)) from None

    def _ask(self, number: int) -> tuple[str, Cell]:
        action = self._agent.getAction(number)
        # By name, since the agent may bring its own copy of the enum.
        kind = getattr(action.getMove(), "name", None) if hasattr(action, "getMove") else None
        if kind not in AI.Action.__members__:
            found = action.getMove() if hasattr(action, "getMove") else action
            raise Forfeit(Outcome.illegal, f"getAction gave {brief(found)}, not an action")
        if kind == "LEAVE":
            return str(kind), self._opened
        x, y = action.getX(), action.getY()
        try:
            row, column = cell_on_board((y, x), self._width, self._height)
        except ValueError:
            raise _OffBoard(f"(x, y) = {brief((x, y))} is off the board") from None
        return str(kind), (self._height - 1 - row, column)


class _OffBoard(IndexError):
    pass
