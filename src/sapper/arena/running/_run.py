"""A run: some players on some series of boards, and how far they have got."""

import time
from collections.abc import Generator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import Any

from sapper._base import VERSION, number_of_jobs
from sapper._core import METHODS
from sapper.arena.reports._report import Comparison, Report
from sapper.arena.reports._scores import RISK_UNIT, Outcome, Tally
from sapper.arena.running._schedule import Crew, Entrant, Played
from sapper.arena.running._series import Dealt, Series
from sapper.errors import InvalidSpec


class Run:
    """`tallies[s][p]` is player p's totals on series s, always over its first so many games."""

    def __init__(self, series: Sequence[Series], entrants: Sequence[Entrant]) -> None:
        self.series = series
        self.entrants = entrants
        self.tallies = [[Tally()] * len(entrants) for _ in series]

    @property
    def games(self) -> int:
        """How many boards there are to play."""
        return sum(len(series.games) for series in self.series)

    @property
    def played(self) -> int:
        return sum(tallies[0].games for tallies in self.tallies)

    def settings(self) -> dict[str, Any]:
        """All that decides the totals."""
        rules = [{**series.settings(), "games": len(series.games)} for series in self.series]
        names = dict.fromkeys(name for rule in rules for name in rule)
        return {
            "version": VERSION,
            "seed": self.series[0].seed,
            **{name: [rule.get(name) for rule in rules] for name in names},
            "player": [entrant.identity for entrant in self.entrants],
            "why": [entrant.audited for entrant in self.entrants],
        }

    def play(
        self, jobs: int | None, executor: Executor | None, keep_losses: bool
    ) -> Generator[tuple[Series, Played], None, None]:
        """Plays on, and yields each hand once it has been added to the totals."""
        if jobs is not None:
            jobs = number_of_jobs(jobs)
        if executor is not None and not isinstance(executor, Executor):
            raise InvalidSpec(
                f"expected a concurrent.futures executor, not {type(executor).__name__}: "
                "from a Dask client, take client.get_executor()"
            )
        cells = max(series.most_cells for series in self.series)
        with Crew.hired(jobs, executor, cells) as crew:
            for index, series in enumerate(self.series):
                clock = time.perf_counter()
                first = self.tallies[index][0].games
                with closing(crew.play(series, first, self.entrants, keep_losses)) as hands:
                    for played in hands:
                        before, clock = clock, time.perf_counter()
                        self.tallies[index] = _added(self.tallies[index], played, clock - before)
                        yield series, played

    def reports_by_series(self) -> list[list[Report]]:
        """Each player's report, for each series that has been begun."""
        return [
            [_report(series, *pair) for pair in zip(self.entrants, tallies, strict=True)]
            for series, tallies in zip(self.series, self.tallies, strict=True)
            if tallies[0].games
        ]

    def reports(self) -> list[Report]:
        return [report for row in self.reports_by_series() for report in row]

    def comparisons(self) -> list[Comparison]:
        """Each later player against the first, on each series."""
        return [
            Comparison(
                _report(series, self.entrants[0], tallies[0]),
                _report(series, entrant, tally),
                tally.counts.get("only_baseline", 0),
                tally.counts.get("only_challenger", 0),
            )
            for series, tallies in zip(self.series, self.tallies, strict=True)
            for entrant, tally in zip(self.entrants[1:], tallies[1:], strict=True)
            if tally.games
        ]


def _added(tallies: list[Tally], played: Played, elapsed: float) -> list[Tally]:
    """The time on the clock is shared among the players by the work that each did."""
    return [
        tally.after(scores, played.scores[0], elapsed * seconds / sum(played.seconds))
        for tally, scores, seconds in zip(tallies, played.scores, played.seconds, strict=True)
    ]


def _report(series: Series, entrant: Entrant, tally: Tally) -> Report:
    def count(name: str) -> int:
        return tally.counts.get(name, 0)

    dealt = series if isinstance(series, Dealt) else None
    excess_risk = count("excess_risk") * RISK_UNIT / max(1, count("weighed_guesses"))
    return Report(
        player=entrant.name,
        boards=series.name,
        spec=series.spec,
        generator=dealt.recipe.generator if dealt else None,
        method=dealt.recipe.method if dealt else None,
        difficulty=dealt.recipe.difficulty if dealt else None,
        start=(dealt.start or "random") if dealt else None,
        seed=series.seed,
        version=VERSION,
        games=tally.games,
        outcomes={outcome.name: count(outcome.name) for outcome in Outcome},
        problems=tally.problems,
        score=count("points"),
        guesses=count("guesses"),
        decided={method: tally.decided[method] for method in METHODS if method in tally.decided},
        avoidable_losses=count("avoidable_losses") if entrant.audited else None,
        needless_guesses=count("needless_guesses") if entrant.audited else None,
        excess_risk=excess_risk if entrant.audited else None,
        fingerprint=f"{tally.fingerprint:08x}",
        seconds=tally.seconds,
    )
