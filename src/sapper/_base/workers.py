"""Does tasks on threads or on an executor, and stops them when the caller stops."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from contextlib import AbstractContextManager
from itertools import cycle, islice
from threading import Event
from typing import TypeVar

from sapper._base.progress import watched, watcher
from sapper._base.signals import interruptions_deferred
from sapper.errors import SapperError

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

# How long Ctrl-C, or the caller's watcher, may have to wait.
_WAIT_SECONDS = 0.05


def on_threads(
    work: Callable[[_Task, Event], _Result],
    tasks: Iterable[_Task],
    jobs: int,
    ahead: int,
    in_turn: bool,
) -> Iterator[tuple[_Task, _Result]]:
    from concurrent.futures import ThreadPoolExecutor  # Late: a browser has no threads.

    stop = Event()
    pools = [ThreadPoolExecutor(size, "sapper") for size in ([1] * jobs if in_turn else [jobs])]
    try:
        yield from on_executors(pools, work, tasks, jobs, ahead, stop)
    finally:
        with interruptions_deferred():
            stop.set()
            for pool in pools:
                pool.shutdown(wait=False, cancel_futures=True)
        for pool in pools:
            pool.shutdown()  # A second Ctrl-C may end this wait.


def stopped_by(stop: Event) -> AbstractContextManager[None]:
    """Has the core's work on this thread raise `CancelledError` once `stop` is set."""

    def check(_: float) -> None:
        if stop.is_set():
            raise CancelledError

    return watched(check)


def _on_worker(work: Callable[[_Task, Event], _Result], task: _Task, stop: Event | None) -> _Result:
    stop = stop or Event()
    with stopped_by(stop):
        return work(task, stop)


def on_executors(
    executors: Iterable[Executor],
    work: Callable[[_Task, Event], _Result],
    tasks: Iterable[_Task],
    jobs: int,
    ahead: int,
    stop: Event | None,
) -> Iterator[tuple[_Task, _Result]]:
    left, turns = iter(tasks), cycle(executors)
    queue: deque[tuple[_Task, Future[_Result]]] = deque()
    try:
        while True:
            with interruptions_deferred():
                busy = [future for _, future in queue if not future.done()]
            for task in islice(left, min(2 * jobs - len(busy), ahead * jobs - len(queue))):
                with interruptions_deferred():
                    busy.append(next(turns).submit(_on_worker, work, task, stop))
                    queue.append((task, busy[-1]))
            if not queue:
                return
            task, first = queue[0]
            with interruptions_deferred():
                if not first.done():
                    wait(busy, _WAIT_SECONDS, FIRST_COMPLETED)
                ready = [_result(queue.popleft()[1])] if first.done() else []
            if ready:
                yield task, ready.pop()
            if on_progress := watcher():
                on_progress(0.0)
    finally:
        with interruptions_deferred():
            for _, future in queue:
                future.cancel()


def _result(future: Future[_Result]) -> _Result:
    try:
        return future.result()
    except CancelledError:
        raise SapperError("the executor dropped its work: has it been shut down?") from None
