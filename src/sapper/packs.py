"""Dealing many boards at once, on all cores or on a cluster."""

from collections.abc import Generator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from threading import Event

from sapper._base import Cell, Mask, cores_at_hand, map_in_order, number_of_jobs, whole_number
from sapper.board import Board
from sapper.dealing import Recipe, seed_or_new
from sapper.errors import InvalidSpec
from sapper.spec import Spec

# A task deals about this many cells: enough to outweigh its cost, and soon done.
_TASK_CELLS = 100_000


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
    deal = partial(_deal, recipe, start, seed_or_new(seed))
    results = map_in_order(deal, tasks, min(jobs, max(count, 1)), executor)
    return _boards(results, recipe.spec, start)


def _deal(recipe: Recipe, start: Cell, seed: int, numbers: range, _stop: Event) -> Mask:
    return recipe.layouts(start, seed, numbers)


def _boards(
    results: Generator[tuple[range, Mask], None, None], spec: Spec, start: Cell
) -> Generator[Board, None, None]:
    with closing(results):
        for _, layouts in results:
            for mines in layouts:
                # A copy, so that a board which is kept does not keep all of its task's.
                yield Board._adopt(mines.copy(), spec, start)
