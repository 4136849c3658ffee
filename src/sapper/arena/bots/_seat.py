"""All that the referee needs of a bot, however it is reached."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from sapper._base import Cell, Numbers
from sapper.arena.reports import Forfeit, Outcome
from sapper.errors import InvalidSpec
from sapper.position import Position
from sapper.topology import Topology

# A row and a column for each position, as whole numbers. The referee checks that they are legal.
Answer = Sequence[Sequence[int]]


class Question(NamedTuple):
    """The `clues` are a stack of positions, which the bot may keep.

    The `kind` is "move", for a stack of one; "moves", for a bot that takes batches; or "finish",
    for a course agent that has won. The question that begins a game, or a batch of games, has a
    `seed` for the bot's own random choices.
    """

    kind: str
    clues: Numbers
    mines: int
    seed: int | None
    topology: Topology

    def position(self) -> Position:
        """The first of the stack."""
        return Position._adopt(self.clues[0], self.mines, topology=self.topology)


class Seat(Protocol):
    is_apart: bool  # Whether the bot has a process of its own.

    def prepare(self, question: Question) -> None:
        """Is called before each question, and its time is not counted against the bot."""

    def answer(self, question: Question, seconds: float) -> Answer:
        """Raises `Forfeit` for a fault of the bot. It may give up once the seconds are over."""


def checked_cell(answer: object, topology: Topology) -> Cell:
    try:
        return topology.checked(answer, "the move")
    except InvalidSpec as error:
        raise Forfeit(Outcome.illegal, str(error)) from None


def late(seconds: float) -> Forfeit:
    return Forfeit(Outcome.timeout, f"it took more than {seconds:g} s")
