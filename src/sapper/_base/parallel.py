"""Does tasks on this thread, on threads or on an executor, and gives the results in order."""

from collections.abc import Callable, Generator, Iterable
from threading import Event
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


def map_in_order(
    work: Callable[[_Task, Event], _Result],
    tasks: Iterable[_Task],
    jobs: int,
    executor: "Executor | None" = None,
    ahead: int = 2,
    in_turn: bool = False,
) -> Generator[tuple[_Task, _Result], None, None]:
    """Yields each task with its result. Tasks are drawn only as workers need them.

    With one job and no executor, no thread is started. While one task is slow, the others run at
    most `ahead` tasks a job past it. Closing the generator stops the core's work on its threads,
    and sets the event that `work` is given, for work outside the core. With `in_turn`, task i
    waits for thread `i % jobs`, and does not take the first that is free.
    """
    if executor is None and jobs == 1:
        never = Event()
        yield from ((task, work(task, never)) for task in tasks)
        return
    from sapper._base.workers import on_executors, on_threads  # Late: it is slow to load.

    if executor is None:
        yield from on_threads(work, tasks, jobs, ahead, in_turn)
    else:  # An event cannot be sent to another process.
        yield from on_executors([executor], work, tasks, jobs, ahead, None)
