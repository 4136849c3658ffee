"""Writing one board or position, or a pack."""

import warnings
from collections.abc import Iterable
from typing import IO

from sapper import _checks
from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats._catalogue import FORMATS, PACKABLE, WRITABLE
from sapper.position import Position


class LossWarning(UserWarning):
    """The format that was asked for leaves something out, such as the start cell."""


def dumps(obj: Board | Position, format: str = "text") -> str | bytes:
    """A board or position in a format: bytes for "mbf", else text with no final newline.

    Warns with `LossWarning` of what the format leaves out, and raises `FormatError` for what it
    cannot hold at all.
    """
    data = _written(obj, format)
    for loss in losses(obj, format):
        warnings.warn(loss, LossWarning, stacklevel=2)
    return data


def dump_all(boards: Iterable[Board | Position], file: IO[bytes], format: str = "text") -> int:
    """Writes boards to a binary file as they come, and returns how many.

    A format that is not in `PACKABLE` takes one, and refuses a second before writing anything.
    Each kind of loss is warned of once.
    """
    gap = FORMATS[_checks.one_of(format, WRITABLE, "format")].gap
    if gap is None:
        rest = iter(boards)
        boards = [board for board in [next(rest, None)] if board is not None]
        if next(rest, None) is not None:
            raise FormatError(
                f"{format} holds one board a file: for a pack, choose from {', '.join(PACKABLE)}"
            )
    warned: set[str] = set()
    count = 0
    for count, board in enumerate(boards, start=1):
        data = _written(board, format)
        for loss in losses(board, format):
            if loss not in warned:
                warned.add(loss)
                warnings.warn(loss, LossWarning, stacklevel=2)
        if isinstance(data, str):
            data = f"{gap if count > 1 else ''}{data}\n".encode()
        file.write(data)
    return count


def losses(obj: Board | Position, format: str) -> tuple[str, ...]:
    """What writing in a format would leave out, as lines for the user."""
    holds = FORMATS[_checks.one_of(format, WRITABLE, "format")].holds
    if isinstance(obj, Board) and obj.start is not None and "start" not in holds:
        return (f"{format} has no start cell, so the start is lost",)
    return ()


def _written(obj: Board | Position, format: str) -> str | bytes:
    data: str | bytes = FORMATS[_checks.one_of(format, WRITABLE, "format")].module.write(obj)
    return data
