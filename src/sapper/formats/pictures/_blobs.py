"""Finds the letters, digits and icons in part of a picture, as blobs of ink."""

from typing import NamedTuple

import numpy as np

from sapper._base import Mask
from sapper.formats.pictures._grid import Axis, Floats, Grid, Pixels, cut_tiles
from sapper.formats.pictures._network import BLANK, FLAG, MINE, guess
from sapper.formats.pictures._regions import boxes_of

_LEAST_CONTRAST = 40
_MOST_STROKES = 40_000
# The share of a tile's height that a blob is scaled to.
_FILL = 0.62
_SURE = np.log(0.9)


class Blob(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def width(self) -> int:
        return self.right - self.left


def inks_of(pixels: Pixels, reach: int) -> list[Mask]:
    """What is lighter, darker and redder than all that lies within `reach` of it."""
    red, green, blue = (pixels[..., colour].astype(np.float32) for colour in range(3))
    grey = 0.3 * red + 0.59 * green + 0.11 * blue
    lighter = grey - _blurred(_blurred(grey, reach).T, reach).T
    masks = [red - np.maximum(green, blue) > 100]
    for ink in (lighter, -lighter):
        # Small letters touch unless each stroke is cut at half its own strength.
        peak = np.pad(ink, 1)
        peak = np.maximum(np.maximum(peak[:-2], peak[1:-1]), peak[2:])
        peak = np.maximum(np.maximum(peak[:, :-2], peak[:, 1:-1]), peak[:, 2:])
        masks.append((ink > _LEAST_CONTRAST / 2) & (ink > 0.35 * peak) & (peak > _LEAST_CONTRAST))
    return masks


def _blurred(values: Floats, reach: int) -> Floats:
    sums = np.pad(values, ((reach + 1, reach), (0, 0)), "edge").cumsum(axis=0)
    span = 2 * reach + 1
    means: Floats = (sums[span:] - sums[:-span]) / np.float32(span)
    return means


def blobs_in(ink: Mask) -> list[Blob]:
    """The box around each piece of ink. None at all in a mask as busy as a photograph."""
    if not 0 < np.count_nonzero(np.diff(ink, prepend=False)) <= 2 * _MOST_STROKES:
        return []
    return [Blob(*box) for box in boxes_of(ink)]


def names_of(pixels: Pixels, blobs: list[Blob]) -> list[str]:
    """A digit, `*` for a flag or a mine, or `?`."""
    scores = guess(np.stack([_tile_of(pixels, blob) for blob in blobs])).symbols
    known = {digit: str(digit) for digit in range(BLANK)} | {FLAG: "*", MINE: "*"}
    return [known.get(int(each.argmax()), "?") if each.max() > _SURE else "?" for each in scores]


def _tile_of(pixels: Pixels, blob: Blob) -> Floats:
    """The blob alone on its background, as if it were the symbol of a cell."""
    patch = pixels[max(blob.top - 1, 0) : blob.bottom + 1, max(blob.left - 1, 0) : blob.right + 1]
    side = max(blob.height, blob.width) / _FILL
    sheet = np.empty((patch.shape[0] + 4, patch.shape[1] + 4, 3), np.uint8)
    sheet[:] = np.sort(np.concatenate([patch[0], patch[-1]]), axis=0)[patch.shape[1]]
    sheet[2:-2, 2:-2] = patch
    grid = Grid(*(Axis((size - side) / 2, side, 1) for size in sheet.shape[:2]))
    tile: Floats = cut_tiles(sheet, grid)[0, 0]
    return tile
