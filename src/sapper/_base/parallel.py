"""Does tasks on this thread, on threads or on an executor, and gives the results in order."""

import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from contextlib import AbstractContextManager, contextmanager
from itertools import cycle, islice
from threading import Event
from types import FrameType
from typing import TypeVar

from sapper._base.progress import watched, watcher
from sapper.errors import SapperError

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

# The polite ways to end a process. Windows has no SIGHUP.
ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]

# How long Ctrl-C, or the caller's watcher, may have to wait.
_WAIT_SECONDS = 0.05


def map_in_order(
    work: Callable[[_Task, Event], _Result],
    tasks: Iterable[_Task],
    jobs: int,
    executor: Executor | None = None,
    ahead: int = 2,
    in_turn: bool = False,
) -> Generator[tuple[_Task, _Result], None, None]:
    """Yields each task with its result. Tasks are drawn only as workers need them.

    With one job and no executor, no thread is started. While one task is slow, the others run at
    most `ahead` tasks a job past it. Closing the generator stops the core's work on its threads,
    and sets the event that `work` is given, for work outside the core. With `in_turn`, task i
    waits for thread `i % jobs`, and does not take the first that is free.
    """
    if executor is not None:  # An event cannot be sent to another process.
        yield from _submitted([executor], work, tasks, jobs, ahead, None)
    elif jobs == 1:
        never = Event()
        yield from ((task, work(task, never)) for task in tasks)
    else:
        from concurrent.futures import ThreadPoolExecutor  # Late: a browser has no threads.

        stop = Event()
        pools = [ThreadPoolExecutor(size, "sapper") for size in ([1] * jobs if in_turn else [jobs])]
        try:
            yield from _submitted(pools, work, tasks, jobs, ahead, stop)
        finally:
            with _interruptions_deferred():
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


def _submitted(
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
            with _interruptions_deferred():
                busy = [future for _, future in queue if not future.done()]
            for task in islice(left, min(2 * jobs - len(busy), ahead * jobs - len(queue))):
                with _interruptions_deferred():
                    busy.append(next(turns).submit(_on_worker, work, task, stop))
                    queue.append((task, busy[-1]))
            if not queue:
                return
            task, first = queue[0]
            with _interruptions_deferred():
                if not first.done():
                    wait(busy, _WAIT_SECONDS, FIRST_COMPLETED)
                ready = [_result(queue.popleft()[1])] if first.done() else []
            if ready:
                yield task, ready.pop()
            if on_progress := watcher():
                on_progress(0.0)
    finally:
        with _interruptions_deferred():
            for _, future in queue:
                future.cancel()


def _result(future: Future[_Result]) -> _Result:
    try:
        return future.result()
    except CancelledError:
        raise SapperError("the executor dropped its work: has it been shut down?") from None


@contextmanager
def _interruptions_deferred() -> Iterator[None]:
    """An interruption inside a pool or a future can leave a lock held, and a worker stuck."""
    numbers = (signal.SIGINT, *ENDING_SIGNALS)
    can_handle = threading.current_thread() is threading.main_thread()
    handlers = {n: h for n in numbers if can_handle and callable(h := signal.getsignal(n))}
    received: list[tuple[int, FrameType | None]] = []
    try:
        for number in handlers:
            signal.signal(number, lambda *arguments: received.append(arguments))
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for caught, frame in received:
            handlers[signal.Signals(caught)](caught, frame)
