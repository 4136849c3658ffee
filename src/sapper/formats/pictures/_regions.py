"""Runs and rectangles in small masks."""

import numpy as np
from numpy.typing import NDArray

from sapper._base import Mask, cells_of, neighbours
from sapper.formats.pictures._grid import Floats

Window = tuple[slice, slice]


def connected(mask: Mask) -> NDArray[np.intp]:
    """Numbers the groups of neighbouring cells that are set, from 1. The other cells get 0."""
    height, width = mask.shape
    groups = np.zeros(mask.shape, np.intp)
    cells = cells_of(mask)
    left, count = set(cells), 0
    for first in cells:
        if first not in left:
            continue
        left.remove(first)
        count += 1
        group = [first]
        for cell in group:
            groups[cell] = count
            found = left.intersection(neighbours(cell, width, height))
            left -= found
            group += found
    return groups


def bounds(mask: Mask) -> Window:
    rows, columns = mask.nonzero()
    return (
        slice(int(rows.min()), int(rows.max()) + 1),
        slice(int(columns.min()), int(columns.max()) + 1),
    )


def best_window(scores: Floats) -> Window:
    """The rectangle with the greatest sum."""
    sums = np.pad(scores.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    best, window = -np.inf, (slice(0, 0), slice(0, 0))
    for top in range(len(scores)):
        strips = sums[top + 1 :] - sums[top]
        gains = (strips - np.minimum.accumulate(strips, axis=1))[:, 1:]
        down, last = divmod(int(gains.argmax()), gains.shape[1])
        if gains[down, last] > best:
            best = gains[down, last]
            left = int(strips[down, : last + 1].argmin())
            window = slice(top, top + down + 1), slice(left, last + 1)
    return window
