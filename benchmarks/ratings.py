"""Dealing by rating.

A share is of uniform no-guess boards with a central start. A time is the mean for one board, each
from a seed of its own and a random start. The fair games are played by opening every safe cell, and
otherwise the guess of `safest`; only the moves are timed.
"""

from collections import Counter
from statistics import mean

import sapper
from benchmarks._measure import timed
from benchmarks._report import Line, duration, figures, table

LEVELS = ["beginner", "intermediate", "expert"]
RATINGS = range(1, 11)


def shares(count: int) -> None:
    rows = []
    for level in LEVELS:
        boards = sapper.generate_many(level, count, seed=5, method="rejection", jobs=1)
        seen = Counter(sapper.grade(board).rating for board in boards)
        rows.append([level.capitalize(), *(f"{seen[rating] / count:.2%}" for rating in RATINGS)])
    table([f"Share of {count:,} boards", *map(str, RATINGS)], rows)


def dealing_time(level: str, count: int, **wish: object) -> str:
    seeds = range(10_000, 10_000 + count)
    runs = (timed(sapper.generate, level, start="random", seed=seed, **wish) for seed in seeds)
    return duration(mean(seconds for _, seconds in runs))


def times(count: int) -> None:
    rows = (
        [level.capitalize(), *(dealing_time(level, count, rating=rating) for rating in RATINGS)]
        for level in LEVELS[1:]
    )
    table([f"Mean of {count:,} boards", *map(str, RATINGS)], rows)


def fair_games(rule: str, count: int) -> Line:
    seconds, won = [], 0
    for seed in range(count):
        game = sapper.Game("expert", seed=seed, guessing=rule)
        game.open((0, 0))
        while game.status == "playing":
            safe = sapper.analyze(game.position).safe
            for cell in safe or [sapper.best_move(game.position, "safest").cell]:
                seconds.append(timed(game.open, cell)[1])
        won += game.status == "won"
    speed = f"a move takes {duration(mean(seconds))}, and at most {duration(max(seconds))}"
    return Line(f"{count:,} {rule} expert games", f"{won:,} won; {speed}")


def main() -> None:
    shares(20_000)
    times(200)
    fast = dealing_time("expert", 200, generator="no-guess", bbbv=(100, 110))
    figures(
        [
            Line("No-guess expert with a 3BV of 100 to 110, 200 boards", fast),
            *(fair_games(rule, 1000) for rule in ("fair", "strict")),
        ]
    )
