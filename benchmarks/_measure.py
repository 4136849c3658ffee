"""Timing, memory, and a process apart for code that may abort."""

import multiprocessing
import os
import platform
import re
import time
import tracemalloc
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any, TypeVar

import psutil

import sapper

_Result = TypeVar("_Result")


def hardware() -> str:
    processor = platform.processor() or platform.machine()
    cpuinfo = Path("/proc/cpuinfo")
    if cpuinfo.exists() and (model := re.search(r"model name\s*: (.*)", cpuinfo.read_text())):
        processor = model[1]
    return (
        f"Sapper {sapper.__version__} on {processor}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}, "
        f"Python {platform.python_version()}."
    )


def timed(call: Callable[..., _Result], /, *args: Any, **options: Any) -> tuple[_Result, float]:
    """What one call returns, and its seconds on the clock."""
    start = time.perf_counter()
    result = call(*args, **options)
    return result, time.perf_counter() - start


def cpu_timed(call: Callable[..., _Result], /, *args: Any, **options: Any) -> tuple[_Result, float]:
    """What one call returns, and the CPU-seconds of all this process's threads."""
    start = time.process_time()
    result = call(*args, **options)
    return result, time.process_time() - start


def time_each(call: Callable[[Any], object], inputs: Iterable[Any]) -> list[float]:
    """The seconds that the call takes on each input."""
    return [timed(call, item)[1] for item in inputs]


def peak_bytes(call: Callable[..., object], /, *args: Any, **options: Any) -> int:
    """The most memory that one call holds. NumPy owns the core's arrays, so they are counted."""
    tracemalloc.start()
    try:
        call(*args, **options)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def isolated(call: Callable[..., _Result], /, *args: Any) -> _Result | None:
    """Calls a module's function in a new process. None if that process aborts, as a peer may."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        try:
            return pool.submit(call, *args).result()
        except BrokenProcessPool:
            return None
