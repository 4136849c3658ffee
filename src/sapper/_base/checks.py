"""Checks on arguments, each with a message that names the cause."""

import operator
from collections.abc import Collection
from typing import Any

from sapper._base.cells import Cell
from sapper._base.wording import brief
from sapper.errors import InvalidSpec

MAX_CELLS = 1_000_000_000
_MOST_JOBS = 4096


def whole_number(value: Any, name: str, least: int = 0, most: int = 2**63 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise InvalidSpec(f"{name} must be a whole number, not {brief(value)}") from None
    if number < least:
        raise InvalidSpec(f"{name} must be at least {least}, not {brief(number)}")
    if number > most:
        raise InvalidSpec(f"{name} is past the limit of {most:,}: {brief(number)}")
    return number


def number_of_jobs(value: Any) -> int:
    return whole_number(value, "the number of jobs", 1, _MOST_JOBS)


def board_size(width: Any, height: Any) -> tuple[int, int]:
    width, height = whole_number(width, "the width", 1), whole_number(height, "the height", 1)
    if width * height > MAX_CELLS:
        raise InvalidSpec(
            f"{width}x{height} has {width * height:,} cells, past the limit of a billion"
        )
    return width, height


def cell_pair(cell: Any, name: str = "the cell") -> Cell:
    try:
        row, column = cell
        return operator.index(row), operator.index(column)
    except (TypeError, ValueError):
        raise InvalidSpec(f"{name} must be a (row, column) pair, not {brief(cell)}") from None


def cell_on_board(cell: Any, width: int, height: int, name: str = "the cell") -> Cell:
    row, column = cell_pair(cell, name)
    if not (0 <= row < height and 0 <= column < width):
        raise InvalidSpec(
            f"{name} ({brief(row)}, {brief(column)}) is off the board: "
            f"rows run from 0 to {height - 1} and columns from 0 to {width - 1}"
        )
    return row, column


def one_of(value: object, names: Collection[str], kind: str) -> str:
    if not isinstance(value, str) or value not in names:
        raise InvalidSpec(f"unknown {kind} {brief(value)}: choose from {', '.join(names)}")
    return value
