"""The time that a bot may take."""

import math
import time
from dataclasses import dataclass
from numbers import Real

from sapper._base import brief
from sapper.arena._arguments import DEFAULT_TIMEOUT
from sapper.arena.bots import Answer, Question, Seat, late
from sapper.arena.reports import Forfeit, Outcome
from sapper.errors import InvalidSpec


@dataclass(frozen=True)
class Limits:
    """The seconds for one move, and for all the moves of a game."""

    move: float
    game: float

    @classmethod
    def checked(cls, timeout: float | None, game_timeout: float | None) -> "Limits":
        """A bot that budgets for a whole game may spend it all on one move, unless told not to."""
        for name, seconds in {"timeout": timeout, "timeout for a game": game_timeout}.items():
            if seconds is not None and not (isinstance(seconds, Real) and seconds > 0):
                raise InvalidSpec(f"the {name} must be above 0 seconds, not {brief(seconds)}")
        if game_timeout is None:
            return cls(float(timeout or DEFAULT_TIMEOUT), math.inf)
        return cls(float(timeout or math.inf), float(game_timeout))

    def ask(self, seat: Seat, question: Question, left: float) -> tuple[Answer, float]:
        """The answer, and the seconds that it took of those `left` for the game."""
        allowed, began = min(self.move, left), time.monotonic()
        try:
            answer = seat.answer(question, allowed)
            seconds = time.monotonic() - began
            if seconds > allowed:
                raise late(allowed)
            return answer, seconds
        except Forfeit:
            if time.monotonic() - began > left:
                raise self.game_too_long() from None
            raise

    def game_too_long(self) -> Forfeit:
        return Forfeit(Outcome.timeout, f"it took more than {self.game:g} s over the game")

    def __str__(self) -> str:
        whole = f", {self.game:g} a game" if self.game < math.inf else ""
        return f"timeout {self.move:g}{whole}"
