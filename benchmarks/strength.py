"""The win rates of `strong` and `best`.

Whole games on seed 4031, which was used for neither training nor tuning. The run takes about 40
minutes of CPU. For one row: `sapper bench expert --player best --games 1000000 --seed 4031`.

The peer is David Hill's Java solver, and all its figures are quoted. Two are his published rates.
The others come from shorter runs of it on a machine of this class, where it played 111 classic
expert games a CPU-second.
"""

import time
from collections.abc import Iterator

import sapper
from benchmarks._report import rate, table

SEED = 4031  # Used for nothing else: neither training nor tuning.
# Player, board, generator, start, games, and the win rate of Hill's solver.
RUNS = [
    ("strong", "30x16/99", "classic", None, 2_000_000, "41.13% ± 0.03, published"),
    ("best", "30x16/99", "classic", None, 2_000_000, "41.13% ± 0.03, published"),
    ("best", "30x16/99", "opening", (3, 3), 100_000, "54.3%, published"),
    ("best", "8x8/10", "classic", None, 300_000, "81.76% ± 0.48"),
    ("best", "9x9/10", "classic", None, 300_000, "91.89% ± 0.20"),
    ("best", "16x16/40", "classic", None, 300_000, "78.63% ± 0.58"),
    ("best", "5x5/1", "opening", "random", 100_000, ""),
    ("best", "8x8/10", "opening", "random", 100_000, "90.2% ± 0.5"),
    ("best", "16x16/40", "opening", "random", 100_000, "87.8% ± 0.5"),
    ("best", "30x16/99", "opening", "random", 50_000, "52.6% ± 0.8"),
]


def rows(runs: list[tuple]) -> Iterator[list[str]]:
    for player, spec, generator, start, games, hill in runs:
        begun = time.process_time()
        report = sapper.bench(spec, player, generator, start, games, seed=SEED)
        speed = games / (time.process_time() - begun)
        rule = f"{generator}, {report.start}"
        yield [f"`{player}`", spec, rule, f"{games:,}", rate(report), f"{speed:,.0f}", hill]


def main() -> None:
    header = ["Player", "Board", "Generator, start", "Games", "Won", "Games a CPU-second"]
    table([*header, "Hill's solver won (quoted)"], rows(RUNS))
