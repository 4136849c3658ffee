"""How hard a puzzle is, or where two of its solutions differ."""

from dataclasses import dataclass, field

import numpy as np

from sapper._base import NUMBERLESS, Cells, Mask, cells_of
from sapper._bridge import ANALYSIS_BUDGET, Engine, band_of, rater_of, rating_of
from sapper._core import STEP_KINDS, Certainty, PuzzleRater
from sapper.board import Board
from sapper.boards._sampling import sample
from sapper.errors import BudgetExceeded, InvalidSpec
from sapper.position import Position
from sapper.solver import analyze, deduce


@dataclass(frozen=True)
class PuzzleGrade:
    """How hard a position is as a puzzle. docs/puzzles.md defines each figure.

    `solutions` has its one solution, or else two of them, which are unlike at the cells that
    `differ`. Then `rating`, `difficulty` and `most_clues` are None. `needs_total` says that the
    numbers alone would allow several.

    `steps` counts the cells that a "single" clue settled, and the rounds that took a "pair" of
    clues or a "group" of three or more, up to the first step of six.
    """

    difficulty: str | None
    rating: int | None
    most_clues: int | None
    steps: dict[str, int]
    solutions: tuple[Board, ...] = field(repr=False)
    differ: Cells = ()
    needs_total: bool = False


def grade_puzzle(position: Position) -> PuzzleGrade:
    if position.is_part:
        raise InvalidSpec("a puzzle is a whole board, but this position is only part of one")
    with Engine.borrow(position.topology) as engine:
        layouts = _two_layouts(engine, position)
    if not layouts:
        deduce(position._but(mines=None))  # It names the clues that clash.
        raise BudgetExceeded("the puzzle cannot be graded: no solution was found within the budget")
    needs_total = position.mines is not None and len(layouts) > 1
    if position.mines is not None and (needs_total or position.mines != layouts[0].sum()):
        layouts = _two_with_the_total(position)
    boards = tuple(Board(mines, None, position.topology) for mines in layouts)
    if len(boards) == 1:
        return grade_solved(position, boards[0], needs_total)
    return PuzzleGrade(None, None, None, {}, boards, cells_of(layouts[0] != layouts[1]))


def _two_layouts(engine: Engine, position: Position) -> list[Mask]:
    """Two that fit the numbers, or the only one. None if none fits, or the budget runs out."""
    engine.load(position)
    search = Certainty(engine.known)
    search.prove(10 * ANALYSIS_BUDGET)
    if search.impossible or (search.too_hard and not search.differing.size):
        return []
    first = engine.grid.inside(search.layout).astype(np.bool_)
    second = first.copy()
    second[engine.grid.locate(search.differing.array())] ^= True
    return [first, second] if search.differing.size else [first]


def _two_with_the_total(position: Position) -> list[Mask]:
    found = analyze(position)
    uncertain = sorted({*cells_of(position.covered)} - {*found.safe, *found.mines})
    if not uncertain:
        return [sample(position, 0).mines]
    clues = position.clues.copy()
    clues[uncertain[0]] = NUMBERLESS
    if_safe = sample(position._but(clues=clues, flags=()), 0)
    if_mined = sample(position._but(flags=(uncertain[0],)), 0, trust_flags=True)
    return [if_safe.mines, if_mined.mines]


def simplest_cells(position: Position, mines: Mask) -> Cells:
    """The cells that steps of the fewest clues decide next, if up to five clues decide any.

    `mines` is the puzzle's one solution, and its flags are trusted.
    """
    with Engine.borrow(position.topology) as engine:
        rater = PuzzleRater(rater_of(engine))
        engine.field.lay(mines.reshape(-1).view(np.uint8))
        engine.load(position, trust_flags=True)
        return tuple(sorted(set(map(engine.locate, rater.next_round().tolist()))))


def grade_solved(position: Position, solution: Board, needs_total: bool = False) -> PuzzleGrade:
    with Engine.borrow(position.topology) as engine:
        return _grade(engine, position, solution, needs_total)


def _grade(engine: Engine, position: Position, solution: Board, needs_total: bool) -> PuzzleGrade:
    rater = PuzzleRater(rater_of(engine))
    engine.field.lay(solution.mines.reshape(-1).view(np.uint8))
    rating = rating_of(rater.score_puzzle(np.ascontiguousarray(position.clues), needs_total))
    counts = rater.single_cells, rater.pair_rounds, rater.group_rounds
    steps = dict(zip(STEP_KINDS, counts, strict=False))
    return PuzzleGrade(
        band_of(rating), rating, rater.most_clues, steps, (solution,), (), needs_total
    )
