"""A whole game in text."""

import numpy as np

from sapper._base import one_of
from sapper._bridge import Range, Recipe, seed_or_new
from sapper.board import Board
from sapper.errors import IllegalMove
from sapper.game import Game, Status
from sapper.spec import Spec
from sapper.tasks._making import checked_index, checked_spec, layouts_for, none_found
from sapper.tasks._prompts import FORMS
from sapper.tasks._task import Judgement, Task


class TextGame:
    """A no-guess board with its start open, on which each turn is a "move" task.

    A move that is not proven safe ends the game, mine or no mine, so luck earns nothing.
    The options are those of `make`.
    """

    def __init__(
        self,
        spec: Spec | str,
        rating: int | Range | None = None,
        seed: int | None = None,
        index: int = 0,
        *,
        form: str = "grid",
    ) -> None:
        self._form = one_of(form, FORMS, "form")
        recipe = Recipe.checked(checked_spec(spec), "no-guess", rating=rating)
        recipe.check_every_start()
        for start, mines in layouts_for(recipe, seed_or_new(seed), checked_index(index)):
            self._game = Game.from_board(Board(mines, start, recipe.spec.topology))
            if self._game.open(start) is Status.PLAYING:
                break
        else:
            raise none_found("game that outlasts its first click", recipe.spec)
        self._safe_at_first = self._safe_left()
        self.task = Task("move", self._game.position, form)
        self.done = False

    @property
    def prompt(self) -> str:
        """That of this turn's `task`. It is whole, so a model needs no earlier turn."""
        return self.task.prompt

    @property
    def score(self) -> float:
        """The share of the safe cells that the replies have opened: 1 for a win."""
        return 1 - self._safe_left() / self._safe_at_first

    def play(self, reply: str) -> Judgement:
        """Scores a reply, and makes its move if that is proven safe."""
        if self.done:
            raise IllegalMove("the game is over")
        judgement = self.task.judge(reply)
        if judgement.score == 1:
            (cell,) = self.task._claims(reply).safe
            self._game.open(cell)
        self.done = judgement.score < 1 or not self._safe_left()
        if not self.done:
            self.task = Task("move", self._game.position, self._form)
        return judgement

    def _safe_left(self) -> int:
        return int(np.count_nonzero(self._game.position.covered)) - self._game.spec.mines
