"""What a player tells a caller in Python. Games played inside the core make none of these."""

from typing import NamedTuple

from sapper._base import Cell, Cells


class Rival(NamedTuple):
    """A cell that was considered and not chosen. `win_probability` is exact, or None."""

    cell: Cell
    risk: float
    win_probability: float | None = None


class FiftyFiftyGuess(NamedTuple):
    """The cell is a mine only as part of a 50/50. Unless that is `certain`, it may not form."""

    certain: bool


class EnclosedGuess(NamedTuple):
    """Perfect play in a region that nothing outside can affect `wins` some of its `layouts`."""

    wins: int
    layouts: int


class SearchedGuess(NamedTuple):
    """Perfect play `wins` some of the position's `layouts`. The best of the `rivals` is first."""

    wins: int
    layouts: int
    rivals: tuple[Rival, ...]


class WeighedGuess(NamedTuple):
    """The best score of a look ahead. The best of the `rivals` is first.

    `stake` is the chance that the cell lies in a coming 50/50, and `progress` the chance that a
    safe move follows if the cell is safe.
    """

    stake: float
    progress: float
    rivals: tuple[Rival, ...]


Grounds = FiftyFiftyGuess | EnclosedGuess | SearchedGuess | WeighedGuess


class Choice(NamedTuple):
    """A move. `method` is one of `METHODS`, and only a look-ahead player's guess has `grounds`."""

    cell: Cell
    method: str
    risk: float
    grounds: Grounds | None = None


class Overview(NamedTuple):
    """A counted position's lowest risk, its 50/50s, and the cells that can show only one number."""

    least_risk: float
    fifty_fifties: tuple[Cells, ...]
    dead: Cells
