"""Runs and rectangles in small masks."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper._base import Mask
from sapper.formats.pictures._grid import Floats

Window = tuple[slice, slice]


class Strokes(NamedTuple):
    """The runs of set cells along a mask's rows. Those that touch have the same `group`, from 0."""

    rows: NDArray[np.intp]
    starts: NDArray[np.intp]
    stops: NDArray[np.intp]
    groups: NDArray[np.intp]


def strokes_of(mask: Mask) -> Strokes:
    span = mask.shape[1] + 2
    changes = np.flatnonzero(np.diff(np.pad(mask, ((0, 0), (1, 1))).ravel()))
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
    groups = np.unique(owner, return_inverse=True)[1]
    return Strokes(starts // span, starts % span, stops % span, groups)


def connected(mask: Mask) -> NDArray[np.intp]:
    """Numbers the groups of neighbouring cells that are set, from 1. The other cells get 0."""
    strokes = strokes_of(mask)
    groups = np.zeros(mask.shape, np.intp)
    groups[mask] = np.repeat(strokes.groups + 1, strokes.stops - strokes.starts)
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
