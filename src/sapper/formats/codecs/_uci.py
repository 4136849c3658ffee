"""UC Irvine world files: rows and columns, the start as x and y from the bottom left, then 0/1."""

import re
from dataclasses import replace

from sapper._base import Header, board_size
from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats import _cells, posted
from sapper.formats._cells import COVERED, MINE, SAFE
from sapper.formats._lines import Line
from sapper.formats._reading import Reading
from sapper.formats.posted import Dialect, Wanted, has_words

_PAIR = re.compile(r'[\s"]*(-?[0-9]{1,18})[\s,;"]+(-?[0-9]{1,18})[\s,;"]*')
_BLANK_CELL = re.compile(r"[,;\t] *[,;\t]|\S   ")
_WORLD = Dialect("uci", "a UC Irvine world", {"0": SAFE, "1": MINE})


def recognises(lines: list[Line]) -> bool:
    rows = [line.text for line in _data_lines(lines)]
    if not rows or not all(map(_PAIR.fullmatch, rows[:2])) or re.search(r"\b0\b|-", rows[0]):
        return False
    # A position can start with two pairs as well, but it has a blank cell or a covered one.
    if any(map(_BLANK_CELL.search, [rows[0].strip(" \t,;"), *(rows[2:] or rows)])):
        height, width = map(int, re.findall("[0-9]+", rows[0]))
        widths = [len(re.findall("[01]", row)) for row in rows[2:]]
        return len(widths) == height > 2 and set(widths) == {width} and width > 2
    return all(re.fullmatch(r'[0-9\s,;|:"-]*', row) for row in rows) or any(
        len(row.split()) > 2 for row in rows[2:]
    )


def read(lines: list[Line]) -> Reading:
    data = _data_lines(lines)
    height, width = _pair(data, 0, "ROWS COLUMNS")
    board_size(width, height)
    x, y = _pair(data, 1, "the start as X Y")
    start = f"read as a UCI world, the start at line {data[1].number}, x={x} y={y},"
    if not (1 <= x <= width and 1 <= y <= height):
        raise FormatError(f"{start} is off the {width}x{height} board")
    rest = [line for line in lines if line not in data[:2]]
    reading = posted.read(rest, Wanted([_WORLD], Header(width, height)))
    assert reading.board
    if reading.board.mines[height - y, x - 1]:
        raise FormatError(f"{start} is a mine")
    return replace(reading, value=Board(reading.board.mines, (height - y, x - 1)))


def write(board: Board) -> str:
    if board.start is None:
        raise FormatError(
            "a uci world needs a start cell, and this board has none: "
            "give one with --start (Board(mines, start) in Python)"
        )
    row, column = board.start
    rows = _cells.encode(_cells.codes_of(board), {COVERED: "0", MINE: "1"})
    head = [f"{board.height} {board.width}", f"{column + 1} {board.height - row}"]
    return "\n".join([*head, *map(" ".join, rows)])


def _data_lines(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.text.strip(" \t,;") and not has_words(line.text)]


def _pair(data: list[Line], index: int, meaning: str) -> tuple[int, int]:
    if index >= len(data):
        raise FormatError(f"the UCI world is cut off before the line with {meaning}")
    if not (pair := _PAIR.fullmatch(data[index].text)):
        raise FormatError(f"line {data[index].number} of a UCI world must give {meaning}")
    return int(pair[1]), int(pair[2])
