"""A board or a position as a code that fits in a link or a stored game.

A code is the version, a dot, and Sapper's text, deflated by zlib, in URL-safe base 64 with no
padding. It holds the layout itself, since a seed may deal differently in another release.
"""

import base64
import re
import zlib

from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats import loads
from sapper.position import Position
from sapper.web import limits

VERSION = "1"
_LONGEST_TEXT = 100_000
_IN_LINK = re.compile(rb"#sapper=(\S*)")


def encode(value: Board | Position) -> str:
    packed = base64.urlsafe_b64encode(zlib.compress(str(value).encode()))
    return f"{VERSION}.{packed.decode().rstrip('=')}"


def decode(code: str) -> Board | Position:
    version, _, packed = code.partition(".")
    if version != VERSION and re.fullmatch("[0-9]{1,9}", version):
        raise FormatError(f"this link is of version {version}: it needs a newer Sapper")
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), _LONGEST_TEXT).decode()
    except (ValueError, zlib.error):
        text = ""
    if version != VERSION or not text or not inflater.eof:
        raise FormatError("this link is damaged or cut short: copy the whole of it again")
    value = loads(text, "text")
    limits.check_size(value.width, value.height)
    return value


def decode_board(code: str) -> Board:
    board = decode(code)
    if not isinstance(board, Board):
        raise FormatError("this is the code of a position, where a board is expected")
    return board


def find(data: bytes) -> str | None:
    """The code, if the data is one of the page's links."""
    match = _IN_LINK.search(data)
    return match[1].decode(errors="replace") if match else None
