"""Wald's sequential test, for whether one player gains on another over paired games."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal

from sapper._base.wording import brief
from sapper.errors import InvalidSpec

Verdict = Literal["passed", "failed", "undecided"]

_ERROR_RATE = 0.05
# The evidence, for or against, at which the test stops.
DECISIVE_EVIDENCE = math.log((1 - _ERROR_RATE) / _ERROR_RATE)


@dataclass(frozen=True)
class SequentialTest:
    """A gain of `low` passes one time in twenty, and a gain of `high` fails one time in twenty.

    Gains are shares of the games. `total` and `squares` are sums over each game's difference.
    """

    low: float
    high: float

    @classmethod
    def checked(cls, bounds: Any) -> "SequentialTest":
        is_pair = isinstance(bounds, list | tuple) and len(bounds) == 2
        if not (is_pair and all(isinstance(bound, Real) for bound in bounds)):
            raise InvalidSpec(f"the bounds must be a pair of numbers, not {brief(bounds)}")
        if not -1 <= bounds[0] < bounds[1] <= 1:
            raise InvalidSpec("the bounds must lie between -100% and 100%, with the lower first")
        return cls(float(bounds[0]), float(bounds[1]))

    def evidence(self, games: int, total: float, squares: float) -> float:
        """The logarithm of how much likelier the results are with a gain of `high` than `low`."""
        if not games:
            return 0.0
        # One game's worth of doubt keeps a run of equal results from being taken for certainty.
        variance = (squares + 1 - total**2 / games) / games
        return (self.high - self.low) * (total - games * (self.low + self.high) / 2) / variance

    def verdict(self, games: int, total: float, squares: float) -> Verdict:
        evidence = self.evidence(games, total, squares)
        if abs(evidence) < DECISIVE_EVIDENCE:
            return "undecided"
        return "passed" if evidence > 0 else "failed"
