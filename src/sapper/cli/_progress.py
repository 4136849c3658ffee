"""Progress bars, on standard error if it is a terminal, for work that turns out to be long."""

import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from sapper import watched
from sapper._base import escaped
from sapper.cli._output import console

_Item = TypeVar("_Item")

_SECONDS_BEFORE_SHOWING = 0.4
_SECONDS_A_FRAME = 0.1


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[float], None]]:
    """Yields a function to call, from any thread, with how much is done so far.

    That is a count out of `total`, or a share from 0 to 1 if there is no total.
    """
    done = 0.0
    finished = threading.Event()

    def update(so_far: float) -> None:
        nonlocal done
        done = so_far

    if sys.stderr is None or not sys.stderr.isatty():
        yield update
        return
    painter = threading.Thread(target=_paint, args=(description, total, lambda: done, finished))
    painter.start()
    try:
        yield update
    finally:
        finished.set()
        painter.join()


@contextmanager
def working(description: str) -> Iterator[None]:
    """A bar that follows the core's work on this thread."""
    with progress(description) as update, watched(update):
        yield


def followed(items: Iterable[_Item], update: Callable[[float], None]) -> Iterator[_Item]:
    """The items, counted on a bar as they are used."""
    for count, item in enumerate(items, start=1):
        yield item
        update(count)


def _paint(
    description: str, total: int | None, done: Callable[[], float], finished: threading.Event
) -> None:
    if finished.wait(_SECONDS_BEFORE_SHOWING):
        return
    import rich.progress as parts

    with parts.Progress(
        parts.TextColumn("{task.description}", markup=False),
        parts.BarColumn(),
        parts.MofNCompleteColumn() if total else parts.TaskProgressColumn(),
        parts.TimeRemainingColumn() if total else parts.TimeElapsedColumn(),
        console=console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
    ) as bar:
        # With no total the bar pulses, until the work says how far it has come.
        task = bar.add_task(escaped(description), total=total)
        while not finished.wait(_SECONDS_A_FRAME):
            bar.update(task, completed=done(), total=total or (1 if done() else None), refresh=True)
