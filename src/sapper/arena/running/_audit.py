"""Judges players' guesses against the exact probabilities."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sapper._base import Cell, Numbers
from sapper._bridge import Indices, MoveRisks
from sapper.arena.reports import RISK_UNIT, Outcome
from sapper.position import Position
from sapper.solver import Move
from sapper.spec import Spec

_COUNTS = ("guesses", "needless_guesses", "proven_mines", "weighed_guesses", "excess_risk")
_ONLY_GAME = np.zeros(1, np.int64)


class Audit:
    """Follows some games of one size. A guess is a move that logic does not prove safe."""

    def __init__(self, spec: Spec, games: int = 1) -> None:
        self._spec = spec
        self._counts = {name: np.zeros(games, np.int64) for name in _COUNTS}
        self._risks = MoveRisks(spec, games)
        self._last_was_needless = np.zeros(games, np.bool_)

    def judge(self, clues: Numbers, games: Indices, places: Indices) -> int:
        """Notes a move that is about to be made in each of these games, and counts the guesses.

        `clues` has all games.
        """
        games = self._risks.guessing(clues, games, places)
        if len(games):
            risks, least = self._risks.taken[games], self._risks.least[games]
            needless, weighed = least == 0, self._risks.exact[games]
            excess = np.rint((risks - least) / RISK_UNIT).astype(np.int64) * weighed
            for name, new in zip(_COUNTS, [1, needless, risks == 1, weighed, excess], strict=True):
                self._counts[name][games] += new
            self._last_was_needless[games] = needless
        return len(games)

    def judge_one(self, position: Position, cell: Cell) -> Move:
        """As `judge`, where there is one game."""
        places = np.array([cell[0] * self._spec.width + cell[1]], np.int64)
        if not self.judge(position.clues[None], _ONLY_GAME, places):
            return Move(cell, "safe", 0.0)
        risk = float(self._risks.taken[0])
        if self.last_risk() is None:
            return Move(cell, "estimate", risk)
        kind = "needless-guess" if self._last_was_needless[0] else "guess"
        return Move(cell, "mine" if risk == 1 else kind, risk)

    def last_risk(self, game: int = 0) -> float | None:
        """Of the game's last guess, unless that was too hard to count."""
        risk = float(self._risks.taken[game])
        return risk if self._risks.exact[game] or risk == 1 else None

    @property
    def guesses(self) -> NDArray[np.int64]:
        return self._counts["guesses"]

    def record(self, rows: NDArray[Any]) -> None:
        """Fills in these games' rows of `Scores.games`, which have their outcomes."""
        rows["avoidable_losses"] = (rows["outcome"] == Outcome.mine) & self._last_was_needless
        for name in _COUNTS[1:]:
            rows[name] = self._counts[name]
