"""How well `win_chance` foretells real games.

`strong` plays classic expert games to their real end, and each position in which it guesses is
rated with a small effort. A game counts once in a row, by its first position with such a rating.
The times are CPU time.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from statistics import mean, median

import sapper
from benchmarks._measure import cpu_timed
from benchmarks._positions import stuck
from benchmarks._report import Line, duration, figures, table

FIRST_SEED = 3_000_000
GAMES = 1000
EFFORT = 0.05
BANDS = [(0, 0.35), (0.35, 0.45), (0.45, 0.6), (0.6, 0.8), (0.8, 1.01)]


def ratings(board: sapper.Board, solution: sapper.Solution, seed: int) -> Iterator[float]:
    game = sapper.Game.from_board(board)
    for move in solution.moves:
        if move.method == "guess":
            yield sapper.win_chance(game.position, effort=EFFORT, seed=seed).estimate
        game.open(move.cell)


def calibration(games: int) -> None:
    found = defaultdict(list)
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        board = sapper.generate("expert", seed=seed)
        solution = sapper.solve(board, "strong")
        rated = list(ratings(board, solution, seed))
        for low, high in BANDS:
            within = [rating for rating in rated if low <= rating < high]
            found[low, high] += [(rating, solution.won) for rating in within[:1]]
    rows = []
    for (low, high), pairs in found.items():
        rating, won = map(mean, zip(*pairs, strict=True))
        reach = 196 * (won * (1 - won) / len(pairs)) ** 0.5
        band = f"{low:.0%} to {min(high, 1):.0%}"
        rows.append([band, f"{len(pairs):,}", f"{rating:.1%}", f"{won:.1%} ± {reach:.1f}"])
    table(["Rated", f"Games, of {games:,}", "Mean rating", "Won"], rows)


def by_default(count: int) -> None:
    calls = [cpu_timed(sapper.win_chance, position) for position in islice(stuck("expert"), count)]
    seconds = [each for _, each in calls]
    reaches = [50 * (chance.interval[1] - chance.interval[0]) for chance, _ in calls]
    where = f"{count} expert positions where `safest` guesses"
    figures(
        [
            Line(f"`win_chance` by default, median of {where}", duration(median(seconds))),
            Line("The slowest", duration(max(seconds))),
            Line("The widest interval", f"± {max(reaches):.1f} points"),
            Line("Exact", str(sum(chance.exact for chance, _ in calls))),
        ]
    )


def main() -> None:
    calibration(GAMES)
    by_default(100)
