"""Array types, and conversions between masks and cells."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from sapper import _checks
from sapper.errors import Cells, InvalidSpec

Mask = NDArray[np.bool_]
Numbers = NDArray[np.int8]
Probabilities = NDArray[np.float64]

_Array = TypeVar("_Array", bound=NDArray[Any])


def frozen(array: _Array) -> _Array:
    """A view that cannot be written to, nor be made writable again."""
    array.setflags(write=False)
    view: _Array = array.view()
    return view


def cells_of(mask: NDArray[Any]) -> Cells:
    """The cells that are set, sorted."""
    rows, columns = mask.nonzero()
    return tuple(zip(rows.tolist(), columns.tolist(), strict=True))


def around(mask: Mask) -> Numbers:
    """How many of each cell's eight neighbours are set."""
    padded = np.pad(mask, 1).view(np.int8)
    across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    counts: Numbers = across[:-2] + across[1:-1] + across[2:] - mask
    return counts


def grid_of(values: Any, name: str, least: int, most: int) -> NDArray[Any]:
    """A user's array, checked to be a grid of whole numbers in a range. Not a copy."""
    try:
        grid = np.asarray(values)
    except ValueError:
        raise InvalidSpec(f"the rows of {name} differ in length") from None
    if grid.ndim != 2:
        raise InvalidSpec(f"{name} must be a grid of rows and columns, not {grid.ndim}-dimensional")
    width, height = _checks.board_size(grid.shape[1], grid.shape[0])
    _checks.require_memory(width, height, 3)
    if grid.dtype.kind not in "biuf":
        raise InvalidSpec(f"{name} must hold whole numbers, not {grid.dtype.name}")
    if grid.dtype.kind == "f" or grid.min() < least or grid.max() > most:
        wrong = ~np.isin(grid, range(least, most + 1))
        if wrong.any():
            row, column = divmod(int(wrong.argmax()), width)
            raise InvalidSpec(
                f"{name} must hold whole numbers from {least} to {most}, "
                f"but ({row}, {column}) holds {grid[row, column]}"
            )
    return grid
