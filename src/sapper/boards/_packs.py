"""Dealing many boards at once, on all cores or on a cluster."""

from collections.abc import Generator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from threading import Event

from sapper._base import Cell, Mask, cores_at_hand, map_in_order, number_of_jobs, whole_number
from sapper._bridge import Range, Recipe, random_start, seed_or_new
from sapper.board import Board
from sapper.errors import InvalidSpec
from sapper.spec import Spec

# A task deals about this many cells: enough to outweigh its cost, and soon done.
_TASK_CELLS = 100_000
# A board that must meet a wish takes about so many times as long.
_WISH_COST = 50

# Each start, with the layouts that have it.
_Dealt = list[tuple[Cell, Mask]]


def generate_many(
    spec: Spec | str,
    count: int,
    generator: str | None = None,
    start: Cell | str | None = None,
    seed: int | None = None,
    *,
    method: str = "auto",
    difficulty: str | None = None,
    rating: int | Range | None = None,
    bbbv: int | Range | None = None,
    index: int = 0,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Generator[Board, None, None]:
    """Deals `count` boards as they are asked for, holding only a few at a time.

    The first is `generate`'s, and neither the boards nor their order depend on the workers. Those
    are `jobs` threads, one a core by default. With an `executor`, such as a process pool or Dask's
    `client.get_executor()`, `jobs` is how many of its workers to keep busy.
    """
    recipe = Recipe.checked(spec, generator, method, difficulty, rating, bbbv)
    fixed = recipe.checked_start(start)
    index = whole_number(index, "the index")
    count = whole_number(count, "the number of boards")
    jobs = cores_at_hand() if jobs is None else number_of_jobs(jobs)
    if executor is not None and not hasattr(executor, "submit"):
        raise InvalidSpec(f"expected an Executor, not {type(executor).__name__}")
    cost = recipe.spec.cells * (_WISH_COST if recipe.rating or recipe.bbbv else 1)
    size = max(1, min(_TASK_CELLS // cost, count // (4 * jobs)))
    end = index + count
    tasks = (range(first, min(first + size, end)) for first in range(index, end, size))
    deal = partial(_deal, recipe, fixed, seed_or_new(seed))
    results = map_in_order(deal, tasks, min(jobs, max(count, 1)), executor)
    return _boards(results, recipe.spec)


def _deal(recipe: Recipe, start: Cell | None, seed: int, numbers: range, _stop: Event) -> _Dealt:
    if start is not None:
        return [(start, recipe.layouts(start, seed, numbers))]
    starts = {number: random_start(recipe, seed, number) for number in numbers}
    return [(cell, recipe.layouts(cell, seed, range(n, n + 1))) for n, cell in starts.items()]


def _boards(
    results: Generator[tuple[range, _Dealt], None, None], spec: Spec
) -> Generator[Board, None, None]:
    with closing(results):
        for _, dealt in results:
            for start, layouts in dealt:
                for mines in layouts:
                    # A copy, so that a board which is kept does not keep all of its task's.
                    yield Board._adopt(mines.copy(), spec, start)
