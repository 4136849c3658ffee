"""Counts the verdicts on players' guesses."""

from contextlib import AbstractContextManager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sapper._base import Cell, Mask, Numbers
from sapper._bridge import Indices
from sapper.arena.reports import RISK_UNIT, Outcome, Scores, Totals
from sapper.coach import PATTERNS, easiest_pattern
from sapper.position import Position
from sapper.solver import BatchJudge, Move
from sapper.spec import Spec

_COUNTS = ("guesses", "needless_guesses", "proven_mines", "weighed_guesses", "excess_risk")
# A move's method is its verdict, but for these.
_METHODS = {"forced-guess": "guess", "unknown": "estimate"}
TOO_HARD = "too hard to name"
_ONLY_GAME = np.zeros(1, np.int64)


class Audit:
    """Follows some games of one size. A guess is a move that logic does not prove safe."""

    def __init__(self, spec: Spec, games: int = 1) -> None:
        self._spec = spec
        self._counts = {name: np.zeros(games, np.int64) for name in _COUNTS}
        self._judge = BatchJudge(spec, games)

    def holding_an_engine(self) -> AbstractContextManager[None]:
        return self._judge.holding_an_engine()

    def judge(self, clues: Numbers, games: Indices, places: Indices) -> int:
        """Notes a move that is about to be made in each of these games, and counts the guesses.

        `clues` has all games.
        """
        judge = self._judge
        games = judge.judge(clues, games, places)
        if len(games):
            weighed, mine = judge.exact[games], judge.was("mine")[games]
            excess = np.rint((judge.risks[games] - judge.least[games]) / RISK_UNIT).astype(np.int64)
            # Such a risk must be taken sooner or later, so the safe cells were no better.
            excess *= weighed & ~judge.was("unavoidable-guess")[games]
            news: list[Any] = [1, self._was_needless()[games], mine, weighed, excess]
            for name, new in zip(_COUNTS, news, strict=True):
                self._counts[name][games] += new
        return len(games)

    def _was_needless(self) -> Mask:
        """The games whose last guess should have been a safe move. That includes a proven mine."""
        judge = self._judge
        needless: Mask = judge.was("needless-guess") | (judge.was("mine") & (judge.least == 0))
        return needless

    def judge_one(self, position: Position, cell: Cell) -> Move:
        """As `judge`, where there is one game."""
        places = np.array([cell[0] * self._spec.width + cell[1]], np.int64)
        if not self.judge(position.clues[None], _ONLY_GAME, places):
            return Move(cell, "safe", 0.0)
        verdict = self._judge.verdict(0)
        return Move(cell, _METHODS.get(verdict, verdict), float(self._judge.risks[0]))

    def last_risk(self, game: int = 0) -> float | None:
        """Of the game's last guess, unless that was too hard to count."""
        risk = float(self._judge.risks[game])
        return risk if self._judge.exact[game] or risk == 1 else None

    @property
    def guesses(self) -> NDArray[np.int64]:
        return self._counts["guesses"]

    def record(self, rows: NDArray[Any]) -> None:
        """Fills in these games' rows of `Scores.games`, which have their outcomes."""
        rows["avoidable_losses"] = (rows["outcome"] == Outcome.mine) & self._was_needless()
        for name in _COUNTS[1:]:
            rows[name] = self._counts[name]


def note_missed(scores: Scores, position: Position) -> None:
    """Counts an avoidable loss under the easiest pattern that its last position had."""
    scores.missed[easiest_pattern(position) or TOO_HARD] += 1


def missed_in(totals: Totals) -> dict[str, int] | None:
    """None unless they account for every avoidable loss, as an older checkpoint does not."""
    counts = {name: totals.counts.get(f"missed {name}", 0) for name in [*PATTERNS, TOO_HARD]}
    is_whole = sum(counts.values()) == totals.counts.get("avoidable_losses", 0)
    return {name: count for name, count in counts.items() if count} if is_whole else None
