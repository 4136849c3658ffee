"""The win rates of `strong` and `best` in plain play, beside David Hill's solver.

This takes over an hour of CPU.
"""

import time
from collections.abc import Iterator

import sapper
from benchmarks._report import rate, table

SEED = 2026  # Used for nothing else: neither training nor tuning.
# Player, board, generator, start, games, target, and the published or measured rate to beat.
RUNS = [
    ("strong", "30x16/99", "classic", None, 1_000_000, "40.9%", "41.13%"),
    ("best", "30x16/99", "classic", None, 1_000_000, "above 41.16%", "41.13%"),
    ("best", "30x16/99", "opening", (3, 3), 300_000, "54.5%", "54.3%"),
    ("best", "8x8/10", "classic", None, 300_000, "81.8%", "81.76% ± 0.48"),
    ("best", "9x9/10", "classic", None, 300_000, "91.7%", "91.89% ± 0.20"),
    ("best", "9x9/10", "classic", None, 3_000_000, "", "91.89% ± 0.20"),
    ("best", "16x16/40", "classic", None, 300_000, "78.3%", "78.63% ± 0.58"),
    ("best", "5x5/1", "opening", "random", 100_000, "100%", ""),
    ("best", "8x8/10", "opening", "random", 100_000, "89.7%", "90.2% ± 0.5"),
    ("best", "16x16/40", "opening", "random", 100_000, "87.3%", "87.8% ± 0.5"),
    ("best", "30x16/99", "opening", "random", 100_000, "51.8%", "52.6% ± 0.8"),
]


def rows(runs: list[tuple]) -> Iterator[list[str]]:
    for player, spec, generator, start, games, target, hill in runs:
        begun = time.process_time()
        report = sapper.bench(spec, player, generator, start, games, seed=SEED)
        speed = games / (time.process_time() - begun)
        rule = f"{generator}, {report.start}"
        yield [f"`{player}`", spec, rule, f"{games:,}", rate(report), target, hill, f"{speed:,.0f}"]


def main() -> None:
    header = ["Player", "Board", "Rule", "Games", "Won", "Target", "Hill", "Games a CPU-second"]
    table(header, rows(RUNS))
