"""The codes that stand for a board in a request or a stored game, within the page's limits."""

from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats.codecs._share import decode, encode
from sapper.web import limits

__all__ = ["decode", "decode_board", "encode"]


def decode_board(code: str) -> Board:
    board = decode(code)
    if not isinstance(board, Board):
        raise FormatError("this is the code of a position, where a board is expected")
    limits.check_size(board.width, board.height)
    return board
