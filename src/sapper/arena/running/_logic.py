"""Finds the boards that logic alone clears from their first click."""

from typing import Literal

import numpy as np

from sapper._base import Cell, Mask
from sapper._bridge import Engine
from sapper.arena.reports import Outcome, Scores
from sapper.arena.running._series import Chunk, Dealt
from sapper.board import Board
from sapper.solver import safe_start

# What a player means for the count. One whose logic is complete has found it by playing. Beside
# another, the boards are solved apart, unless that player is so quick that this would slow it much.
Logic = Literal["complete", "solved apart", "skipped"]


def cleared_by_logic(chunk: Chunk, logics: list[Logic], scores: list[Scores]) -> Mask | None:
    """For each board of a chunk that some players have played. None if it is skipped."""
    if "complete" in logics:
        games = scores[logics.index("complete")].games
        cleared: Mask = (games["outcome"] == Outcome.win.value) & (games["guesses"] == 0)
        return cleared
    if isinstance(chunk, Dealt) and chunk.recipe.generator == "no-guess":
        return np.ones(len(chunk.games), np.bool_)
    if "solved apart" not in logics:
        return None
    if isinstance(chunk, Dealt) and chunk.start:  # These are dealt far more quickly all at once.
        layouts = chunk.recipe.layouts(chunk.start, chunk.seed, chunk.games)
        with Engine.borrow(chunk.spec.topology) as engine:
            return np.array([_clears(engine, mines, chunk.start) for mines in layouts])
    return np.array([_is_cleared(board) for board in chunk.boards()])


def _is_cleared(board: Board) -> bool:
    with Engine.borrow(board.topology) as engine:
        return _clears(engine, board.mines, safe_start(board))


def _clears(engine: Engine, mines: Mask, start: Cell) -> bool:
    engine.field.lay(mines.reshape(-1).view(np.uint8))
    return bool(engine.referee("safest").play_game(engine.grid.cell(*start), False))
