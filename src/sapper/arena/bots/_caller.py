"""Asks a bot in this process for its moves, and turns whatever goes wrong into a forfeit."""

import re
import traceback
from contextvars import copy_context
from pathlib import Path
from threading import Event
from typing import Any, cast

import numpy as np

from sapper._base import brief, stopped_by
from sapper.arena.bots._seat import Answer, Question, checked_cell
from sapper.arena.bots._shell import World, is_agent
from sapper.arena.reports import Forfeit, Outcome
from sapper.position import Position
from sapper.solver import Advice

_PACKAGE = Path(__file__).parents[2]
_LONGEST_MESSAGE = 200


class BotCaller:
    """`bot` is a callable from a position to a cell, a policy, or the class of a course agent."""

    def __init__(self, bot: Any) -> None:
        self._bot = self._choose = bot

    def answer(self, question: Question) -> Answer:
        try:
            if question.kind == "moves":
                return _cells(self._bot(question.clues), len(question.clues))
            position = question.position()
            if question.seed is not None and is_agent(self._bot):
                self._choose = World(self._bot, position)
            if question.kind == "finish":
                self._choose.finish(position)
                return []
            answer = self._choose(position)
            cell = answer.cell if isinstance(answer, Advice) else answer
            return [checked_cell(cell, question.topology)]
        except Forfeit:
            raise
        except (Exception, SystemExit) as error:
            raise Forfeit(Outcome.crash, describe(error) + _mix_up(error, question)) from None


class CallableSeat:
    """The seat of a bot that runs on the referee's thread."""

    is_apart = False

    def __init__(self, bot: Any, stop: Event) -> None:
        self._caller = BotCaller(bot)
        # Hides the caller's watcher, whose exception would pass for a crash of the bot.
        with stopped_by(stop):
            self._context = copy_context()

    def prepare(self, question: Question) -> None:
        pass

    def answer(self, question: Question, seconds: float) -> Answer:
        return self._context.run(self._caller.answer, question)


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


def _cells(answer: Any, count: int) -> Answer:
    cells = np.asarray(answer)
    if cells.shape != (count, 2) or cells.dtype.kind not in "iu":
        found = f"{cells.dtype.name} of shape {cells.shape}" if cells.ndim else brief(answer)
        raise Forfeit(
            Outcome.illegal,
            f"the moves must be whole numbers of shape ({count}, 2), "
            f"a row and a column for each position, not {found}",
        )
    return cast(Answer, cells.tolist())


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
