"""Asks a bot in this process for its moves, and turns whatever goes wrong into a forfeit."""

import re
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper._base import COVERED, Cell, Numbers, brief, cell_on_board
from sapper.arena.bots._shell import World, is_agent
from sapper.arena.reports import Forfeit, Outcome
from sapper.errors import InvalidSpec
from sapper.position import Position
from sapper.solver import Advice

_PACKAGE = Path(__file__).parents[2]
_LONGEST_MESSAGE = 200


class Question(NamedTuple):
    """The `kind` is "move"; "moves", for a stack of clues; or "finish", for an agent that has won.

    The `first` question of a game, or of a batch of games, begins it.
    """

    kind: str
    clues: Numbers
    mines: int
    first: bool


# Puts a question to a bot, which has so many seconds to answer.
Ask = Callable[[Question, float], object]


class BotCaller:
    """`bot` is a callable from a position to a cell, a policy, or the class of a course agent."""

    def __init__(self, bot: Any) -> None:
        self._bot = self._choose = bot

    def answer(self, question: Question) -> Cell | NDArray[np.int64] | None:
        try:
            if question.kind == "moves":
                return _cells(self._bot(question.clues), len(question.clues))
            position = Position._adopt(question.clues, question.mines)
            if question.first and is_agent(self._bot):
                self._choose = World(self._bot, position)
            if question.kind == "finish":
                self._choose.finish(position)
                return None
            answer = self._choose(position)
            return legal_move(answer.cell if isinstance(answer, Advice) else answer, question.clues)
        except Forfeit:
            raise
        except (Exception, SystemExit) as error:
            raise Forfeit(Outcome.crash, describe(error) + _mix_up(error, question)) from None


def _mix_up(error: BaseException, question: Question) -> str:
    """Advice for a bot that took a stack of clues for a `Position`, or the other way round."""
    if not isinstance(error, AttributeError | TypeError):
        return ""
    name = getattr(error, "name", None)
    if question.kind == "moves":
        if name and getattr(error, "obj", None) is question.clues and hasattr(Position, name):
            return "; with a batch, a function is given a stack of clues and not a Position"
    elif re.search(r"\bPosition\b", str(error)) and (not name or hasattr(np.ndarray, name)):
        return "; a function is given one Position, or a stack of clues if bench has a batch"
    return ""


def legal_move(answer: object, clues: Numbers) -> Cell:
    try:
        cell = cell_on_board(answer, clues.shape[1], clues.shape[0], "the move")
    except InvalidSpec as error:
        raise Forfeit(Outcome.illegal, str(error)) from None
    if clues[cell] != COVERED:
        raise Forfeit(Outcome.illegal, f"the move {cell} is already open")
    return cell


def _cells(answer: Any, count: int) -> NDArray[np.int64]:
    cells = np.asarray(answer)
    if cells.shape != (count, 2) or cells.dtype.kind not in "iu":
        found = f"{cells.dtype.name} of shape {cells.shape}" if cells.ndim else brief(answer)
        raise Forfeit(
            Outcome.illegal,
            f"the moves must be whole numbers of shape ({count}, 2), "
            f"a row and a column for each position, not {found}",
        )
    return cells.astype(np.int64)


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
