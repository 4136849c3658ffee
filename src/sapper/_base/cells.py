"""Cells, and which of them are neighbours. Outside the core, no other module knows that."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]
Cells = tuple[Cell, ...]

# From a cell to each of its neighbours, in rows and columns, in reading order.
STEPS: Cells = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)


def neighbours(cell: Cell, width: int, height: int) -> list[Cell]:
    """In reading order."""
    row, column = cell
    return [
        (r, c)
        for down, right in STEPS
        if 0 <= (r := row + down) < height and 0 <= (c := column + right) < width
    ]


def around(mask: NDArray[np.bool_]) -> NDArray[np.int8]:
    """How many of each cell's neighbours are set."""
    padded = np.zeros((mask.shape[0] + 2, mask.shape[1] + 2), np.int8)  # np.pad is far slower.
    padded[1:-1, 1:-1] = mask
    across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    counts: NDArray[np.int8] = across[:-2] + across[1:-1] + across[2:] - mask
    return counts


def within_steps(cell: Cell, steps: int) -> tuple[slice, slice]:
    """The rows and columns of the cells that so many steps between neighbours can reach."""
    row, column = cell
    return (
        slice(max(row - steps, 0), row + steps + 1),
        slice(max(column - steps, 0), column + steps + 1),
    )


def steps_between(first: Cell, second: Cell) -> int:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]))


def cells_of(mask: NDArray[Any]) -> Cells:
    """The cells that are set, sorted."""
    rows, columns = mask.nonzero()
    return tuple(zip(rows.tolist(), columns.tolist(), strict=True))
