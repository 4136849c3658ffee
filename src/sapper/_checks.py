"""Checks on arguments, each with a message that names the cause."""

import operator
import os
from collections.abc import Collection
from typing import Any

from sapper.errors import InvalidSpec

Cell = tuple[int, int]

MAX_CELLS = 1_000_000_000
_MOST_JOBS = 4096
# Below this, asking the system costs more than the work does.
_SMALL_ALLOCATION = 50_000_000


def brief(value: object) -> str:
    """A user's value as it may stand in a one-line message: escaped, and cut if long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    text = " ".join(repr(value).splitlines())
    return text if len(text) <= 60 else text[:57] + "..."


def whole_number(value: Any, name: str, least: int = 0, most: int = 2**63 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise InvalidSpec(f"{name} must be a whole number, not {brief(value)}") from None
    if number < least:
        raise InvalidSpec(f"{name} must be at least {least}, not {brief(number)}")
    if number > most:
        raise InvalidSpec(f"{name} is past the limit of {most:,}: {brief(number)}")
    return number


def number_of_jobs(value: Any) -> int:
    return whole_number(value, "the number of jobs", 1, _MOST_JOBS)


def board_size(width: Any, height: Any) -> tuple[int, int]:
    width, height = whole_number(width, "the width", 1), whole_number(height, "the height", 1)
    if width * height > MAX_CELLS:
        raise InvalidSpec(
            f"{width}x{height} has {width * height:,} cells, past the limit of a billion"
        )
    return width, height


def cell_on_board(cell: Any, width: int, height: int, name: str = "the cell") -> Cell:
    try:
        row, column = map(operator.index, cell)
    except (TypeError, ValueError):
        raise InvalidSpec(f"{name} must be a (row, column) pair, not {brief(cell)}") from None
    if not (0 <= row < height and 0 <= column < width):
        raise InvalidSpec(
            f"{name} ({brief(row)}, {brief(column)}) is off the board: "
            f"rows run from 0 to {height - 1} and columns from 0 to {width - 1}"
        )
    return row, column


def one_of(value: object, names: Collection[str], kind: str) -> str:
    if not isinstance(value, str) or value not in names:
        raise InvalidSpec(f"unknown {kind} {brief(value)}: choose from {', '.join(names)}")
    return value


def require_memory(width: int, height: int, bytes_a_cell: float) -> None:
    """Refuses work on a board that would not fit, before anything is allocated."""
    needed = int(width * height * bytes_a_cell)
    if needed > _SMALL_ALLOCATION and needed > (at_hand := memory_at_hand()):
        raise InvalidSpec(
            f"a {width}x{height} board needs about {needed / 1e9:.1f} GB of memory for this, "
            f"and {at_hand / 1e9:.1f} GB is at hand"
        )


def cores_at_hand() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def memory_at_hand() -> int:
    """Free bytes, within the limits of this process and of its container."""
    from pathlib import Path

    import psutil  # Late, since `import sapper` loads NumPy alone.

    process = psutil.Process()
    free = [psutil.virtual_memory().available]
    if hasattr(psutil, "RLIMIT_AS"):
        limit = process.rlimit(psutil.RLIMIT_AS)[0]
        if limit != psutil.RLIM_INFINITY:
            free.append(limit - process.memory_info().vms)
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        try:
            free.append(int(Path("/sys/fs/cgroup", name).read_text()) - process.memory_info().rss)
        except (OSError, ValueError):  # No container, or one with no limit.
            continue
    return max(0, min(free))
