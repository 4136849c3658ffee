"""The boards and positions that a request names, within the page's limits."""

from sapper import formats
from sapper._service import limits
from sapper.board import Board
from sapper.errors import FormatError
from sapper.position import Position


def decode_board(code: str) -> Board:
    board = formats.decode_link(code)
    if not isinstance(board, Board):
        raise FormatError("this is the code of a position, where a board is expected")
    limits.check_topology(board.topology)
    return board


def parse_position(text: str) -> Position:
    position = Position.parse(text)
    limits.check_topology(position.topology)
    return position


def board_or_position(board: str | None, position: str | None) -> Board | Position:
    if board is not None and position is None:
        return decode_board(board)
    if position is not None and board is None:
        return parse_position(position)
    raise FormatError("give either a board or a position")
