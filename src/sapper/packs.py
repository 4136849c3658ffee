"""Dealing many boards at once, on all cores or on a cluster."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from functools import partial
from itertools import islice

from sapper._base import Cell, Mask, cores_at_hand, number_of_jobs, watched, whole_number
from sapper.board import Board
from sapper.dealing import Recipe, seed_or_new
from sapper.errors import InvalidSpec
from sapper.spec import Spec

# A task deals about this many cells: enough to outweigh its cost, and soon done.
_TASK_CELLS = 100_000

_Deal = Callable[[range], Mask]


def generate_many(
    spec: Spec | str,
    count: int,
    generator: str | None = None,
    start: Cell | None = None,
    seed: int | None = None,
    *,
    method: str = "auto",
    difficulty: str | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Generator[Board, None, None]:
    """Deals `count` boards as they are asked for, holding only a few at a time.

    The first is `generate`'s, and neither the boards nor their order depend on the workers. Those
    are `jobs` threads, one a core by default. With an `executor`, such as a process pool or Dask's
    `client.get_executor()`, `jobs` is how many of its workers to keep busy.
    """
    recipe = Recipe.checked(spec, generator, method, difficulty)
    start = recipe.check_start(recipe.default_start() if start is None else start)
    count = whole_number(count, "the number of boards")
    jobs = cores_at_hand() if jobs is None else number_of_jobs(jobs)
    if executor is not None and not hasattr(executor, "submit"):
        raise InvalidSpec(f"expected an Executor, not {type(executor).__name__}")
    size = max(1, min(_TASK_CELLS // recipe.spec.cells, count // (4 * jobs)))
    tasks = (range(first, min(first + size, count)) for first in range(0, count, size))
    deal = partial(recipe.layouts, start, seed_or_new(seed))
    if executor is not None:
        results = _in_order(executor, deal, tasks, jobs)
    elif min(jobs, count) > 1:
        results = _on_threads(deal, tasks, jobs)
    else:
        results = (deal(task) for task in tasks)
    return _boards(results, recipe.spec, start)


def _boards(
    results: Generator[Mask, None, None], spec: Spec, start: Cell
) -> Generator[Board, None, None]:
    try:
        for layouts in results:
            for mines in layouts:
                # A copy, so that a board which is kept does not keep all of its task's.
                yield Board._adopt(mines.copy(), spec, start)
    finally:
        results.close()


def _in_order(
    executor: Executor, deal: _Deal, tasks: Iterator[range], jobs: int
) -> Generator[Mask, None, None]:
    pending: deque[Future[Mask]] = deque()
    try:
        while True:
            for task in islice(tasks, 2 * jobs - len(pending)):
                pending.append(executor.submit(deal, task))
            if not pending:
                return
            yield pending[0].result()
            pending.popleft()
    finally:
        for future in pending:
            future.cancel()


def _on_threads(deal: _Deal, tasks: Iterator[range], jobs: int) -> Generator[Mask, None, None]:
    abandoned = threading.Event()

    def stop_if_abandoned(_: float) -> None:
        if abandoned.is_set():
            raise CancelledError

    def deal_until_abandoned(task: range) -> Mask:
        with watched(stop_if_abandoned):
            return deal(task)

    with ThreadPoolExecutor(jobs, "sapper-deal") as pool:
        try:
            yield from _in_order(pool, deal_until_abandoned, tasks, jobs)
        finally:
            abandoned.set()
