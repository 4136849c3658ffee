"""How hard a board is."""

from dataclasses import dataclass

import numpy as np

from sapper._base import Cell
from sapper._bridge import ANALYSIS_BUDGET, Engine
from sapper._core import STEP_KINDS, count_bbbv, count_steps
from sapper.board import Board
from sapper.errors import BudgetExceeded
from sapper.solving import checked_start


@dataclass(frozen=True)
class Grade:
    """`difficulty` is "easy", "medium" or "hard" from `start`, or None if a guess is needed.

    `steps` counts the logic used, up to the first guess. "single" is the cells that one clue
    settled. The rest are the times that nothing simpler would do than a "pair" of clues, a "group"
    of three or more, or the "total" of mines. `bbbv` is the 3BV: the fewest clicks that clear the
    board without chording.
    """

    difficulty: str | None
    steps: dict[str, int]
    bbbv: int
    start: Cell


def grade(board: Board, start: Cell | None = None) -> Grade:
    """Grades a board as played from `start`, or else from where `solve` would start.

    An easy board falls to single clues. A medium one needs two clues at once somewhere. A hard one
    needs three or more, or the total of mines.
    """
    start = checked_start(board, start)
    with Engine.borrow(board.width, board.height) as engine:
        return _grade(engine, board, start)


def _grade(engine: Engine, board: Board, start: Cell) -> Grade:
    layout = board.mines.reshape(-1).view(np.uint8)
    counts = np.zeros(len(STEP_KINDS), np.longlong)
    referee = engine.referee("safest", ANALYSIS_BUDGET)
    engine.field.lay(layout)
    cleared = count_steps(referee, engine.grid.cell(*start), counts)
    if not cleared and referee.player.logic.too_hard:
        raise BudgetExceeded("the board cannot be graded: its frontier is too wide to count")
    engine.field.lay(layout)
    bbbv = count_bbbv(engine.field)
    steps = dict(zip(STEP_KINDS, counts.tolist(), strict=True))
    return Grade(_difficulty(steps) if cleared else None, steps, bbbv, start)


def _difficulty(steps: dict[str, int]) -> str:
    if steps["group"] or steps["total"]:
        return "hard"
    return "medium" if steps["pair"] else "easy"
