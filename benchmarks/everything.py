"""Every public function, command and route, beside the core's work in it.

The small input is a board of 400 cells, a pack of 10 boards or a hundredth of the usual effort. The
large one is a hundred times that. The few calls with no such input get the same one twice. Times
are CPU time on one core, after a first call, with commands run in this process. "Core" is the time
in the compiled core's functions, by `cProfile`, which misses what a core object does as it is made:
nearly all of `measure`. `SAPPER_GROUPS` may name some of the groups.
"""

import cProfile
import os
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

from benchmarks._cases import GROUPS, Case
from benchmarks._inputs import Inputs
from benchmarks._report import duration, table

SCALES = 1, 100
LEAST_SECONDS = 0.05


def profiled(call: Callable[[], object], name: str) -> tuple[float, int]:
    """The seconds in the compiled functions whose names hold `name`, and how often they ran."""
    profile = cProfile.Profile(time.thread_time)
    profile.runcall(call)
    # The code of a compiled function is its name, and that of a Python one is a code object.
    found = [
        each for each in profile.getstats() if isinstance(each.code, str) and name in each.code
    ]
    return sum(each.inlinetime for each in found), sum(each.callcount for each in found)


@cache
def cost_of_profiling() -> float:
    """What the profiler adds to each call."""
    seconds, calls = profiled(lambda: [abs(each) for each in range(10_000)], "abs")
    return seconds / calls


def seconds_of(case: Case, inputs: Inputs) -> tuple[float, float]:
    """The CPU time of a call, and the part of it that the core takes."""
    case(inputs)
    calls, began = 0, time.process_time()
    while (spent := time.process_time() - began) < LEAST_SECONDS:
        case(inputs)
        calls += 1
    seconds, core_calls = profiled(lambda: case(inputs), "sapper._core")
    return spent / calls, min(max(seconds - core_calls * cost_of_profiling(), 0), spent / calls)


def row_of(name: str, case: Case, small: Inputs, large: Inputs) -> list[str]:
    (little, little_core), (much, much_core) = seconds_of(case, small), seconds_of(case, large)
    times = [duration(each) if each else "none" for each in (little, little_core, much, much_core)]
    return [name, *times, f"{much / little:.0f}"]


def main() -> None:
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        small, large = map(Inputs, SCALES, map(Path, (one, other)))
        for group in os.environ.get("SAPPER_GROUPS", "").replace(",", " ").split() or GROUPS:
            header = [group.capitalize(), "Small", "Core", "Large", "Core", "Large over small"]
            table(header, (row_of(*named, small, large) for named in GROUPS[group].items()))
