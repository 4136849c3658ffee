"""The secret of a game: where the mines are."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from sapper import _drawing
from sapper._base import (
    REPR_CELLS,
    Cell,
    Header,
    Mask,
    Numbers,
    cells_of,
    frozen,
    grid_of,
)
from sapper._core import Grid, Meter, Minefield
from sapper._text import read_grid, short_words, write_grid
from sapper.errors import FormatError, InvalidSpec
from sapper.spec import Spec
from sapper.topology import GRAPH, Topology, fitted


def _symbols(_: Topology) -> str:
    return ".*"


class Board:
    """A layout of mines, and the cell to open first if it has one. Immutable."""

    __slots__ = ("_mines", "_spec", "_start")

    def __init__(
        self, mines: ArrayLike, start: Cell | None = None, topology: Topology | str | None = None
    ) -> None:
        mask = grid_of(mines, "the mines", 0, 1).astype(np.bool_, order="C")
        height, width = mask.shape
        topology = fitted(topology, width, height)
        if topology.has_holes and (in_holes := cells_of(mask & ~topology.exists)):
            raise InvalidSpec(f"there is a mine at {in_holes[0]}, which is a hole")
        if start is not None:
            start = topology.checked(start, "the start")
            if mask[start]:
                raise InvalidSpec(f"the start {start} is a mine")
        self._mines = frozen(mask)
        self._spec = Spec(width, height, int(np.count_nonzero(mask)), topology)
        self._start = start

    @classmethod
    def _adopt(cls, mines: Mask, spec: Spec, start: Cell | None) -> "Board":
        """A board around a mask that nobody else holds: no copy and no check."""
        board = cls.__new__(cls)
        board._mines, board._spec, board._start = frozen(mines), spec, start
        return board

    @classmethod
    def parse(cls, text: str) -> "Board":
        """Reads Sapper's text: an optional header, then rows of `*` and `.`."""
        header, topology, grid = read_grid(text, _symbols)
        if header.partial or header.cut_off:
            raise FormatError("the header is that of part of a position, but a board is whole")
        board = cls(grid, header.start, topology)
        if header.mines not in (None, board.spec.mines):
            raise FormatError(
                f"the header says {header.mines} mines, but the rows hold {board.spec.mines}"
            )
        return board

    @property
    def mines(self) -> Mask:
        """True where there is a mine, by `[row, column]`. Read-only."""
        return self._mines

    @property
    def numbers(self) -> Numbers:
        """The number that each cell shows once it is open, -1 on a mine and -2 on a hole."""
        field = Minefield(Grid(self.topology), Meter())
        field.lay(self._mines.reshape(-1).view(np.uint8))
        numbers: Numbers = field.numbers()
        return frozen(numbers)

    @property
    def start(self) -> Cell | None:
        return self._start

    @property
    def spec(self) -> Spec:
        return self._spec

    @property
    def topology(self) -> Topology:
        return self._spec.topology

    @property
    def width(self) -> int:
        return self._spec.width

    @property
    def height(self) -> int:
        return self._spec.height

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        alike = self._start == other._start and self._spec == other._spec
        return alike and np.array_equal(self._mines, other._mines)

    def __hash__(self) -> int:
        return hash((self._spec, self._start, self._mines.tobytes()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (self._mines, self._start, None if self.topology.is_plain else self.topology)

    def _header(self) -> Header:
        words = short_words(self.topology)
        return Header(self.width, self.height, self._spec.mines, self._start, topology=words)

    def __str__(self) -> str:
        return write_grid(self._header(), self.topology, self._mines, _symbols)

    def __repr__(self) -> str:
        if self._spec.cells > REPR_CELLS or self.topology.name == GRAPH:
            return f"<Board {self._header()}>"
        return f"Board.parse({str(self)!r})"

    def _svg(self) -> str:
        return _drawing.board_svg(self._header(), self.topology, self.numbers)

    def _repr_svg_(self) -> str | None:
        return self._svg() if self._spec.cells <= REPR_CELLS else None
