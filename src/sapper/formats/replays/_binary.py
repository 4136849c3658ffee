"""Reading the fields of a binary file, each checked against its end. Numbers are big-endian."""

import re

import numpy as np

from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats.replays._recording import Column


class Cursor:
    """Each `what` names the field for the message. No message quotes a file's text."""

    def __init__(self, data: bytes, at: int = 0, end: int | None = None) -> None:
        self.data, self.at = data, at
        self.end = len(data) if end is None else end

    def take(self, size: int, what: str) -> bytes:
        if self.at + size > self.end:
            raise self.ends_in(what)
        self.at += size
        return self.data[self.at - size : self.at]

    def ends_in(self, what: str) -> FormatError:
        if self.end == len(self.data):
            return FormatError(f"it is cut off after {self.end:,} bytes, in {what}")
        return FormatError(f"it is damaged: there is no room for {what} before byte {self.end:,}")

    def number(self, size: int, what: str) -> int:
        return int.from_bytes(self.take(size, what))

    def section(self, size: int, what: str) -> "Cursor":
        self.take(size, what)
        return Cursor(self.data, self.at - size, self.at)

    def counted(self, size: int, what: str) -> bytes:
        """Bytes that are led by their length."""
        return self.take(self.number(size, what), what)

    def terminated(self, what: str) -> bytes:
        """Bytes that are followed by a zero."""
        end = self.data.find(0, self.at, self.end)
        if end < 0:
            raise self.ends_in(what)
        return self.take(end + 1 - self.at, what)[:-1]

    def table(self, rows: int, size: int, what: str) -> Column:
        """Records of `size` bytes, a row each."""
        flat = np.frombuffer(self.take(rows * size, what), np.uint8)
        return flat.reshape(rows, size).astype(np.int64)

    def board(self) -> tuple[int, int, Column]:
        """A width, a height, a count, and so many pairs."""
        width, height = self.take(2, "the size of the board")
        return width, height, self.table(self.number(2, "the count of mines"), 2, "the mines")


class EventSizes:
    """Finds events whose size in bytes depends on the code that leads them."""

    def __init__(self, sizes: dict[int, int], other: bytes = b"(?!)") -> None:
        """`other` is the pattern of an event with no fixed size."""
        self._sizes = np.array([sizes.get(code, 0) for code in range(256)])
        runs = []
        for size in sorted(set(sizes.values()), reverse=True):
            codes = bytes(code for code in sizes if sizes[code] == size)
            runs.append(b"(?:[%s].{%d})++" % (re.escape(codes), size - 1))
        # A step of Python for each event would take longer than the rest of the reading, so this
        # matches runs of one size. Where there is no event, it takes all that is left, uncaptured.
        self._runs = re.compile(b"(%s)|.+" % b"|".join([*runs, other]), re.DOTALL)

    def offsets(self, file: Cursor) -> Column:
        """Where each event starts. The cursor moves on to the first byte that starts none."""
        runs = filter(None, self._runs.findall(file.data, file.at, file.end))
        lengths = np.fromiter(map(len, runs), np.int64)
        sizes = self._sizes[gathered(file.data, file.at + np.cumsum(lengths) - lengths, 1)]
        sizes = np.where(sizes, sizes, lengths)
        each = np.repeat(sizes, lengths // sizes)
        file.at += int(lengths.sum())
        offsets: Column = file.at - np.cumsum(each[::-1])[::-1]
        return offsets

    def fault(self, file: Cursor) -> FormatError:
        """Why the events stop at the cursor, where they should not."""
        if file.at == file.end or self._sizes[file.data[file.at]]:
            return file.ends_in("the events")
        return unknown_event(file.data[file.at], file.at)


def gathered(data: bytes, offsets: Column, size: int, signed: bool = False) -> Column:
    """The number of `size` bytes at each offset."""
    octets = np.frombuffer(data, np.uint8)
    numbers = (octets.view(np.int8) if signed else octets)[offsets].astype(np.int64)
    for place in range(1, size):
        numbers = numbers << 8 | octets[offsets + place]
    return numbers


def board_of(width: int, height: int, pairs: Column) -> Board:
    """From the column and the row of each mine, counted from 0."""
    if not (width and height):
        raise FormatError(f"it is damaged: a board of {width}x{height} has no cells")
    if ((pairs < 0) | (pairs >= (width, height))).any():
        raise FormatError(f"it is damaged: a mine lies off the {width}x{height} board")
    mines = np.zeros((height, width), np.bool_)
    mines[pairs[:, 1], pairs[:, 0]] = True
    if np.count_nonzero(mines) != len(pairs):
        raise FormatError("it is damaged: two mines lie on one cell")
    return Board(mines)


def unknown_event(code: int, offset: int) -> FormatError:
    return FormatError(f"it is damaged: the event at byte {offset:,} has the unknown code {code}")
