"""Every player's win rate from an opening at a random cell, and what each method decides."""

from collections.abc import Iterator

import sapper
from benchmarks._report import Line, rate, table, targets
from sapper._core.deduce.knowledge import METHODS
from sapper.players import PLAYERS

GAMES = 20_000
EXPERT = "30x16/99"
# What Qixiang Zhang published for the matrix method.
ZHANG = {"5x5/1": 1.0, "8x8/10": 0.869, "16x16/40": 0.825, EXPERT: 0.335}
ZHANG_GAMES = 2_000

Reports = dict[str, dict[str, sapper.Report]]


def play(reports: Reports) -> Iterator[list[str]]:
    """Fills in the reports, and yields each player's row as soon as it is ready."""
    yield [f"Zhang, {ZHANG_GAMES:,} games", *(f"{share:.1%}" for share in ZHANG.values())]
    for player in PLAYERS:
        reports[player] = {
            spec: sapper.bench(spec, player, "opening", "random", GAMES, seed=1) for spec in ZHANG
        }
        yield [f"`{player}`", *map(rate, reports[player].values())]


def against_zhang(reports: Reports) -> Iterator[Line]:
    for spec, published in ZHANG.items():
        error = 1.96 * (published * (1 - published) * (1 / GAMES + 1 / ZHANG_GAMES)) ** 0.5
        for player, least in (("matrix", published - error), ("safest", published)):
            report = reports[player][spec]
            yield Line(
                f"`{player}`, {spec}", f"{least:.1%}", rate(report), report.win_rate >= least
            )


def shares(report: sapper.Report, methods: list[str]) -> list[str]:
    counts = [report.decided.get(method, 0) for method in methods]
    return [f"{count / sum(counts):.2%}" if count else "" for count in counts]


def main() -> None:
    reports: Reports = {}
    print(f"{GAMES:,} games each, with 95% intervals.\n")
    table(["Player", *ZHANG], play(reports))
    print(
        "`matrix` must reach Zhang's rate less the sampling error, and `safest` the rate itself.\n"
    )
    targets(list(against_zhang(reports)))
    print("The share of expert cells that each method decides, of those that no zero opened.\n")
    methods = [method for method in METHODS if method not in ("start", "spread")]
    rows = [[f"`{player}`", *shares(reports[player][EXPERT], methods)] for player in PLAYERS]
    table(["Player", *methods], rows)
