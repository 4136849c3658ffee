"""The cores and the memory that this process may use."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from sapper.errors import InvalidSpec

# Below this, asking the system costs more than the work does.
_SMALL_ALLOCATION = 50_000_000
# A browser does not say what is free. This is what a tab can count on.
_BROWSER_MEMORY = 1_000_000_000
_LIMITING = Lock()


def require_memory(width: int, height: int, bytes_a_cell: float) -> None:
    """Refuses work on a board that would not fit, before anything is allocated."""
    needed = int(width * height * bytes_a_cell)
    if needed > _SMALL_ALLOCATION and needed > (at_hand := memory_at_hand()):
        raise InvalidSpec(
            f"a {width}x{height} board needs about {needed / 1e9:.1f} GB of memory for this, "
            f"and {at_hand / 1e9:.1f} GB is at hand"
        )


def cores_at_hand() -> int:
    if sys.platform == "emscripten":  # There are no threads.
        return 1
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def numpy_on_one_core() -> Iterator[None]:
    """For many small products of matrices, in which NumPy's threads mostly wait for each other."""
    # The limit is the whole process's, so a second caller would restore the first one's limit.
    if cores_at_hand() == 1 or not _LIMITING.acquire(blocking=False):
        yield
        return
    try:
        from threadpoolctl import get_cached_controller  # Late, since a browser has none.

        with get_cached_controller().limit(limits=1, user_api="blas"):
            yield
    finally:
        _LIMITING.release()


def memory_at_hand() -> int:
    """Free bytes, within the limits of this process and of its container."""
    if sys.platform == "emscripten":
        return _BROWSER_MEMORY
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
