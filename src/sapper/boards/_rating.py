"""How hard a board is."""

from dataclasses import dataclass
from typing import Any, overload

from sapper._base import Cell, Numbers
from sapper._bridge import ANALYSIS_BUDGET, Engine, band_of, rater_of, rating_of
from sapper._core import count_bbbv, count_steps
from sapper.board import Board
from sapper.boards._puzzle_rating import PuzzleGrade, grade_puzzle
from sapper.errors import BudgetExceeded, InvalidSpec
from sapper.position import Position
from sapper.solver import checked_start


@dataclass(frozen=True)
class Grade:
    """How hard a board is from `start`. docs/difficulty.md defines each figure.

    `rating` runs from 1 to 10, and `difficulty` is its band: "easy", "medium" or "hard".
    `most_clues` is what the hardest step needs at once, beside the total; 6 stands for 6 or more.
    All three are None if the board needs a guess.

    `steps` counts the logic used, up to the first guess. "single" is the cells that one clue
    settled. The rest are the times that nothing simpler would do than a "pair" of clues, a "group"
    of three or more, or the "total" of mines. `bbbv` is the 3BV: the fewest clicks that clear the
    board without chording.
    """

    difficulty: str | None
    steps: dict[str, int]
    bbbv: int
    start: Cell
    rating: int | None = None
    most_clues: int | None = None


@overload
def grade(board: Board, start: Cell | None = None) -> Grade: ...
@overload
def grade(board: Position, start: None = None) -> PuzzleGrade: ...
def grade(board: Board | Position, start: Cell | None = None) -> Grade | PuzzleGrade:
    """Grades a board as played from `start`, or else from where `solve` would start.

    An easy board needs one clue at a time, a medium one two at once somewhere, and a hard one three
    or more. The total of mines counts as no clue.

    A position is graded as a puzzle, in which nothing more opens.
    """
    if isinstance(board, Position):
        if start is not None:
            raise InvalidSpec("a puzzle has no start, since nothing in it opens")
        return grade_puzzle(board)
    start = checked_start(board, start)
    with Engine.borrow(board.topology) as engine:
        return _grade(engine, board, start)


def grade_and_numbers(board: Board) -> tuple[Grade, Numbers]:
    """Quicker than asking for each, since grading leaves the board laid."""
    start = checked_start(board, None)
    with Engine.borrow(board.topology) as engine:
        return _grade(engine, board, start), engine.field.numbers()


def grade_without_steps(board: Board, start: Cell | None = None) -> Grade:
    """As `grade`, but a board that has a rating gets no `steps`, which take a game of their own."""
    start = checked_start(board, start)
    with Engine.borrow(board.topology) as engine:
        return _rated(engine, board, start, {}) or _grade(engine, board, start)


def _grade(engine: Engine, board: Board, start: Cell) -> Grade:
    referee = engine.referee("safest", ANALYSIS_BUDGET)
    engine.field.lay(_layout(board))
    steps = count_steps(referee, engine.grid.cell(*start))
    cleared = not engine.field.safe_left
    if cleared and (rated := _rated(engine, board, start, steps)):
        return rated
    if cleared or referee.player.logic.too_hard:
        raise BudgetExceeded("the board cannot be graded: its frontier is too wide to count")
    return Grade(None, steps, _bbbv(engine, board), start)


def _rated(engine: Engine, board: Board, start: Cell, steps: dict[str, int]) -> Grade | None:
    rater = rater_of(engine)
    score = rater.score_board(_layout(board), engine.grid.cell(*start))
    if score < 0:
        return None
    rating = rating_of(score)
    return Grade(band_of(rating), steps, _bbbv(engine, board), start, rating, rater.most_clues)


def _bbbv(engine: Engine, board: Board) -> int:
    engine.field.lay(_layout(board))
    return count_bbbv(engine.field)


def _layout(board: Board) -> Any:
    """Python hands over bytes far more quickly than an array."""
    return board.mines.tobytes()
