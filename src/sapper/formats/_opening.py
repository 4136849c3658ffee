"""What a board shows once its start is open."""

from sapper.board import Board
from sapper.errors import FormatError
from sapper.position import Position


def after_start(board: Board) -> Position:
    if board.start is None:
        raise FormatError("this board has no start cell to open, so it gives no position")
    from sapper.game import Game  # Late: few formats need it.

    game = Game.from_board(board)
    game.open(board.start)
    return game.position
