"""Every public function, command and route, beside the core's work in it.

The small input is a board of 400 cells, a pack of 10 boards or a hundredth of the usual effort. The
large one is a hundred times that. Work whose input has no size is done once and a hundred times.
A time is the least CPU time of a few calls, after a first one, with commands run in this process.
"Core" is the time in the compiled core's functions and constructors, by `cProfile`. A call's *gap*
is its time outside the core on the large input, and the widest gaps are listed last.
`SAPPER_GROUPS` may name some of the groups.
"""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from benchmarks._cases import GROUPS, Case
from benchmarks._core_time import constructors_in_view, profiled
from benchmarks._inputs import Inputs
from benchmarks._report import duration, table

SCALES = 1, 100
WIDEST = 20
# Calls are repeated for about this long, and at least once.
SECONDS = 0.3
MOST_CALLS = 30
HEADINGS = "Small", "Core", "Large", "Core", "Large over small", "Gap"

_Found = TypeVar("_Found")


class Times(NamedTuple):
    whole: float
    core: float


class Row(NamedTuple):
    name: str
    small: Times
    large: Times

    @property
    def gap(self) -> float:
        return self.large.whole - self.large.core

    def cells(self) -> list[str]:
        times = [duration(each) if each else "none" for each in (*self.small, *self.large)]
        return [self.name, *times, f"{self.large.whole / self.small.whole:.0f}", duration(self.gap)]


def cpu_seconds(call: Callable[[], object]) -> float:
    began = time.process_time()
    call()
    return time.process_time() - began


def few_times(measure: Callable[[], _Found]) -> Iterator[_Found]:
    began = time.process_time()
    for _ in range(MOST_CALLS):
        yield measure()
        if time.process_time() - began > SECONDS:
            return


def times_of(case: Case, inputs: Inputs) -> Times:
    call = partial(case, inputs)
    call()
    whole = min(few_times(partial(cpu_seconds, call)))
    with constructors_in_view():
        core = min(few_times(partial(profiled, call))).core
    return Times(whole, min(core, whole))


def main() -> None:
    rows: list[Row] = []

    def measured(group: str) -> Iterator[list[str]]:
        for name, case in GROUPS[group].items():
            row = Row(name, times_of(case, small), times_of(case, large))
            rows.append(row._replace(name=f"{group}: {name}"))
            yield row.cells()

    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        small, large = map(Inputs, SCALES, map(Path, (one, other)))
        for group in os.environ.get("SAPPER_GROUPS", "").replace(",", " ").split() or GROUPS:
            table([group.capitalize(), *HEADINGS], measured(group))
    rows.sort(key=lambda row: row.gap, reverse=True)
    table(["The widest gaps", *HEADINGS], (row.cells() for row in rows[:WIDEST]))
