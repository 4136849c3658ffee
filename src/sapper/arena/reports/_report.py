"""What a run found, with its 95% intervals."""

import math
from dataclasses import dataclass, field
from typing import Literal

from sapper._base import Z_95, Cell, Verdict, percent, wilson_interval
from sapper.boards import Range
from sapper.spec import Spec

Start = Cell | Literal["random"]


@dataclass(frozen=True)
class Report:
    """How one player did on one series of boards. docs/arena.md describes each field.

    Reports are equal if they differ only in the time taken, or in `cleared_by_logic`, which
    follows from the boards but is not always counted.
    """

    player: str
    boards: str
    spec: Spec | None
    generator: str | None
    method: str | None
    difficulty: str | None
    start: Start | None
    seed: int
    version: str
    games: int
    outcomes: dict[str, int]
    problems: dict[str, str]
    score: int
    guesses: int
    decided: dict[str, int]
    avoidable_losses: int | None
    needless_guesses: int | None
    excess_risk: float | None
    fingerprint: str
    seconds: float = field(compare=False)
    proven_mines: int | None = None
    rating: Range | None = None
    bbbv: Range | None = None
    # An older Sapper's checkpoint does not have it, yet leads to the same report.
    missed_patterns: dict[str, int] | None = field(default=None, compare=False)
    cleared_by_logic: int | None = field(default=None, compare=False)

    @property
    def wins(self) -> int:
        return self.outcomes["win"]

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The win rate's 95% interval."""
        return wilson_interval(self.wins, self.games)

    @property
    def logic_rate(self) -> float | None:
        """The share of the boards that logic alone clears, whoever played. None if not counted."""
        return None if self.cleared_by_logic is None else self.cleared_by_logic / self.games

    @property
    def logic_interval(self) -> tuple[float, float] | None:
        return (
            None
            if self.cleared_by_logic is None
            else wilson_interval(self.cleared_by_logic, self.games)
        )

    @property
    def games_per_second(self) -> float:
        return self.games / self.seconds

    def __repr__(self) -> str:
        rate, low, high = (percent(each, 2) for each in (self.win_rate, *self.interval))
        return (
            f"<Report {self.boards}: {self.player} won {self.wins:,} of {self.games:,}, "
            f"{rate} ({low} to {high})>"
        )


@dataclass(frozen=True)
class Comparison:
    """Two players on the same boards, and the number of games that each alone won.

    A sequential test has `bounds`, and a `verdict`: "passed", "failed" or "undecided".
    """

    baseline: Report
    challenger: Report
    only_baseline: int
    only_challenger: int
    bounds: tuple[float, float] | None = None
    verdict: Verdict | None = None

    @property
    def games(self) -> int:
        return self.baseline.games

    @property
    def difference(self) -> float:
        """The challenger's win rate minus the baseline's."""
        return (self.only_challenger - self.only_baseline) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The difference's paired 95% interval, by Agresti and Min's method.

        Half a game is added to each of the four ways that a pair of games can go.
        """
        games = self.games + 2
        lead = self.only_challenger - self.only_baseline
        split = self.only_challenger + self.only_baseline + 1
        reach = Z_95 * math.sqrt(split - lead**2 / games)
        return max(-1.0, (lead - reach) / games), min(1.0, (lead + reach) / games)

    def __repr__(self) -> str:
        low, high = self.interval
        return (
            f"<Comparison {self.baseline.boards}: {self.challenger.player} minus "
            f"{self.baseline.player} is {self.difference:+.2%} ({low:+.2%} to {high:+.2%}) "
            f"over {self.games:,} games>"
        )
