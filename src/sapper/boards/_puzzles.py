"""Making pencil puzzles: some numbers are shown, nothing more opens, and one layout fits."""

from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Event

from sapper._base import Mask, Numbers, whole_number
from sapper._bridge import RATINGS, PuzzleRecipe, Range, seed_or_new
from sapper.board import Board
from sapper.boards._packs import Task, deal_pack
from sapper.boards._puzzle_rating import PuzzleGrade, grade_puzzle, grade_solved
from sapper.position import Position
from sapper.spec import Spec

# A puzzle takes about so many times as long as a board.
_COST = 100


@dataclass(frozen=True)
class Puzzle:
    """`position` has the numbers that are shown, and no total. `board` is its one solution."""

    position: Position
    board: Board

    @cached_property
    def grade(self) -> PuzzleGrade:
        """As `sapper.grade(position)`. It is worked out when first asked for."""
        if self.position.mines is not None:  # Its one solution may rest on the total.
            return grade_puzzle(self.position)
        return grade_solved(self.position, self.board)

    def _repr_svg_(self) -> str | None:
        return self.position._repr_svg_()


def puzzle(
    spec: Spec | str, *, rating: int | Range | None = None, seed: int | None = None, index: int = 0
) -> Puzzle:
    """Makes a puzzle whose numbers alone, without the total, allow one layout.

    No number can be hidden without losing that, or passing the `rating`, which is one number or a
    (least, most) pair. `index` picks that puzzle of the pack that the seed makes.

    Raises `InvalidSpec` if the mines do not fit, and `BudgetExceeded` if no puzzle is found.
    """
    recipe = PuzzleRecipe.checked(spec, rating)
    return _puzzle(recipe.spec, *recipe.make(seed_or_new(seed), whole_number(index, "the index")))


def puzzle_many(
    spec: Spec | str,
    count: int,
    *,
    rating: int | Range | None = None,
    seed: int | None = None,
    index: int = 0,
    rising: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Generator[Puzzle, None, None]:
    """Makes `count` puzzles as they are asked for. The options are those of `generate_many`."""
    recipe = PuzzleRecipe.checked(spec, rating)
    ratings = (recipe.rating or RATINGS) if rising else None
    if ratings:
        PuzzleRecipe.checked(spec, ratings[0])
    source = _Puzzles(recipe, seed_or_new(seed))
    return deal_pack(source, _COST * recipe.spec.cells, count, index, ratings, jobs, executor)


@dataclass(frozen=True)
class _Puzzles:
    recipe: PuzzleRecipe
    seed: int

    def deal(self, task: Task, _stop: Event | None) -> list[tuple[Numbers, Mask]]:
        numbers, rating = task
        recipe = replace(self.recipe, rating=(rating, rating)) if rating else self.recipe
        return [recipe.make(self.seed, number) for number in numbers]

    def items(self, dealt: list[tuple[Numbers, Mask]]) -> Iterator[Puzzle]:
        return (_puzzle(self.recipe.spec, clues, mines) for clues, mines in dealt)

    def mines_of(self, made: Puzzle) -> Mask:
        return made.board.mines


def _puzzle(spec: Spec, clues: Numbers, mines: Mask) -> Puzzle:
    position = Position._adopt(clues, None, topology=spec.topology)
    return Puzzle(position, Board._adopt(mines, spec, None))
