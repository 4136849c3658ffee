"""Sums up many games, from their reviews or from the records that were kept of those."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, get_args

from sapper._base import brief
from sapper.coach._habits import Wasted
from sapper.coach._practice import Cost, PatternAccount, costliest, pattern_accounts, wasted_clicks
from sapper.coach._records import GameRecord
from sapper.coach._reviews import Review, by_verdict
from sapper.errors import InvalidSpec
from sapper.solver import Verdict

_MOST_PERIODS = 16
# How much of a date in ISO 8601 names its day, its month and its year.
_DAY, _MONTH, _YEAR = 10, 7, 4


@dataclass(frozen=True)
class Period:
    """The games of one size and mode in a day, a month or a year: `name` is such as "2024-05"."""

    name: str
    spec: str
    mode: str
    games: int
    won: int
    bbbv_per_second: float | None
    efficiency: float | None
    patterns: dict[str, PatternAccount]


@dataclass(frozen=True)
class Summary:
    """Many games. `no_guess_boards` could be won by logic alone from the player's start.

    `verdicts` counts all their moves by verdict, and `lost_by` the moves that lost. The next three
    figures are of the games won: the best time, and two means. They are None if there is none.
    A win at the first click has no time. The rest says what to practise: see docs/coaching.md.
    """

    games: int
    won: int
    lost: int
    no_guess_boards: int
    verdicts: dict[Verdict, int]
    lost_by: dict[Verdict, int]
    best_time: float | None
    bbbv_per_second: float | None
    efficiency: float | None
    patterns: dict[str, PatternAccount] = field(default_factory=dict)
    wasted: dict[str, Wasted] = field(default_factory=dict)
    first_second_guesses: int = 0
    lost_in_first_second: int = 0
    trend: tuple[Period, ...] = ()
    costs: tuple[Cost, ...] = ()

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"patterns": {}, "wasted": {}} | state)  # 0.2.0 stored neither.


def summarize(reviews: Iterable[Review | GameRecord | Mapping[str, Any]]) -> Summary:
    """Sums up reviews, or their records, or those as parsed JSON.

    Times are comparable only among games of one size and mode.
    """
    games = list(map(_record_of, reviews if isinstance(reviews, Iterable) else [reviews]))
    won = [game for game in games if game.result == "won"]
    patterns, wasted = pattern_accounts(games), wasted_clicks(games)
    return Summary(
        games=len(games),
        won=len(won),
        lost=sum(game.result == "lost" for game in games),
        no_guess_boards=sum(game.needs_guess is False for game in games),
        verdicts={v: sum(game.verdicts.get(v, 0) for game in games) for v in get_args(Verdict)},
        lost_by=by_verdict(game.lost_by for game in games),
        best_time=min((game.time for game in won if game.time), default=None),
        bbbv_per_second=_mean(game.bbbv_per_second for game in won),
        efficiency=_mean(game.efficiency for game in won),
        patterns=patterns,
        wasted=wasted,
        first_second_guesses=sum(game.habits.first_second_guesses for game in games),
        lost_in_first_second=sum(game.habits.lost_in_first_second for game in games),
        trend=_trend(games),
        costs=costliest(games, patterns, wasted),
    )


def _record_of(game: object) -> GameRecord:
    if isinstance(game, Review):
        return game.record
    if isinstance(game, Mapping):
        return GameRecord.from_json(game)
    if not isinstance(game, GameRecord):
        raise InvalidSpec(f"expected a list of reviews of replays, but found {brief(game)}")
    return game


def _trend(games: Sequence[GameRecord]) -> tuple[Period, ...]:
    """By the shortest kind of period of which there are few enough. Undated games are left out."""
    dated = [(game.date, game) for game in games if game.date]
    few = (n for n in (_DAY, _MONTH) if len({date[:n] for date, _ in dated}) <= _MOST_PERIODS)
    length = next(few, _YEAR)
    periods = defaultdict(list)
    for date, game in dated:
        periods[game.spec, game.mode, date[:length]].append(game)
    return tuple(_period(*key, periods[key]) for key in sorted(periods))


def _period(spec: str, mode: str, name: str, games: list[GameRecord]) -> Period:
    won = [game for game in games if game.result == "won"]
    speed = _mean(game.bbbv_per_second for game in won)
    efficiency = _mean(game.efficiency for game in won)
    patterns = pattern_accounts(games)
    return Period(name, spec, mode, len(games), len(won), speed, efficiency, patterns)


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(known) / len(known) if known else None
