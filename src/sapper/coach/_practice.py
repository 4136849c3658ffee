"""What to practise: many games' habits added up, and the things that cost most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Literal

from sapper.coach._habits import WASTES, Wasted
from sapper.coach._lessons import PATTERNS
from sapper.coach._records import GameRecord

# Nothing is claimed from fewer cases than these.
_FEWEST_WAITS = 5
_FEWEST_LOSSES = 3
_FEWEST_SLOW_MOVES = 10
_FEWEST_CLICKS = 20
# A pattern is slow if it takes so many times the player's pace.
_SLOW = 1.25
_COSTS_NAMED = 3


@dataclass(frozen=True)
class PatternAccount:
    """How often a pattern was the easiest move `at_hand`, was `missed`, and so `lost` the game.

    `hesitation` is the usual wait before it, as a multiple of the player's pace in the same game,
    and `seconds` is what those waits took beyond that pace. With too few of them, both are None.
    """

    at_hand: int
    missed: int
    lost: int
    hesitation: float | None
    seconds: float | None


@dataclass(frozen=True)
class Cost:
    """`name` is that of a pattern or of a kind of wasted click. `text` says it all in a sentence.

    `games` were lost to it. `seconds` has the time that it took, and the time of those games.
    """

    kind: Literal["pattern", "wasted", "wrong-flag"]
    name: str
    games: int
    seconds: float
    text: str


def pattern_accounts(games: Sequence[GameRecord]) -> dict[str, PatternAccount]:
    return {name: _account(name, games) for name in PATTERNS}


def _account(name: str, games: Sequence[GameRecord]) -> PatternAccount:
    met = [(g.habits.patterns[name], g.habits.pace) for g in games if name in g.habits.patterns]
    timed = [(each, pace) for each, pace in met if pace]
    ratios = [each.wait / pace for each, pace in timed for _ in range(each.timed)]
    beyond = sum(each.timed * (each.wait - pace) for each, pace in timed)
    is_enough = len(ratios) >= _FEWEST_WAITS
    return PatternAccount(
        sum(each.at_hand for each, _ in met),
        sum(each.missed for each, _ in met),
        sum(each.lost for each, _ in met),
        median(ratios) if is_enough else None,
        max(beyond, 0.0) if is_enough else None,
    )


def wasted_clicks(games: Sequence[GameRecord]) -> dict[str, Wasted]:
    totals = {}
    for kind in WASTES:
        found = [game.habits.wasted[kind] for game in games if kind in game.habits.wasted]
        totals[kind] = Wasted(sum(w.clicks for w in found), sum(w.seconds for w in found))
    return totals


def costliest(
    games: Sequence[GameRecord], patterns: dict[str, PatternAccount], wasted: dict[str, Wasted]
) -> tuple[Cost, ...]:
    costs = [*_of_patterns(games, patterns), *_of_clicks(wasted)]
    lost = [game for game in games if game.habits.lost_to_wrong_flag]
    if len(lost) >= _FEWEST_LOSSES:
        text = f"Chords beside a wrong flag {_lost(lost)}."
        costs.append(Cost("wrong-flag", "wrong flag", len(lost), _time_of(lost), text))
    costs.sort(key=lambda cost: (cost.seconds, cost.games), reverse=True)
    return tuple(costs[:_COSTS_NAMED])


def _of_patterns(
    games: Sequence[GameRecord], patterns: dict[str, PatternAccount]
) -> Iterator[Cost]:
    for name, account in patterns.items():
        met = [(game, game.habits.patterns[name]) for game in games if name in game.habits.patterns]
        lost = [game for game, each in met if each.lost] if account.lost >= _FEWEST_LOSSES else []
        said = [f"missing it {_lost(lost)}"] if lost else []
        seconds = _time_of(lost)
        is_enough = sum(each.timed for _, each in met) >= _FEWEST_SLOW_MOVES
        if is_enough and account.seconds and (account.hesitation or 0) >= _SLOW:
            seconds += account.seconds
            wait = f"{account.hesitation:.1f} times your usual wait"
            said.append(f"finding it took {wait}, {account.seconds:,.1f} s more in all")
        if said:
            yield Cost(
                "pattern", name, len(lost), seconds, f"The {name} pattern: {'; '.join(said)}."
            )


def _of_clicks(wasted: dict[str, Wasted]) -> Iterator[Cost]:
    for kind, total in wasted.items():
        if total.clicks >= _FEWEST_CLICKS and total.seconds:
            text = f"{total.clicks:,} {WASTES[kind]} took {total.seconds:,.1f} s."
            yield Cost("wasted", kind, 0, total.seconds, text)


def _time_of(games: Sequence[GameRecord]) -> float:
    return sum(game.time or 0.0 for game in games)


def _lost(games: Sequence[GameRecord]) -> str:
    time = _time_of(games)
    return f"lost {len(games):,} games" + (f", and their {time:,.1f} s" if time else "")
