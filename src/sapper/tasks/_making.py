"""Finds the positions that make good tasks."""

import zlib
from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from threading import Event

import numpy as np

from sapper._base import Cell, Mask, Numbers, one_of, whole_number
from sapper._bridge import (
    RATINGS,
    Engine,
    PuzzleRecipe,
    Range,
    Recipe,
    band_of,
    clues_partway,
    clues_when_stuck,
    random_start,
    rater_of,
    rating_of,
    seed_or_new,
)
from sapper._core import COMPLETE, Rng
from sapper.boards import deal_pack, puzzle
from sapper.errors import BudgetExceeded, InvalidSpec
from sapper.position import Position
from sapper.solver import deduce
from sapper.spec import Spec
from sapper.tasks._prompts import FORMS, KINDS
from sapper.tasks._task import Task

_MOST_CELLS = 10_000
# The logic that each difficulty takes, and the logic that is not enough for it.
_METHODS = {"easy": "single", "medium": "subset", "hard": "tank"}
_SINGLE = ("single",)
_SIMPLER = {"medium": _SINGLE, "hard": (*_SINGLE, "subset")}
# A board that makes no task gives way to others from numbers this far apart.
_SPARE_NUMBERS = 1 << 50
_MOST_BOARDS = 200
_SHARE_OF_GUESSES = 0.2
_MOST_BOARDS_FOR_A_GUESS = 30
# A move is asked for only where a covered cell picked at random scores at most this, on average.
_MOST_BLIND_SCORE = 0.5
# A task takes about so many times as long as a board, and so many more with its proof.
_COST, _PROOF_COST = 10, 10


def make(
    kind: str,
    spec: Spec | str,
    rating: int | Range | None = None,
    seed: int | None = None,
    index: int = 0,
    *,
    form: str = "grid",
) -> Task:
    """Task number `index` of the seed. The `kind` is "certain", "move" or "puzzle".

    `rating` is one number or a (least, most) pair. `form` is "grid" or "list".
    Raises `InvalidSpec` for bad options, and `BudgetExceeded` if no such task is found.
    """
    return _Tasks.checked(kind, spec, rating, seed, form).make(checked_index(index))


def make_many(
    kind: str,
    spec: Spec | str,
    count: int,
    *,
    rating: int | Range | None = None,
    seed: int | None = None,
    index: int = 0,
    form: str = "grid",
    proofs: bool = False,
    rising: bool = False,
    jobs: int | None = 1,
    executor: Executor | None = None,
) -> Generator[Task, None, None]:
    """Makes `count` tasks as they are asked for. The options are those of `generate_many`.

    With `proofs`, the workers find those too. Much of the work is in Python, so it takes an
    `executor` of processes to use several cores.
    """
    source = _Tasks.checked(kind, spec, rating or (RATINGS if rising else rating), seed, form)
    cost = source.spec.cells * _COST * (_PROOF_COST if proofs else 1)
    ratings = source.rating if rising else None
    source = replace(source, proofs=proofs)
    return deal_pack(source, cost, count, checked_index(index), ratings, jobs, executor)


def checked_index(index: int) -> int:
    return whole_number(index, "the index", most=2**39)


def checked_spec(spec: Spec | str) -> Spec:
    spec = Spec.parse(spec)
    if not spec.mines:
        raise InvalidSpec("a task needs a board with mines")
    if spec.cells > _MOST_CELLS:
        raise InvalidSpec(f"a task has at most {_MOST_CELLS:,} cells, not {spec.cells:,}")
    return spec


def layouts_for(
    recipe: Recipe, seed: int, index: int, most: int = _MOST_BOARDS
) -> Iterator[tuple[Cell, Mask]]:
    """Starts and mines to try in turn. The starts are random, so that no place is favoured."""
    for number in _numbers(index, most):
        start = random_start(recipe, seed, number)
        yield start, recipe.layouts(start, seed, range(number, number + 1))[0]


def none_found(what: str, spec: Spec) -> BudgetExceeded:
    return BudgetExceeded(
        f"no {what} was found on {_MOST_BOARDS} boards of {spec.label}: "
        "use a larger board, more mines or another rating"
    )


def _numbers(index: int, count: int) -> range:
    return range(index, index + count * _SPARE_NUMBERS, _SPARE_NUMBERS)


@dataclass(frozen=True)
class _Tasks:
    """All that decides a seed's tasks. It is the source of a pack."""

    kind: str
    spec: Spec
    rating: Range | None
    seed: int
    form: str
    proofs: bool = False

    @classmethod
    def checked(
        cls, kind: str, spec: Spec | str, rating: int | Range | None, seed: int | None, form: str
    ) -> "_Tasks":
        kind, form = one_of(kind, KINDS, "kind of task"), one_of(form, FORMS, "form")
        spec = checked_spec(spec)
        if kind == "puzzle":
            return cls(
                kind, spec, PuzzleRecipe.checked(spec, rating).rating, seed_or_new(seed), form
            )
        recipe = Recipe.checked(spec, "no-guess", rating=rating)
        recipe.check_every_start()
        return cls(kind, spec, recipe.rating, seed_or_new(seed), form)

    def deal(self, part: tuple[range, int | None], _stop: Event | None) -> list[Task]:
        numbers, rating = part
        source = replace(self, rating=(rating, rating)) if rating else self
        tasks = list(map(source.make, numbers))
        for task in tasks:
            task.record(self.proofs)  # The task keeps what this works out.
        return tasks

    def items(self, dealt: list[Task]) -> list[Task]:
        return dealt

    def mines_of(self, task: Task) -> Mask:
        """What tells a repeat."""
        return task.position.covered

    def make(self, index: int) -> Task:
        for task in self._puzzles(index) if self.kind == "puzzle" else self._from_games(index):
            return task
        raise none_found(f"{self.kind} task", self.spec)

    def _task(self, position: Position, rating: int | None, index: int) -> Task:
        # The checksum keeps apart the tasks of one seed that have other sizes or ratings.
        checksum = zlib.crc32(f"{self.form} {self.rating}".encode() + position.clues.tobytes())
        name = f"{self.kind}-{self.seed}-{index}-{checksum:08x}"
        return Task(self.kind, position, self.form, rating, name)

    def _puzzles(self, index: int) -> Iterator[Task]:
        for number in _numbers(index, _MOST_BOARDS):
            made = puzzle(self.spec, rating=self.rating, seed=self.seed, index=number)
            # Otherwise "every covered cell" would be the answer.
            if np.count_nonzero(made.position.covered) > self.spec.mines:
                yield self._task(made.position, made.grade.rating, index)

    def _from_games(self, index: int) -> Iterator[Task]:
        rng = Rng(~self.seed % 2**64, index)
        if self.kind == "move" and not self.rating and rng.fraction() < _SHARE_OF_GUESSES:
            yield from self._forced_guesses(index)
        recipe = Recipe(self.spec, "no-guess", rating=self.rating)
        for start, mines in layouts_for(recipe, self.seed, index):
            with Engine.borrow(self.spec.topology) as engine:
                rating, stops = _rated_stops(engine, mines, start, rng)
            for clues in stops:
                task = self._task(self._position(clues), rating, index)
                if _is_fair(task, _METHODS[band_of(rating)]):
                    yield task

    def _forced_guesses(self, index: int) -> Iterator[Task]:
        recipe = Recipe(self.spec, "opening")
        for start, mines in layouts_for(recipe, self.seed, index, _MOST_BOARDS_FOR_A_GUESS):
            with Engine.borrow(self.spec.topology) as engine:
                clues = clues_when_stuck(engine, mines, start, COMPLETE)
            if clues is not None:
                task = self._task(self._position(clues), None, index)
                if not task._known.safe and _defeats_luck(task):
                    yield task

    def _position(self, clues: Numbers) -> Position:
        return Position._adopt(clues, self.spec.mines, topology=self.spec.topology)


def _rated_stops(engine: Engine, mines: Mask, start: Cell, rng: Rng) -> tuple[int, list[Numbers]]:
    """A board's rating, and the clues at some places where simpler logic than its own is stuck."""
    layout = mines.reshape(-1).view(np.uint8)
    score = rater_of(engine).score_board(layout, engine.grid.cell(*start))
    if score < 0:  # It is too hard to count.
        return 0, []
    rating = rating_of(score)
    if simpler := _SIMPLER.get(band_of(rating)):
        stuck = clues_when_stuck(engine, mines, start, simpler)
        return rating, [] if stuck is None else [stuck]
    return rating, [clues_partway(engine, mines, start, _SINGLE, rng.fraction()) for _ in range(2)]


def _is_fair(task: Task, method: str) -> bool:
    """Whether the method is enough for full marks, and luck is not."""
    found, known = deduce(task.position, method), task._known
    if not found.safe:
        return False
    if task.kind == "move":
        return _defeats_luck(task)
    return (found.safe, found.mines) == (known.safe, known.mines)


def _defeats_luck(task: Task) -> bool:
    risks = task._risks[task.position.covered]
    blind = len(task._known.safe) or (task._least_risk / risks[risks < 1]).sum().round(6)
    return bool(blind <= _MOST_BLIND_SCORE * len(risks))
