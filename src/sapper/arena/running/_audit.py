"""Judges players' guesses against the exact probabilities."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sapper._base import Cell, Numbers
from sapper._bridge import PLAYER_BUDGET, Indices, count_chances
from sapper.arena.reports import RISK_UNIT, Outcome
from sapper.position import Position
from sapper.solving import Move
from sapper.spec import Spec

_COUNTS = ("guesses", "needless_guesses", "proven_mines", "weighed_guesses", "excess_risk")


class Audit:
    """Follows some games of one size. A guess is a move that logic does not prove safe."""

    def __init__(self, spec: Spec, games: int = 1) -> None:
        self._spec = spec
        self._counts = {name: np.zeros(games, np.int64) for name in _COUNTS}
        self._last_was_needless = np.zeros(games, np.bool_)
        self._safe = np.zeros((games, spec.cells), np.bool_)
        self._last_was_exact = np.zeros(games, np.bool_)
        self._last_risk = np.zeros(games)

    def judge(self, clues: Numbers, games: Indices, places: Indices) -> None:
        """Notes a move that is about to be made in each of these games. `clues` has all games."""
        # What is proven stays proven, which spares most of the counting.
        unproven = ~self._safe[games, places]
        games, places = games[unproven], places[unproven]
        if not len(games):
            return
        totals = np.full(len(games), self._spec.mines, np.intc)
        grids, exact = count_chances(clues[games], totals, PLAYER_BUDGET)
        chances = grids.reshape(len(games), -1)
        self._safe[games] = chances == 0
        risks, least = chances[np.arange(len(games)), places], np.fmin.reduce(chances, axis=1)
        guess = risks > 0
        needless, weighed = guess & (least == 0), guess & exact
        excess = np.rint((risks - least) / RISK_UNIT).astype(np.int64) * weighed
        for name, new in zip(_COUNTS, [guess, needless, risks == 1, weighed, excess], strict=True):
            self._counts[name][games] += new
        self._last_was_needless[games] = needless
        self._last_was_exact[games] = exact | (risks == 1)
        self._last_risk[games] = risks

    def judge_one(self, position: Position, cell: Cell) -> Move:
        """As `judge`, where there is one game."""
        place = cell[0] * self._spec.width + cell[1]
        if not self._safe[0, place]:
            self.judge(position.clues[None], np.zeros(1, np.int64), np.full(1, place, np.int64))
        if self._safe[0, place]:
            return Move(cell, "safe", 0.0)
        risk = float(self._last_risk[0])
        if not self._last_was_exact[0]:
            return Move(cell, "estimate", risk)
        kind = "needless-guess" if self._last_was_needless[0] else "guess"
        return Move(cell, "mine" if risk == 1 else kind, risk)

    def last_risk(self, game: int = 0) -> float | None:
        """Of the game's last guess, unless that was too hard to count."""
        return float(self._last_risk[game]) if self._last_was_exact[game] else None

    @property
    def guesses(self) -> NDArray[np.int64]:
        return self._counts["guesses"]

    def record(self, rows: NDArray[Any]) -> None:
        """Fills in these games' rows of `Scores.games`, which have their outcomes."""
        rows["avoidable_losses"] = (rows["outcome"] == Outcome.mine) & self._last_was_needless
        for name in _COUNTS[1:]:
            rows[name] = self._counts[name]
