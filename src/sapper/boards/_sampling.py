"""Drawing one of the boards that a position may have come from."""

import numpy as np

from sapper._base import Mask, cells_of
from sapper._bridge import ANALYSIS_BUDGET, Engine, seed_or_new
from sapper._core import COMPLETE, Rng, Sampler
from sapper.board import Board
from sapper.errors import BudgetExceeded, InvalidSpec
from sapper.position import Position
from sapper.solver import borrow_for, prove, require_exact


def sample(position: Position, seed: int | None = None, *, trust_flags: bool = False) -> Board:
    """A board with no start, uniform over the layouts that fit the clues and the total.

    Raises `ImpossiblePosition` if none fits, and `BudgetExceeded` if they are too hard to count.
    """
    mines = draw_layout(position, Rng(seed_or_new(seed)), trust_flags)
    return Board(mines, None, position.topology)


def draw_layout(position: Position, rng: Rng, trust_flags: bool) -> Mask:
    with borrow_for(position) as engine:
        if position.cut_off:
            require_exact(position, "laying the mines")
        if position.mines is None:
            raise InvalidSpec("the mines cannot be laid without their total: give the position one")
        prove(engine, position, COMPLETE, trust_flags, ANALYSIS_BUDGET)
        return _draw(engine, rng).reshape(position.clues.shape)


def _draw(engine: Engine, rng: Rng) -> Mask:
    logic = engine.logic(COMPLETE, ANALYSIS_BUDGET)
    logic.exhaust()  # The sampler retraces a count, which must come after the last proof.
    if not logic.counted:
        raise BudgetExceeded("the frontier is too wide to count within the budget")
    sampler = Sampler(logic.counter, rng)
    sampler.shuffle()
    sampler.draw()
    return np.asarray(sampler.layout).view(np.bool_)


def check_fit(board: Board, position: Position) -> None:
    """Checks that a position is one that the board can show."""
    for given, kind in (board, Board), (position, Position):
        if not isinstance(given, kind):
            raise InvalidSpec(f"expected a {kind.__name__}, not {type(given).__name__}")
    require_exact(position, "a game")
    if board.topology != position.topology or position.mines not in (None, board.spec.mines):
        raise InvalidSpec(
            f"the board is {board.spec.label}, but the position is {position._header()}"
        )
    if wrong := cells_of(~position.covered & (position.clues != board.numbers)):
        raise InvalidSpec(
            f"the board does not fit the position's {position.clues[wrong[0]]} at {wrong[0]}"
        )
