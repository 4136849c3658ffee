"""A run: some players on some series of boards, and how far they have got."""

import time
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from itertools import takewhile
from typing import Any

from sapper._base import VERSION, SequentialTest, Verdict
from sapper._core import METHODS
from sapper.arena.reports import RISK_UNIT, Comparison, Outcome, Report, Results, Totals
from sapper.arena.running._audit import missed_in
from sapper.arena.running._chunks import Entrant, Played, play_in_chunks
from sapper.arena.running._series import Dealt, Series


class Run:
    """`totals[s][p]` is player p's totals on series s, always over its first so many games.

    `version` is that of the Sapper whose totals they are.
    """

    def __init__(
        self,
        series: Sequence[Series],
        entrants: Sequence[Entrant],
        test: SequentialTest | None = None,
    ) -> None:
        self.version = VERSION
        self.test = test
        self.series = series
        self.entrants = entrants
        self.totals = [[Totals()] * len(entrants) for _ in series]

    @property
    def games(self) -> int:
        """How many boards there are to play."""
        return sum(len(series.games) for series in self.series)

    @property
    def played(self) -> int:
        return sum(row[0].games for row in self.totals)

    @property
    def planned(self) -> int:
        """As `games`, unless a sequential test has ended the run."""
        return self.played if self.verdict() in ("passed", "failed") else self.games

    def parts(self) -> list[str]:
        """The names in `VERSIONS` of all that decides how the games go."""
        of_players = [part for entrant in self.entrants for part in entrant.parts]
        return list(
            dict.fromkeys(of_players + [part for each in self.series for part in each.parts])
        )

    def close(self) -> None:
        for entrant in self.entrants:
            entrant.close()

    def settings(self) -> dict[str, Any]:
        """All that decides the totals."""
        rules = [{**series.settings(), "games": len(series.games)} for series in self.series]
        names = dict.fromkeys(name for rule in rules for name in rule)
        return {
            "seed": self.series[0].seed,
            **{name: [rule.get(name) for rule in rules] for name in names},
            "player": [entrant.identity for entrant in self.entrants],
            "why": [entrant.audited for entrant in self.entrants],
            **({"bounds": [self.test.low, self.test.high]} if self.test else {}),
        }

    def verdict(self) -> Verdict | None:
        """A test is looked at only after fixed numbers of games, so that its end repeats."""
        if self.test is None:
            return None
        totals = self.totals[0][1]
        if totals.games not in _looks(self.games):
            return "undecided"
        lost, won = _won_alone(totals)
        return self.test.verdict(totals.games, won - lost, won + lost)

    def stops(self) -> Iterator[int | None]:
        """The games to play a series to, one after another. None is its end."""
        if self.test is None:
            return iter([None])
        ahead = (games for games in _looks(self.games) if games > self.played)
        return takewhile(lambda _: self.verdict() == "undecided", ahead)

    def play_series(
        self,
        index: int,
        jobs: int | None,
        executor: Executor | None,
        keep_losses: bool,
        until: int | None,
    ) -> Generator[Played, None, None]:
        """Plays on, to game `until` if given. Yields each chunk once it is in the totals."""
        series = self.series[index]
        games = series.games[self.totals[index][0].games : until]
        chunks = play_in_chunks(series, games, self.entrants, keep_losses, jobs, executor)
        clock = time.perf_counter()
        with closing(chunks):
            for played in chunks:
                before, clock = clock, time.perf_counter()
                self.totals[index] = _added(self.totals[index], played, clock - before)
                yield played

    def results(self) -> Results:
        by_boards, comparisons = [], []
        bounds, verdict = (self.test.low, self.test.high) if self.test else None, self.verdict()
        for series, row in zip(self.series, self.totals, strict=True):
            if not row[0].games:
                continue
            pairs = zip(self.entrants, row, strict=True)
            reports = tuple(_report(series, *pair, self.version) for pair in pairs)
            by_boards.append(reports)
            for report, totals in zip(reports[1:], row[1:], strict=True):
                alone = _won_alone(totals)
                comparisons.append(Comparison(reports[0], report, *alone, bounds, verdict))
        return Results(tuple(by_boards), tuple(comparisons), self.planned)


def _won_alone(challenger: Totals) -> tuple[int, int]:
    return challenger.counts.get("only_baseline", 0), challenger.counts.get("only_challenger", 0)


def _looks(most: int) -> Iterator[int]:
    games = 0
    while games < most:
        games = min(most, games + max(200, games // 10))
        yield games


def _added(row: list[Totals], played: Played, elapsed: float) -> list[Totals]:
    """The time on the clock is shared among the players by the work that each did."""
    files = [] if isinstance(played.chunk, Dealt) else [name for name, _ in played.chunk.named]
    return [
        totals.after(
            scores, played.scores[0], played.cleared, elapsed * seconds / sum(played.seconds), files
        )
        for totals, scores, seconds in zip(row, played.scores, played.seconds, strict=True)
    ]


def _report(series: Series, entrant: Entrant, totals: Totals, version: str) -> Report:
    def count(name: str) -> int:
        return totals.counts.get(name, 0)

    def known(name: str) -> bool:
        return entrant.audited and name not in totals.unknown

    dealt = series if isinstance(series, Dealt) else None
    excess_risk = count("excess_risk") * RISK_UNIT / max(1, count("weighed_guesses"))
    return Report(
        player=entrant.name,
        boards=series.name,
        spec=series.spec,
        generator=dealt.recipe.generator if dealt else None,
        method=dealt.recipe.method if dealt else None,
        difficulty=dealt.recipe.difficulty if dealt else None,
        rating=dealt.recipe.rating if dealt else None,
        bbbv=dealt.recipe.bbbv if dealt else None,
        start=(dealt.start or "random") if dealt else None,
        seed=series.seed,
        version=version,
        games=totals.games,
        outcomes={outcome.name: count(outcome.name) for outcome in Outcome},
        problems=totals.problems,
        score=count("points"),
        guesses=count("guesses"),
        decided={method: totals.decided[method] for method in METHODS if method in totals.decided},
        avoidable_losses=count("avoidable_losses") if known("avoidable_losses") else None,
        needless_guesses=count("needless_guesses") if known("needless_guesses") else None,
        excess_risk=excess_risk if known("excess_risk") else None,
        cleared_by_logic=count("cleared") if count("tried_by_logic") == totals.games else None,
        fingerprint=f"{totals.fingerprint:08x}",
        seconds=totals.seconds,
        missed_patterns=missed_in(totals) if known("avoidable_losses") else None,
        proven_mines=count("proven_mines") if known("proven_mines") else None,
    )
