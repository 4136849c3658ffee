"""Cells, as pairs of a row and a column."""

from typing import Any

from numpy.typing import NDArray

Cell = tuple[int, int]
Cells = tuple[Cell, ...]


def cells_of(mask: NDArray[Any]) -> Cells:
    """The cells that are set, sorted."""
    rows, columns = mask.nonzero()
    return tuple(zip(rows.tolist(), columns.tolist(), strict=True))
