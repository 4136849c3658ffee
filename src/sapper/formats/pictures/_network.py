"""The small network that says what one tile shows. `training/pictures` makes its weights."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sapper.formats.pictures._grid import DEPTH, TILE, Floats

WEIGHTS = Path(__file__).with_name("weights.npz")

# What a tile can show. The digits stand for themselves, and a MARK is anything else that is
# drawn on a covered cell, such as a question mark or a hint.
BLANK, FLAG, MINE, MARK = 10, 11, 12, 13
SYMBOLS = 14
# The kernel and the stride of each convolution. Two dense layers follow.
CONVOLUTIONS = ((4, 2), (3, 2), (3, 1))

_FACE = slice(5, TILE - 5)
_RING = np.isin(DEPTH, (2, 3))
_LEAST_CONTRAST = 24
_BATCH = 256


class Guesses(NamedTuple):
    """For each tile: the log-probability of each symbol, and two log-odds."""

    symbols: Floats
    is_cell: Floats
    is_raised: Floats


def backgrounds(tiles: Floats) -> Floats:
    """The colour behind each tile's symbol: the median of a ring between symbol and border."""
    pixels = tiles[..., _RING, :]
    middle = pixels.shape[-2] // 2
    return np.sort(pixels, axis=-2)[..., middle, :]


def features(tiles: Floats) -> Floats:
    """How each pixel differs from the background, in each colour and in all, at full contrast."""
    change = tiles - backgrounds(tiles)[:, None, None]
    size = np.abs(change)
    ink = np.maximum(np.maximum(size[..., 0], size[..., 1]), size[..., 2])
    contrast = ink[:, _FACE, _FACE].max(axis=(1, 2)) + np.float32(_LEAST_CONTRAST)
    both = np.concatenate([change, ink[..., None]], axis=-1)
    both /= contrast[:, None, None, None]
    return both.clip(-1.5, 1.5, out=both)


def guess(tiles: Floats) -> Guesses:
    """Takes tiles in an array of any shape, and answers in that shape."""
    flat = tiles.reshape(-1, TILE, TILE, 3)
    # Most of a screenshot repeats exactly.
    first: dict[bytes, int] = {}
    keys = flat[:, ::2, ::2].astype(np.uint8)
    copies = [first.setdefault(key.tobytes(), index) for index, key in enumerate(keys)]
    distinct, places = np.unique(copies, return_inverse=True)
    batches = np.array_split(distinct, len(distinct) // _BATCH + 1)
    outputs = np.concatenate([_forward(features(flat[batch])) for batch in batches])
    outputs = outputs[places].reshape(*tiles.shape[:-3], -1)
    return Guesses(normalised(outputs[..., :SYMBOLS]), outputs[..., -2], outputs[..., -1])


def normalised(scores: Floats) -> Floats:
    """Log-probabilities along the last axis."""
    scores = scores - scores.max(axis=-1, keepdims=True)
    logs: Floats = scores - np.log(np.exp(scores).sum(axis=-1, keepdims=True))
    return logs


@cache
def _layers() -> list[tuple[Floats, Floats]]:
    with np.load(WEIGHTS) as stored:
        arrays = [stored[name].astype(np.float32) for name in stored.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


def _forward(values: Floats) -> Floats:
    *convolutions, hidden, last = _layers()
    for (kernel, stride), (weights, bias) in zip(CONVOLUTIONS, convolutions, strict=True):
        windows = sliding_window_view(values, (kernel, kernel), axis=(1, 2))[:, ::stride, ::stride]
        patches = np.moveaxis(windows, 3, 5).reshape(-1, len(weights))
        values = np.maximum(patches @ weights + bias, 0).reshape(*windows.shape[:3], -1)
    values = np.maximum(values.reshape(len(values), -1) @ hidden[0] + hidden[1], 0)
    return values @ last[0] + last[1]
