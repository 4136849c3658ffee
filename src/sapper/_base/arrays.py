"""Array types, and checks on users' arrays."""

from collections.abc import Iterable
from itertools import chain
from numbers import Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from sapper._base.cells import Cell
from sapper._base.checks import board_size
from sapper._base.machine import require_memory
from sapper._base.wording import brief
from sapper.errors import InvalidSpec

Mask = NDArray[np.bool_]
Numbers = NDArray[np.int8]
Probabilities = NDArray[np.float64]

# In an array of clues: a cell that is not known to be open, and an open one with no number.
COVERED, NUMBERLESS = -1, -2

_Array = TypeVar("_Array", bound=NDArray[Any])


def frozen(array: _Array) -> _Array:
    """A view that cannot be written to, nor be made writable again."""
    array.setflags(write=False)
    view: _Array = array.view()
    return view


def mask_of(grid: NDArray[Any], cells: Iterable[Cell]) -> Mask:
    """True on these cells, in the shape of `grid`."""
    mask = np.zeros(grid.shape, np.bool_)
    places = np.fromiter(chain.from_iterable(cells), np.intp)
    mask[places[::2], places[1::2]] = True
    return mask


def grid_of(values: Any, name: str, least: int, most: int) -> NDArray[Any]:
    """A user's array, checked to be a grid of whole numbers in a range. It may be a view."""
    try:
        grid = np.asarray(values)
    except ValueError:
        raise InvalidSpec(f"the rows of {name} differ in length") from None
    if grid.ndim != 2:
        raise InvalidSpec(f"{name} must be a grid of rows and columns, not {grid.ndim}-dimensional")
    width, height = board_size(grid.shape[1], grid.shape[0])
    require_memory(width, height, 3)
    if grid.dtype.kind not in "biuf":
        cells = np.asarray(values, object).flat  # NumPy has made text of every cell if one is.
        misfits = (brief(cell) for cell in cells if not isinstance(cell, Real))
        misfit = next(misfits, grid.dtype.name)
        raise InvalidSpec(f"{name} must hold whole numbers from {least} to {most}, not {misfit}")
    if grid.dtype.kind == "b":
        # A true byte may hold anything but 0, as in Pillow's arrays, and the core reads bytes.
        grid = grid.view(np.uint8) != 0
    if grid.dtype.kind == "f" or grid.min() < least or grid.max() > most:
        wrong = ~np.isin(grid, range(least, most + 1))
        if wrong.any():
            row, column = divmod(int(wrong.argmax()), width)
            raise InvalidSpec(
                f"{name} must hold whole numbers from {least} to {most}, "
                f"but ({row}, {column}) holds {grid[row, column]}"
            )
    return grid
