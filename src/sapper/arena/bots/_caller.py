"""Asks a bot in this process for its moves, and turns whatever goes wrong into a forfeit."""

import traceback
from pathlib import Path
from typing import Any

from sapper._base import Cell, cell_on_board
from sapper.advice import Advice
from sapper.arena.bots._shell import World, is_agent
from sapper.arena.reports import Forfeit, Outcome
from sapper.errors import InvalidSpec
from sapper.position import Position

_PACKAGE = Path(__file__).parents[2]
_LONGEST_MESSAGE = 200


class BotCaller:
    """`bot` is a callable from a position to a cell, or the class of a course agent."""

    def __init__(self, bot: Any) -> None:
        self._bot = self._choose = bot

    def move(self, position: Position, first: bool) -> Cell:
        try:
            if first and is_agent(self._bot):
                self._choose = World(self._bot, position)
            answer = self._choose(position)
            cell = answer.cell if isinstance(answer, Advice) else answer
            return _on_board(cell, position)
        except Forfeit:
            raise
        except (Exception, SystemExit) as error:
            raise Forfeit(Outcome.crash, describe(error)) from None


def _on_board(cell: object, position: Position) -> Cell:
    try:
        return cell_on_board(cell, position.width, position.height, "the move")
    except InvalidSpec as error:
        raise Forfeit(Outcome.illegal, str(error)) from None


def describe(error: BaseException) -> str:
    """A bot's error in a line, with the last place outside Sapper that it passed through."""
    summary = traceback.TracebackException.from_exception(error)
    places = [(frame.filename, frame.lineno) for frame in summary.stack]
    detail = str(summary)
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
        detail = error.msg
    text = " ".join(f"{type(error).__name__}: {detail}".split()).removesuffix(":")
    if len(text) > _LONGEST_MESSAGE:
        text = text[: _LONGEST_MESSAGE - 3] + "..."
    for file, line in reversed(places):
        if not (file.startswith("<") or Path(file).is_relative_to(_PACKAGE)):
            return f"{text} ({Path(file).name}, line {line})"
    return text
