"""Following long work, and stopping it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[float], object]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched(on_progress: Watcher) -> Iterator[None]:
    """Has Sapper's work on this thread call `on_progress` some tens of times a second.

    It is told the share of the job that is done, from 0 to 1, or 0 where that is not known.
    To cancel the work it raises any exception, which then reaches the caller.
    """
    token = _watcher.set(on_progress)
    try:
        yield
    finally:
        _watcher.reset(token)


def watcher() -> Watcher | None:
    """The function that follows this thread's work."""
    return _watcher.get()
