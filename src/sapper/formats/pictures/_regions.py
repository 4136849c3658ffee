"""Runs and rectangles in small masks."""

import statistics
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from sapper._base import Mask
from sapper.formats.pictures._grid import Floats

Window = tuple[slice, slice]
_Value = TypeVar("_Value", bound=np.generic)


class Strokes(NamedTuple):
    """The runs of set cells along a mask's rows. Those that touch have the same `group`, from 0."""

    rows: NDArray[np.intp]
    starts: NDArray[np.intp]
    stops: NDArray[np.intp]
    groups: NDArray[np.intp]


def strokes_of(mask: Mask) -> Strokes:
    span = mask.shape[1] + 2
    padded = np.zeros((len(mask), span), bool)  # np.pad is far slower.
    padded[:, 1:-1] = mask
    changes = np.flatnonzero(np.diff(padded.ravel()))
    starts, stops = changes[0::2], changes[1::2]
    # Each stroke touches `counts` strokes in the row below, from `first` on.
    first = np.searchsorted(stops, starts + span)
    counts = (np.searchsorted(starts, stops + span, side="right") - first).clip(0)
    upper = np.repeat(np.arange(len(starts)), counts)
    lower = first[upper] + np.arange(len(upper)) - (counts.cumsum() - counts)[upper]
    owner = np.arange(len(starts))
    while (owner[upper] != owner[lower]).any():
        ends = owner[upper], owner[lower]
        np.minimum.at(owner, np.maximum(*ends), np.minimum(*ends))
        while (owner[owner] != owner).any():
            owner = owner[owner]
    groups = (np.cumsum(owner == np.arange(len(owner))) - 1)[owner]
    return Strokes(starts // span, starts % span, stops % span, groups)


def connected(mask: Mask) -> NDArray[np.intp]:
    """Numbers the groups of neighbouring cells that are set, from 1. The other cells get 0."""
    strokes = strokes_of(mask)
    groups = np.zeros(mask.shape, np.intp)
    groups[mask] = np.repeat(strokes.groups + 1, strokes.stops - strokes.starts)
    return groups


class Patch(NamedTuple):
    """Some `cells` of a `window` that reaches two cells beyond them, where the board does."""

    window: Window
    cells: Mask

    @property
    def size(self) -> int:
        return int(np.count_nonzero(self.cells))

    def of(self, values: NDArray[_Value]) -> NDArray[_Value]:
        """The values at its cells, out of those of the whole board."""
        return values[self.window][self.cells]

    def median(self, values: Floats) -> float:
        return float(statistics.median(self.of(values).tolist()))

    def add_to(self, mask: Mask) -> None:
        mask[self.window] |= self.cells


def patches_of(mask: Mask) -> list[Patch]:
    """The groups of neighbouring cells that are set."""
    groups = connected(mask)
    windows = (
        (slice(max(top - 2, 0), bottom + 2), slice(max(left - 2, 0), right + 2))
        for top, left, bottom, right in boxes_of(mask)
    )
    return [Patch(window, groups[window] == group) for group, window in enumerate(windows, 1)]


def boxes_of(mask: Mask) -> list[list[int]]:
    """The top, left, bottom and right of each group of neighbouring cells that are set."""
    strokes = np.array(strokes_of(mask))
    rows, lefts, rights, groups = strokes[:, strokes[-1].argsort()]
    heads = np.flatnonzero(np.diff(groups, prepend=-1))
    sides = [np.minimum.reduceat(values, heads) for values in (rows, lefts)]
    sides += [np.maximum.reduceat(values, heads) for values in (rows + 1, rights)]
    boxes: list[list[int]] = np.transpose(sides).tolist()
    return boxes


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
