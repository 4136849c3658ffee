"""Dealing many boards or puzzles at once, on all cores or on a cluster."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from threading import Event
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from sapper._base import Cell, Mask, cores_at_hand, map_in_order, number_of_jobs, whole_number
from sapper._bridge import RATINGS, Range, Recipe, random_start, seed_or_new
from sapper.board import Board
from sapper.errors import BudgetExceeded, InvalidSpec
from sapper.spec import Spec

if TYPE_CHECKING:
    from concurrent.futures import Executor

# A task deals about this many cells: enough to outweigh its cost, and soon done.
_TASK_CELLS = 100_000
# A board that must meet a wish takes about so many times as long.
_WISH_COST = 50
# A repeat is dealt again from numbers this far apart, which no pack reaches, up to so many times.
_SPARE_NUMBERS = 1 << 40
_MOST_REPEATS = 200

_Item = TypeVar("_Item")
_Dealt = TypeVar("_Dealt")
# Some numbers of the seed's pack, and the rating that they must have if the pack rises.
Task = tuple[range, int | None]


class Source(Protocol[_Dealt, _Item]):
    """What a pack is dealt from. It is sent to the workers, and what they `deal` is sent back."""

    def deal(self, task: Task, stop: Event | None, /) -> _Dealt: ...
    def items(self, dealt: _Dealt, /) -> Iterable[_Item]: ...
    def mines_of(self, item: _Item, /) -> Mask: ...


def deal_pack(
    source: Source[_Dealt, _Item],
    cost: int,
    count: int,
    index: int,
    rising: Range | None,
    jobs: int | None,
    executor: "Executor | None",
) -> Generator[_Item, None, None]:
    """`cost` is the work of one item, in cells. `rising` has the ratings to rise through."""
    index = whole_number(index, "the index")
    count = whole_number(count, "the number of boards")
    jobs = cores_at_hand() if jobs is None else number_of_jobs(jobs)
    if executor is not None and not hasattr(executor, "submit"):
        raise InvalidSpec(f"expected an Executor, not {type(executor).__name__}")
    size = max(1, min(_TASK_CELLS // cost, count // (4 * jobs)))
    numbers = range(index, index + count)
    runs: list[Task] = _by_rating(numbers, rising) if rising else [(numbers, None)]
    tasks = (
        (range(first, min(first + size, run.stop)), rating)
        for run, rating in runs
        for first in range(run.start, run.stop, size)
    )
    results = map_in_order(source.deal, tasks, min(jobs, max(count, 1)), executor)
    return _all_different(source, results, runs) if rising else _in_order(source, results)


def _by_rating(numbers: range, ratings: Range) -> list[Task]:
    """Equal shares. A pack with fewer items than ratings still runs from end to end."""
    least, span, count = ratings[0], ratings[1] - ratings[0] + 1, numbers.stop - numbers.start
    if count < span:
        steps = [round(place * (span - 1) / max(count - 1, 1)) for place in range(count)]
        return [(numbers[place : place + 1], least + step) for place, step in enumerate(steps)]
    ends = [-(-step * count // span) for step in range(span + 1)]
    return [(numbers[ends[step] : ends[step + 1]], least + step) for step in range(span)]


def _in_order(
    source: Source[_Dealt, _Item], results: Generator[tuple[Task, _Dealt], None, None]
) -> Generator[_Item, None, None]:
    with closing(results):
        for _, dealt in results:
            yield from source.items(dealt)


def _all_different(
    source: Source[_Dealt, _Item],
    results: Generator[tuple[Task, _Dealt], None, None],
    runs: list[Task],
) -> Generator[_Item, None, None]:
    from hashlib import sha256  # Late: it loads OpenSSL.

    seen: set[bytes] = set()

    def unseen(item: _Item, number: int, rating: int | None) -> _Item:
        for again in range(1, _MOST_REPEATS):
            if (digest := sha256(source.mines_of(item).tobytes()).digest()) not in seen:
                seen.add(digest)
                return item
            spare = number + again * _SPARE_NUMBERS
            (item,) = source.items(source.deal((range(spare, spare + 1), rating), None))
        raise BudgetExceeded(
            f"too few different layouts of this size are rated {rating}: "
            "ask for fewer, or use a larger board"
        )

    with closing(results):
        # The highest rating is the likeliest to fail, and would do so only at the pack's end.
        for numbers, rating in runs[-1:]:
            source.deal((numbers[:1], rating), None)
        for (numbers, rating), dealt in results:
            for number, item in zip(numbers, source.items(dealt), strict=True):
                yield unseen(item, number, rating)


class _Boards(NamedTuple):
    recipe: Recipe
    start: Cell | None
    seed: int

    def deal(self, task: Task, _stop: Event | None) -> list[tuple[Cell, Mask]]:
        """Each start, with the layouts that have it."""
        numbers, rating = task
        recipe = replace(self.recipe, rating=(rating, rating)) if rating else self.recipe
        if self.start is not None:
            return [(self.start, recipe.layouts(self.start, self.seed, numbers))]
        starts = {number: random_start(recipe, self.seed, number) for number in numbers}
        return [(at, recipe.layouts(at, self.seed, range(n, n + 1))) for n, at in starts.items()]

    def items(self, dealt: list[tuple[Cell, Mask]]) -> Iterator[Board]:
        for start, layouts in dealt:
            for mines in layouts:
                # A copy, so that a board which is kept does not keep all of its task's.
                yield Board._adopt(mines.copy(), self.recipe.spec, start)

    def mines_of(self, board: Board) -> Mask:
        return board.mines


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
    rising: bool = False,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> Generator[Board, None, None]:
    """Deals `count` boards as they are asked for, holding only a few at a time.

    The first is `generate`'s, and neither the boards nor their order depend on the workers. Those
    are `jobs` threads, one a core by default. With an `executor`, such as a process pool or Dask's
    `client.get_executor()`, `jobs` is how many of its workers to keep busy.

    A `rising` pack is spread evenly over the ratings asked for, or else over all, with the easiest
    first and no layout twice.
    """
    if rising and rating is None:
        rating = RATINGS  # A difficulty narrows this to its band.
    recipe = Recipe.checked(spec, generator, method, difficulty, rating, bbbv)
    source = _Boards(recipe, recipe.checked_start(start), seed_or_new(seed))
    cost = recipe.spec.cells * (_WISH_COST if recipe.rating or recipe.bbbv else 1)
    return deal_pack(source, cost, count, index, recipe.rating if rising else None, jobs, executor)
