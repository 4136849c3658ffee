"""Finds the positions that make good tasks."""

import zlib
from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from threading import Event

import numpy as np

from sapper._base import Cell, Mask, Numbers, cells_of, one_of, whole_number
from sapper._bridge import (
    BANDS,
    RATINGS,
    Engine,
    PuzzleRecipe,
    Range,
    Recipe,
    clues_when_stuck,
    random_start,
    range_text,
    seed_or_new,
)
from sapper._core import COMPLETE, Rng
from sapper.boards import Puzzle, deal_pack, puzzle
from sapper.errors import BudgetExceeded, InvalidSpec
from sapper.position import Position
from sapper.solver import Analysis
from sapper.spec import Spec
from sapper.tasks._prompts import FORMS, KINDS
from sapper.tasks._ratings import rated_stop
from sapper.tasks._task import Task

_MOST_CELLS = 10_000
# A board that makes no task gives way to others from numbers this far apart.
_SPARE_NUMBERS = 1 << 50
_MOST_BOARDS = 200
# A rating may be rare, and small boards are quickly tried.
_MOST_SMALL_BOARDS, _MOST_CELLS_TRIED = 1_000, 500_000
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
    source, index = _Tasks.checked(kind, spec, rating, seed, form), checked_index(index)
    return source.make(range(index, index + 1))[0]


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
        f"no {what} was found on {spec.label}: use another size, more mines or another rating"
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
        tasks = source.make(numbers)
        # A task keeps what it works out. One part for all of them keeps the processor's cache warm.
        for name in "pattern", "prompt", "answer", "_text", *["proof"] * self.proofs:
            for task in tasks:
                getattr(task, name)
        return tasks

    def items(self, dealt: list[Task]) -> list[Task]:
        return dealt

    def mines_of(self, task: Task) -> Mask:
        """What tells a repeat."""
        return task.position.covered

    def make(self, indices: range) -> list[Task]:
        if self.kind == "puzzle":
            return self._puzzle_tasks(indices)
        return list(map(self._game_task, indices))

    def _task(self, position: Position, rating: int | None, index: int) -> Task:
        # The checksum keeps apart the tasks of one seed that have other sizes or ratings.
        checksum = zlib.crc32(f"{self.form} {self.rating}".encode() + position.clues.tobytes())
        name = f"{self.kind}-{self.seed}-{index}-{checksum:08x}"
        return Task(self.kind, position, self.form, rating, name)

    def _puzzle_tasks(self, indices: range) -> list[Task]:
        puzzles = list(map(self._puzzle, indices))
        ratings = [made.grade.rating for made in puzzles]
        tasks = list(map(self._task, [made.position for made in puzzles], ratings, indices))
        for task, made in zip(tasks, puzzles, strict=True):
            # The one solution is at hand, so there is no need to solve the puzzle.
            safe, mines = made.position.covered & ~made.board.mines, made.board.mines
            vars(task)["analysis"] = Analysis(
                task.position, cells_of(safe), cells_of(mines), (), None
            )
        return tasks

    def _puzzle(self, index: int) -> Puzzle:
        for number in _numbers(index, _MOST_BOARDS):
            made = puzzle(self.spec, rating=self.rating, seed=self.seed, index=number)
            # Otherwise "every covered cell" would be the answer.
            if np.count_nonzero(made.position.covered) > self.spec.mines:
                return made
        raise self._none_found()

    def _game_task(self, index: int) -> Task:
        for task in self._from_games(index):
            return task
        raise self._none_found()

    def _none_found(self) -> BudgetExceeded:
        rated = f" with a rating of {range_text(self.rating)}" if self.rating else ""
        return none_found(f"{self.kind} task{rated}", self.spec)

    def _from_games(self, index: int) -> Iterator[Task]:
        rng = Rng(~self.seed % 2**64, index)
        if self.kind == "move" and not self.rating and rng.fraction() < _SHARE_OF_GUESSES:
            yield from self._forced_guesses(index)
        least, most = self.rating or RATINGS
        # A board of the band is sure to have a place that needs its logic.
        floor = max(first for first, _ in BANDS.values() if first <= least)
        recipe = Recipe(self.spec, "no-guess", rating=(floor, RATINGS[1]) if floor > 1 else None)
        for start, mines in layouts_for(recipe, self.seed, index, self._most_boards):
            with Engine.borrow(self.spec.topology) as engine:
                stop = rated_stop(engine, mines, start, self.kind, most, rng)
            if stop and least <= stop.rating <= most:
                task = self._task(self._position(stop.clues), stop.rating, index)
                if _is_fair(task):
                    yield task

    @property
    def _most_boards(self) -> int:
        return max(_MOST_BOARDS, min(_MOST_SMALL_BOARDS, _MOST_CELLS_TRIED // self.spec.cells))

    def _forced_guesses(self, index: int) -> Iterator[Task]:
        recipe = Recipe(self.spec, "opening")
        for start, mines in layouts_for(recipe, self.seed, index, _MOST_BOARDS_FOR_A_GUESS):
            with Engine.borrow(self.spec.topology) as engine:
                clues = clues_when_stuck(engine, mines, start, COMPLETE)
            if clues is not None:
                task = self._task(self._position(clues), None, index)
                if not task.analysis.safe and _defeats_luck(task):
                    yield task

    def _position(self, clues: Numbers) -> Position:
        return Position._adopt(clues, self.spec.mines, topology=self.spec.topology)


def _is_fair(task: Task) -> bool:
    """Whether it has a safe cell, and no cheap reply does well."""
    try:
        known = task.analysis
    except BudgetExceeded:
        return False
    return bool(known.safe) and (_defeats_luck(task) if task.kind == "move" else bool(known.mines))


def _defeats_luck(task: Task) -> bool:
    risks = task._risks[task.position.covered]
    blind = len(task.analysis.safe) or (task._least_risk / risks[risks < 1]).sum().round(6)
    return bool(blind <= _MOST_BLIND_SCORE * len(risks))
