"""Counts the verdicts on players' guesses."""

from contextlib import AbstractContextManager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sapper._base import Mask, Numbers
from sapper._bridge import Indices
from sapper.arena.reports import RISK_UNIT, Outcome, Scores, Totals
from sapper.coach import PATTERNS, easiest_pattern
from sapper.position import Position
from sapper.solver import BatchJudge, Guesses, Move
from sapper.spec import Spec

# A move's method is its verdict, but for these.
_METHODS = {"forced-guess": "guess", "unknown": "estimate"}
TOO_HARD = "too hard to name"
_ONLY_GAME = np.zeros(1, np.int64)


class Audit:
    """Follows some games of one size. A guess is a move that logic does not prove safe."""

    def __init__(self, spec: Spec, games: int = 1) -> None:
        self._spec = spec
        self._judge = BatchJudge(spec, games)
        self._games = np.arange(games, dtype=np.int64)
        self._guesses = [self._judge.last_guesses(self._games[:0])]

    def holding_an_engine(self) -> AbstractContextManager[None]:
        return self._judge.holding_an_engine()

    def judge(self, clues: Numbers, games: Indices, places: Indices) -> int:
        """Notes a move that is about to be made in each of these games, and counts the guesses.

        `clues` has all games.
        """
        games = self._judge.judge(clues, games, places)
        if len(games):
            self._guesses.append(self._judge.last_guesses(games))
        return len(games)

    def judge_one(self, clues: Numbers, places: Indices) -> Move:
        """As `judge`, where there is one game."""
        cell = divmod(places.item(), self._spec.width)
        if not self.judge(clues, _ONLY_GAME, places):
            return Move(cell, "safe", 0.0)
        verdict = self._judge.verdict(0)
        return Move(cell, _METHODS.get(verdict, verdict), float(self._judge.risks[0]))

    def last_risk(self, game: int = 0) -> float | None:
        """Of the game's last guess, unless that was too hard to count."""
        risk = float(self._judge.risks[game])
        return risk if self._judge.exact[game] or risk == 1 else None

    def record(self, rows: NDArray[Any]) -> NDArray[np.int64]:
        """Fills in these games' rows of `Scores.games`, which have their outcomes.

        Returns each game's number of guesses, which a built-in player counts for itself.
        """
        last = self._judge.last_guesses(self._games)
        rows["avoidable_losses"] = (rows["outcome"] == Outcome.mine.value) & _were_needless(last)
        # They are counted all at once, since NumPy is slow on one at a time.
        guesses = Guesses(*map(np.concatenate, zip(*self._guesses, strict=True)))
        excess = np.rint((guesses.risks - guesses.least) / RISK_UNIT).astype(np.int64)
        # Such a risk must be taken sooner or later, so the safe cells were no better.
        excess *= guesses.exact & ~guesses.were("unavoidable-guess")
        counts = {
            "needless_guesses": _were_needless(guesses),
            "proven_mines": guesses.were("mine"),
            "weighed_guesses": guesses.exact,
            "excess_risk": excess,
        }
        for name, each in counts.items():
            rows[name] = 0
            np.add.at(rows[name], guesses.games, each)
        return np.bincount(guesses.games, minlength=len(rows))


def _were_needless(guesses: Guesses) -> Mask:
    """Those that should have been a safe move. That includes a proven mine."""
    needless: Mask = guesses.were("needless-guess") | (guesses.were("mine") & (guesses.least == 0))
    return needless


def note_missed(scores: Scores, position: Position) -> None:
    """Counts an avoidable loss under the easiest pattern that its last position had."""
    scores.missed[easiest_pattern(position) or TOO_HARD] += 1


def missed_in(totals: Totals) -> dict[str, int] | None:
    """None unless they account for every avoidable loss, as an older checkpoint does not."""
    counts = {name: totals.counts.get(f"missed {name}", 0) for name in [*PATTERNS, TOO_HARD]}
    is_whole = sum(counts.values()) == totals.counts.get("avoidable_losses", 0)
    return {name: count for name, count in counts.items() if count} if is_whole else None
