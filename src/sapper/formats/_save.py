"""Writing one board or position, or a pack."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from typing import IO, TYPE_CHECKING, TypeAlias

from sapper import replay, solver
from sapper._base import one_of
from sapper.board import Board
from sapper.errors import FormatError, InvalidSpec
from sapper.errors import LossWarning as LossWarning
from sapper.formats._opening import after_start
from sapper.formats._registry import FORMATS, PACKABLE, WRITABLE, Format
from sapper.position import Position

if TYPE_CHECKING:
    from sapper.replay import Replay
    from sapper.solver import Analysis

# Replays and analyses are slow to load, so boards and positions are told from them first.
Drawable: TypeAlias = "Board | Position | Analysis | Replay"


def dumps(obj: Drawable, format: str = "text") -> str | bytes:
    """A board, position or replay in a format: bytes for "mbf", and else text.

    The text has no last newline, but for "rawvf", whose viewers need it.
    An analysis is a heat map in "svg", and its position in any other format.
    Warns with `LossWarning` of what the format leaves out, and raises `FormatError` for what it
    cannot hold at all.
    """
    data = _written(obj, format)
    lost = losses(obj, format)
    if isinstance(data, str) and not data.isascii():
        text = data.encode(errors="surrogateescape").decode(errors="replace")
        if text != data:
            data, lost = text, (*lost, "a name is not UTF-8, so only dump_all keeps its bytes")
    for loss in lost:
        warnings.warn(loss, LossWarning, stacklevel=2)
    return data


def dump_all(boards: Iterable[Drawable], file: IO[bytes], format: str = "text") -> int:
    """Writes boards to a binary file as they come, and returns how many.

    A format that is not in `PACKABLE` takes one, and refuses a second before writing anything.
    Each kind of loss is warned of once.
    """
    if _entry(format).gap is None:
        rest = iter(boards)
        boards = [board for board in [next(rest, None)] if board is not None]
        if next(rest, None) is not None:
            require_packable(format)
    return write_boards(boards, file, format, set())


def write_boards(boards: Iterable[Drawable], file: IO[bytes], format: str, warned: set[str]) -> int:
    """Warns of each loss that is not yet among those `warned` of."""
    gap, count = _entry(format).gap, 0
    for count, board in enumerate(boards, start=1):
        data = _written(board, format)
        for loss in losses(board, format):
            if loss not in warned:
                warned.add(loss)
                warnings.warn(loss, LossWarning, stacklevel=3)
        if isinstance(data, str):
            text = data.removesuffix("\n")
            data = f"{gap if count > 1 else ''}{text}\n".encode(errors="surrogateescape")
        file.write(data)
    return count


def require_packable(format: str) -> None:
    if format not in PACKABLE:
        raise FormatError(
            f"{format} holds one board a file: write to a folder, with -o FOLDER/ "
            f"(dump_folder in Python), or for a pack choose from {', '.join(PACKABLE)}"
        )


def losses(obj: Drawable, format: str) -> tuple[str, ...]:
    """What writing in a format would leave out, as lines for the user."""
    entry = _entry(format)
    if not isinstance(obj, Board | Position):
        if isinstance(obj, solver.Analysis) and format != "svg":
            lost = f"{format} holds the position alone, so the analysis is lost"
            return (lost, *losses(obj.position, format))
        if isinstance(obj, replay.Replay) and "replay" not in entry.holds:
            return (f"{format} holds no moves, so they are lost", *losses(obj.board, format))
    found = []
    if isinstance(obj, Board) and obj.start is not None:
        if "board" not in entry.holds:
            found.append(f"{format} holds what the start opens, so the layout of mines is lost")
        elif "start" not in entry.holds:
            found.append(f"{format} has no start cell, so the start is lost")
    # A format's own word on it, of the kind of thing that the format is for.
    if own_losses := entry.function("losses"):
        kind = Position if "position" in entry.holds else Board
        if isinstance(obj, replay.Replay if "replay" in entry.holds else kind):
            found += own_losses(obj)
    return tuple(found)


def _entry(format: str) -> Format:
    return FORMATS[one_of(format, WRITABLE, "format")]


def _shown(obj: Drawable) -> Board | Position:
    if isinstance(obj, Board | Position):
        return obj
    if isinstance(obj, solver.Analysis):
        return obj.position
    if isinstance(obj, replay.Replay):
        return obj.board
    raise InvalidSpec(f"expected a Board, Position, Analysis or Replay, not {type(obj).__name__}")


def _written(obj: Drawable, format: str) -> str | bytes:
    entry, named = _entry(format), f"the format {format!r}"
    shown = _shown(obj)
    topology = shown.topology
    if not topology.is_plain and "topology" not in entry.holds:
        raise FormatError(
            f"{named} holds only plain squares, and this board is {topology.label}: "
            "write text, json or svg"
        )
    is_held_whole = "replay" in entry.holds if isinstance(shown, Board) else format == "svg"
    if not is_held_whole:
        obj = shown
    if isinstance(obj, Board) and "board" not in entry.holds:
        if obj.start is None:
            raise FormatError(f"{named} holds a position, and this board has no start to open")
        obj = after_start(obj)
    if isinstance(obj, Position):
        if "position" not in entry.holds:
            raise FormatError(f"{named} holds a layout of mines, which a position does not give")
        fits = not obj.is_part if "hidden number" in entry.holds else obj.is_exact
        if not fits and "part" not in entry.holds:
            raise FormatError(
                f"{named} cannot say that a side is cut off, or that a cell or its number is not "
                "seen, so it would turn this part into a whole board: write text or json"
            )
        if obj.mines is None and "unknown total" not in entry.holds:
            raise FormatError(f"{named} needs the total of mines, and this position has none")
    return entry.write(obj)
