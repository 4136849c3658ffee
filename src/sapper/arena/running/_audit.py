"""Judges a player's guesses against the exact probabilities."""

from typing import Any

import numpy as np

from sapper._base import Cell
from sapper._bridge import PLAYER_BUDGET
from sapper.analysis import analyze
from sapper.arena.reports import RISK_UNIT
from sapper.errors import BudgetExceeded
from sapper.position import Position


class Audit:
    """Follows one game. A guess is a move that logic does not prove safe."""

    def __init__(self) -> None:
        self.guesses = 0
        self._needless = 0
        self._weighed = 0
        self._excess = 0
        self._last_was_needless = False
        self._safe: set[Cell] = set()

    def judge(self, position: Position, cell: Cell) -> None:
        """Notes a move that is about to be made."""
        if cell in self._safe:  # What is proven stays proven, which spares most of the counting.
            return
        try:
            analysis = analyze(position, budget=PLAYER_BUDGET)
            safe, chances = analysis.safe, analysis.mine_probability
        except BudgetExceeded as error:
            safe, chances = error.safe, None
        self._safe = set(safe)
        if cell in self._safe:
            return
        self.guesses += 1
        self._last_was_needless = bool(safe)
        self._needless += bool(safe)
        if chances is not None:
            self._weighed += 1
            self._excess += round((chances[cell] - np.nanmin(chances)) / RISK_UNIT)

    def record(self, game: Any, hit_mine: bool) -> None:
        """Fills in a row of `Scores.games`."""
        game["avoidable_losses"] = hit_mine and self._last_was_needless
        game["needless_guesses"] = self._needless
        game["weighed_guesses"] = self._weighed
        game["excess_risk"] = self._excess
