"""Other topologies, beside squares.

Each named topology is played at its expert level, where `safest` wins about as often as on squares.
Times are CPU time, and a ratio is to plain squares. Games are classic, on seed 3, and a guess is
too hard if its position could not be counted within a player's budget. `analyze` is timed on the
positions where `safest` guesses. A large board has a mine on every sixth cell.
"""

import time
from collections.abc import Callable
from itertools import islice
from statistics import median
from typing import NamedTuple

import sapper
from benchmarks._positions import stuck
from benchmarks._report import duration, table
from sapper import Spec, Topology
from sapper._bridge import Recipe, play_games, preferred_start
from sapper.spec import LEVELS_ON

GAMES = 10_000
BOARDS = 2_000
POSITIONS = 300


class Times(NamedTuple):
    game: float
    analysis: float
    board: float


def seconds(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return time.process_time() - start


def a_board(spec: Spec, count: int) -> float:
    sapper.generate(spec, "no-guess", seed=count)  # The first call builds the engine.
    took = seconds(lambda: [sapper.generate(spec, "no-guess", seed=seed) for seed in range(count)])
    return took / count


def measured(spec: Spec) -> tuple[Times, int]:
    """The times, and the guesses that were too hard."""
    recipe, start = Recipe(spec, "classic"), preferred_start(spec, "classic")
    began = time.process_time()
    batch = play_games(recipe, "safest", start, 3, range(GAMES))
    game = (time.process_time() - began) / GAMES
    positions = list(islice(stuck(spec), POSITIONS))
    analysis = median(
        seconds(lambda p=p: [sapper.analyze(p) for _ in range(10)]) for p in positions
    )
    return Times(game, analysis / 10, a_board(spec, BOARDS)), batch.decided.get("estimate", 0)


def beside(ours: float, squares: float) -> str:
    return f"{duration(ours)}, {ours / squares:.1f}\N{MULTIPLICATION SIGN}"


def hexes(side: int) -> Spec:
    return Spec(side, side, side * side // 6, Topology("hex", side, side))


def main() -> None:
    experts = [
        Spec(width, height, mines, Topology(name, width, height, wrap))
        for (name, wrap), (*_, (width, height, mines)) in LEVELS_ON.items()
    ]
    results = [measured(spec) for spec in experts]
    squares = results[0][0]
    table(
        ["Board", "A `safest` game", "`analyze`, median", "A no-guess board", "Guesses too hard"],
        (
            [spec, *map(beside, times, squares), too_hard]
            for spec, (times, too_hard) in zip(experts, results, strict=True)
        ),
    )
    small = Spec(30, 16, 80, Topology("hex", 30, 16))
    rows = [[small, beside(a_board(small, BOARDS), squares.board)]]
    rows += [[spec, duration(a_board(spec, 3))] for spec in map(hexes, (250, 500, 1000, 2000))]
    table(["No-guess board", "Time"], rows)
