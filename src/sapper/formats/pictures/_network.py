"""The small network that says what one tile shows. `training/pictures` makes its weights."""

import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sapper.formats.pictures._grid import DEPTH, TILE, Floats
from sapper.formats.pictures._looks import copies_among

WEIGHTS = Path(__file__).with_name("weights.npz")

# What a tile can show. The digits stand for themselves, and a MARK is anything else that is
# drawn on a covered cell, such as a question mark or a hint.
BLANK, FLAG, MINE, MARK = 10, 11, 12, 13
SYMBOLS = 14
# With more of a `digit_chance` than this, a tile may show one.
MAYBE_A_DIGIT = 0.15
# The kernel and the stride of each convolution. Two dense layers follow.
CONVOLUTIONS = ((4, 2), (3, 2), (3, 1))

_FACE = slice(5, TILE - 5)
# By `[colour, pixel]`, as places in a flattened tile.
_RING = 3 * np.flatnonzero(np.isin(DEPTH, (2, 3))) + np.arange(3)[:, None]
_LEAST_CONTRAST = 24
# Few enough tiles to stay in the processor's cache.
_BATCH = 32


class Guesses(NamedTuple):
    """For each tile: the log-probability of each symbol, and two log-odds."""

    symbols: Floats
    is_cell: Floats
    is_raised: Floats


def backgrounds(tiles: Floats) -> Floats:
    """The colour behind each tile's symbol: the median of a ring between symbol and border."""
    pixels = tiles.reshape(*tiles.shape[:-3], TILE * TILE * 3)[..., _RING]
    pixels = np.ascontiguousarray(pixels)
    pixels.sort()
    return pixels[..., _RING.shape[1] // 2].copy()


def features(tiles: Floats) -> Floats:
    """How each pixel differs from the background, in each colour and in all, at full contrast."""
    # NumPy is far faster on whole planes than on the three colours of each pixel.
    planes = np.empty((4, len(tiles), TILE, TILE), np.float32)
    np.subtract(np.moveaxis(tiles, 3, 0), backgrounds(tiles).T[..., None, None], out=planes[:3])
    ink = np.abs(planes[:3]).max(axis=0, out=planes[3])
    planes /= ink[:, _FACE, _FACE].max(axis=(1, 2), keepdims=True) + np.float32(_LEAST_CONTRAST)
    return np.stack(list(planes.clip(-1.5, 1.5, out=planes)), axis=-1)


def guess(tiles: Floats) -> Guesses:
    """Takes tiles in an array of any shape, and answers in that shape."""
    shape = tiles.shape[:-3]
    keys = tiles[..., ::2, :, :].astype(np.uint8).reshape(math.prod(shape), -1)
    distinct, places = copies_among(keys)
    batches = np.array_split(distinct, len(distinct) // _BATCH + 1)
    inputs = (features(tiles[np.unravel_index(batch, shape)]) for batch in batches)
    outputs = np.concatenate(list(map(_forward, inputs)))[places].reshape(*shape, -1)
    return Guesses(normalised(outputs[..., :SYMBOLS]), outputs[..., -2], outputs[..., -1])


def normalised(scores: Floats) -> Floats:
    """Log-probabilities along the last axis."""
    scores = scores - scores.max(axis=-1, keepdims=True)
    logs: Floats = scores - np.log(np.exp(scores).sum(axis=-1, keepdims=True))
    return logs


def digit_chance(scores: Floats) -> Floats:
    chance: Floats = np.exp(scores[..., :BLANK]).sum(axis=-1)
    return chance


@cache
def _layers() -> list[tuple[Floats, Floats]]:
    with np.load(WEIGHTS) as stored:
        arrays = [stored[name].astype(np.float32) for name in stored.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


def _forward(values: Floats) -> Floats:
    *convolutions, hidden, last = _layers()
    for (kernel, stride), (weights, bias) in zip(CONVOLUTIONS, convolutions, strict=True):
        windows = _windows(values, kernel, stride)
        count, side = windows.shape[:2]
        # NumPy adds a long row far faster than many short ones.
        values = (windows.reshape(-1, len(weights)) @ weights).reshape(count, -1)
        values += np.tile(bias, side * side)
        values = np.maximum(values, 0, out=values).reshape(count, side, side, -1)
    values = np.maximum(values.reshape(len(values), -1) @ hidden[0] + hidden[1], 0)
    return values @ last[0] + last[1]


def _windows(values: Floats, kernel: int, stride: int) -> Floats:
    """What the kernel sees at each place, by `[tile, y, x, value]`."""
    tile, line, pixel, _ = values.strides
    side = (values.shape[1] - kernel) // stride + 1
    # Each line of a window is copied as one item.
    shape, strides = (len(values), side, side, kernel), (tile, stride * line, stride * pixel, line)
    lines = np.ndarray(shape, f"V{kernel * pixel}", values, 0, strides)
    return lines.copy().view(np.float32)
