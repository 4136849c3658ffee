"""A small topology that stands for the surroundings of some cells of a large one."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np

from sapper._base import Cell, Mask
from sapper.topology._lattices import alternates, reach_of
from sapper.topology._topology import Topology, lattice

# Patches come in few sizes, so that the engines for them are reused.
_SIZE_STEP = 16
# A graph up to this size costs less as a whole than a new one for each patch would.
_SMALL_GRAPH = 5_000


class Patch:
    """Some `rows` and `columns` of a board, as a board of their own with this `topology`.

    Cells that are neighbours here are neighbours there. The patch may not know of the board's
    holes, so the clues that are put on it have to leave those open with no number.
    """

    def __init__(
        self, board: Topology, topology: Topology, rows: Sequence[int], columns: Sequence[int]
    ) -> None:
        self.topology = topology
        self._board, self._rows, self._columns = board, rows, columns
        self._row_place, self._column_place = (
            lines.index if isinstance(lines, range) else _places(lines).__getitem__
            for lines in (rows, columns)
        )

    @classmethod
    def whole(cls, board: Topology) -> "Patch":
        return cls(board, board, range(board.height), range(board.width))

    @classmethod
    def around(cls, board: Topology, cells: Sequence[Cell], across: int = 0) -> "Patch":
        """Holds the cells and all their neighbours, and is at least about so many `across`."""
        if board.steps is None:
            return cls._of_graph(board, cells, across)
        sizes = board.height, board.width
        axes = zip(*cells, strict=True), sizes, reach_of(board.steps), alternates(board.steps)
        rows, columns = (_lines(*axis, board.wrap, across) for axis in zip(*axes, strict=True))
        if len(rows) > board.height or len(columns) > board.width:  # It would meet itself.
            return cls.whole(board)
        return cls(board, lattice(board.name, len(columns), len(rows)), rows, columns)

    @classmethod
    def _of_graph(cls, board: Topology, cells: Sequence[Cell], across: int) -> "Patch":
        if board.size <= _SMALL_GRAPH:
            return cls.whole(board)
        kept = {near for cell in cells for near in (cell, *board.neighbours(cell))}
        kept.update(islice(board.nearest_first(cells[0]), across**2))
        columns = sorted(column for _, column in kept)
        places = _places(columns)
        lists = ([places[c] for _, c in board.neighbours((0, i)) if c in places] for i in columns)
        return cls(board, Topology.from_neighbours(lists), range(1), columns)

    def place(self, cell: Cell) -> Cell:
        """Where a cell of the board is in the patch."""
        return self._row_place(cell[0]), self._column_place(cell[1])

    def cell(self, place: Cell) -> Cell:
        """The cell of the board at a place in the patch."""
        return self._rows[place[0]], self._columns[place[1]]

    @property
    def index(self) -> Any:
        """Picks the patch out of an array of the board."""
        rows, columns = self._rows, self._columns
        if isinstance(rows, range) and isinstance(columns, range):
            return np.s_[rows.start : rows.stop, columns.start : columns.stop]
        return np.ix_(rows, columns)

    def rim(self) -> Mask:
        """The places that may have a neighbour outside the patch."""
        board, patch = self._board, self.topology
        rim = np.zeros((patch.height, patch.width), np.bool_)
        if patch is board:
            return rim
        if board.steps is None:
            for place in patch.cells:
                rim[place] = len(patch.neighbours(place)) < len(board.neighbours(self.cell(place)))
            return rim
        axes = (rim, rim.T), (self._rows, self._columns), (board.height, board.width)
        for view, lines, size, reach in zip(*axes, reach_of(board.steps), strict=True):
            view[:reach] |= board.wrap or lines[0] > 0
            view[-reach:] |= board.wrap or lines[-1] < size - 1
        return rim


def _places(lines: Sequence[int]) -> dict[int, int]:
    return {line: place for place, line in enumerate(lines)}


def _lines(
    wanted: Sequence[int], size: int, reach: int, alternating: bool, wraps: bool, least: int
) -> Sequence[int]:
    """A run of rows, or of columns, that has the wanted ones and `reach` more on each side."""
    if wraps:  # Each is counted the short way round from the first.
        opposite = wanted[0] - size // 2
        wanted = [opposite + (line - opposite) % size for line in wanted]
    low, needed = min(wanted) - reach, max(wanted) - min(wanted) + 2 * reach + 1
    length = max(least, needed + -needed % _SIZE_STEP)
    start = low - (length - needed) // 2
    if not wraps:
        length = min(length, size)
        start = max(0, min(start, size - length))
    lines = range(start - start % 2 if alternating else start, start + length)
    return [line % size for line in lines] if wraps else lines
