"""The time that `best` takes.

The times are CPU time, and the memory is the most that the slowest call holds. The positions from
play are those in which `safest` must guess. The others are made to be hard to count.
"""

from itertools import islice
from statistics import median

import numpy as np

import sapper
from benchmarks import _positions
from benchmarks._measure import cpu_timed, isolated, peak_bytes
from benchmarks._report import Line, duration, figures


def scattered(seed: int) -> sapper.Position:
    """An expert board with 10% to 30% of its cells opened at random: very wide frontiers."""
    random = np.random.default_rng(seed)
    mines = sapper.generate("expert", seed=seed).mines
    return _positions.opened(mines, random.random(mines.shape) < random.uniform(0.1, 0.3))


def spaced(columns: int, rows: int) -> sapper.Position:
    """Lines of 3s, among which no cell is safe, so that the look-ahead has to count them often."""
    clues = _positions.threes(30, 16)
    clues[2 * rows :] = clues[:, columns:] = -1
    return sapper.Position(clues, 99)


def moves(kind: str, positions: list[sapper.Position]) -> Line:
    times = [cpu_timed(sapper.best_move, position)[1] for position in positions]
    memory = isolated(peak_bytes, sapper.best_move, positions[int(np.argmax(times))])
    measured = f"median {duration(median(times))}, worst {duration(max(times))}"
    work = f"`best_move`, {len(positions):,} expert positions {kind}"
    return Line(work, f"{measured} and {memory / 1e6:.0f} MB")


def games(spec: str, count: int) -> Line:
    report, seconds = cpu_timed(sapper.bench, spec, "best", games=count, seed=1, jobs=1)
    measured = f"{duration(seconds / count)} a game; {report.wins} won"
    return Line(f"{report.games:,} games of {spec}", measured)


def main() -> None:
    lattices = [spaced(side, rows) for side in (10, 16, 22, 30) for rows in range(2, 7)]
    figures(
        [
            moves("from play", list(islice(_positions.stuck("expert"), 2000))),
            moves("opened at random", [scattered(seed) for seed in range(100)]),
            moves("with a lattice of clues", lattices),
            games("30x16/170", 1000),
            games("100x100/2000", 100),
        ]
    )
