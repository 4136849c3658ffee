"""What a player sees."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from sapper._base import (
    REPR_CELLS,
    Cell,
    Cells,
    Header,
    Mask,
    Numbers,
    brief,
    cell_on_board,
    cells_of,
    frozen,
    grid_of,
    read_grid,
    whole_number,
    write_grid,
)
from sapper._drawing import position_svg
from sapper.errors import FormatError, InvalidSpec

COVERED = -1
_SYMBOLS = "?012345678F"
_FLAG_SYMBOL = _SYMBOLS.index("F")


class Position:
    """The open numbers, the player's flags and the total of mines. Immutable, with no secret.

    In `clues`, -1 is a covered cell. `mines` counts flagged mines too, and is None if unknown.
    Whether any layout fits is found out when the position is analysed.
    """

    __slots__ = ("_clues", "_flags", "_mines")

    def __init__(
        self, clues: ArrayLike, mines: int | None = None, flags: Iterable[Cell] = ()
    ) -> None:
        grid = grid_of(clues, "the clues", COVERED, 8).astype(np.int8, order="C")
        height, width = grid.shape
        if not isinstance(flags, Iterable):
            raise InvalidSpec(f"the flags must be a list of cells, not {brief(flags)}")
        cells = sorted({cell_on_board(cell, width, height, "the flag") for cell in flags})
        for cell in cells:
            if grid[cell] != COVERED:
                raise InvalidSpec(f"the flag at {cell} is on an open cell")
        self._clues = frozen(grid)
        self._mines = None if mines is None else whole_number(mines, "the number of mines")
        self._flags = tuple(cells)

    @classmethod
    def _adopt(cls, clues: Numbers, mines: int | None, flags: Cells = ()) -> "Position":
        """A position around an array that nobody else holds: no copy and no check."""
        position = cls.__new__(cls)
        position._clues, position._mines, position._flags = frozen(clues), mines, flags
        return position

    @classmethod
    def parse(cls, text: str, mines: int | None = None) -> "Position":
        """Reads Sapper's text: an optional header, then rows of digits, `?` and `F`.

        `mines` takes the place of the header's total.
        """
        header, symbols = read_grid(text, _SYMBOLS)
        if header.start is not None:
            raise FormatError("the header names a start, which a board has and a position has not")
        flagged = symbols == _FLAG_SYMBOL
        clues = symbols.astype(np.int8) + np.int8(COVERED)
        clues[flagged] = COVERED
        return cls(clues, header.mines if mines is None else mines)._flagged_at(flagged)

    def _flagged_at(self, flagged: Mask) -> "Position":
        """With flags from a mask of covered cells, which need no checking one by one."""
        return self._adopt(self._clues, self._mines, cells_of(flagged))

    @property
    def clues(self) -> Numbers:
        """The number on each open cell and -1 elsewhere, by `[row, column]`. Read-only."""
        return self._clues

    @property
    def covered(self) -> Mask:
        """True on covered cells, flagged ones included. Read-only."""
        return frozen(self._clues < 0)

    @property
    def mines(self) -> int | None:
        return self._mines

    @property
    def flags(self) -> Cells:
        return self._flags

    @property
    def width(self) -> int:
        return int(self._clues.shape[1])

    @property
    def height(self) -> int:
        return int(self._clues.shape[0])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        same_notes = (self._mines, self._flags) == (other._mines, other._flags)
        return same_notes and np.array_equal(self._clues, other._clues)

    def __hash__(self) -> int:
        return hash((self.width, self._mines, self._flags, self._clues.tobytes()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self._clues, self._mines, self._flags)

    def _header(self) -> Header:
        return Header(self.width, self.height, self._mines)

    def __str__(self) -> str:
        symbols = self._clues - np.int8(COVERED)
        for cell in self._flags:
            symbols[cell] = _FLAG_SYMBOL
        return write_grid(self._header(), symbols, _SYMBOLS)

    def __repr__(self) -> str:
        if self._clues.size > REPR_CELLS:
            return f"<Position {self._header()}>"
        return f"Position.parse({str(self)!r})"

    def _svg(self) -> str:
        return position_svg(self._header(), self._clues, self._flags)

    def _repr_svg_(self) -> str | None:
        return self._svg() if self._clues.size <= REPR_CELLS else None
