"""The win rates of the other players, and what each method decides.

The start is a random cell that shows 0, as in UC Irvine's course, and the seed is 1. The first row
is what Qixiang Zhang published for the method that `matrix` follows. `best` has longer runs under
this rule in [its own section](#the-win-rates-of-strong-and-best).
"""

from collections.abc import Iterator

import sapper
from benchmarks._report import rate, table
from sapper._core.deduce.knowledge import METHODS

GAMES = 20_000
EXPERT = "30x16/99"
# What Qixiang Zhang published for the matrix method.
ZHANG = {"5x5/1": 1.0, "8x8/10": 0.869, "16x16/40": 0.825, EXPERT: 0.335}
ZHANG_GAMES = 2_000


def play(player: str, spec: str) -> sapper.Report:
    return sapper.bench(spec, player, "opening", "random", GAMES, seed=1)


def win_rates(on_expert: dict[str, sapper.Report]) -> Iterator[list[str]]:
    yield ["Zhang (quoted)", f"{ZHANG_GAMES:,}", *(f"{share:.1%}" for share in ZHANG.values())]
    for player in sapper.PLAYERS:
        on_expert[player] = play(player, EXPERT)
        if player != "best":
            reports = [on_expert[player] if s == EXPERT else play(player, s) for s in ZHANG]
            yield [f"`{player}`", f"{GAMES:,}", *map(rate, reports)]


def shares(report: sapper.Report, methods: list[str]) -> list[str]:
    counts = [report.decided.get(method, 0) for method in methods]
    return [f"{count / sum(counts):.2%}" if count else "" for count in counts]


def main() -> None:
    on_expert: dict[str, sapper.Report] = {}
    table(["Player", "Games", *ZHANG], win_rates(on_expert))
    print(
        f"In {GAMES:,} such expert games, each [method](solver.md) decided this share of the "
        "cells.\nThose that a 0 opened are left out.\n"
    )
    methods = [method for method in METHODS if method not in ("start", "spread")]
    rows = [[f"`{player}`", *shares(report, methods)] for player, report in on_expert.items()]
    table(["Player", *methods], rows)
