"""Markdown tables of results."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import sapper


class Line(NamedTuple):
    """One measurement, and the peer's where there is one."""

    work: str
    measured: str
    peer: str = ""


def duration(seconds: float) -> str:
    """Three figures, in the unit that suits."""
    for unit, size in (("\N{MICRO SIGN}s", 1e-6), ("ms", 1e-3)):
        if seconds < 999.5 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds:.3g} s"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in chain([header, ["---"] * len(header)], rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print(flush=True)


def figures(lines: Sequence[Line], peer: str | None = None) -> None:
    """Prints the lines, with a column for the `peer` if one is named."""
    header = ["Work", "Sapper", *([peer] if peer else [])]
    table(header, [line[: len(header)] for line in lines])


def rate(report: sapper.Report) -> str:
    """A win rate, and half the width of its 95% interval."""
    low, high = report.interval
    return f"{report.win_rate:.2%} \N{PLUS-MINUS SIGN} {50 * (high - low):.2f}"
