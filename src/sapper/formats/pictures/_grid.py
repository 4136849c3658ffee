"""Where a grid lies in a picture, and the tiles that it cuts out."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]

# A tile is a cell scaled to CELL pixels a side, with a margin that shows the lines around it.
CELL = 20
MARGIN = 2
TILE = CELL + 2 * MARGIN
# How far inside its cell each pixel of a tile lies: 0 on the cell's border.
_INWARDS = np.minimum(np.arange(TILE), np.arange(TILE)[::-1]) - MARGIN
DEPTH = np.minimum.outer(_INWARDS, _INWARDS)


class Axis(NamedTuple):
    """`count` cells of `pitch` pixels each, of which the first begins at `start`."""

    start: float
    pitch: float
    cells: int

    @property
    def end(self) -> float:
        return self.start + self.pitch * self.cells

    def part(self, first: int, stop: int) -> "Axis":
        """The cells from `first` up to `stop`, which may lie beyond either end."""
        return Axis(self.start + first * self.pitch, self.pitch, stop - first)


class Grid(NamedTuple):
    rows: Axis
    columns: Axis

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows.cells, self.columns.cells

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        return self.columns.start, self.rows.start, self.columns.end, self.rows.end

    def part(self, rows: slice, columns: slice) -> "Grid":
        return Grid(
            self.rows.part(rows.start, rows.stop), self.columns.part(columns.start, columns.stop)
        )


def cut_tiles(pixels: Pixels | Floats, grid: Grid) -> Floats:
    """By `[row, column, y, x, colour]`. Past the picture's edge, its last pixels repeat."""
    ys, down = _samples(grid.rows, pixels.shape[0])
    xs, across = _samples(grid.columns, pixels.shape[1])
    strips, xs = pixels[:, xs.min() : xs.max() + 1], xs - xs.min()
    # With each pixel's colours side by side, a row of tiles is two products of matrices.
    places = (3 * xs[..., None] + np.arange(3)).reshape(len(xs), -1)
    across = np.kron(across.swapaxes(1, 2), np.eye(3, dtype=np.float32))
    tiles = np.empty((*grid.shape, TILE, TILE * 3), np.float32)
    for row, lines, shares in zip(tiles, ys, down, strict=True):
        strip = shares @ strips[lines].reshape(len(lines), -1).astype(np.float32)
        np.matmul(strip.take(places, axis=1).swapaxes(0, 1), across, out=row)
    return tiles.reshape(*grid.shape, TILE, TILE, 3)


def _samples(axis: Axis, size: int) -> tuple[NDArray[np.intp], Floats]:
    """The lines of pixels under each tile, and their shares by `[cell, line of the tile, line]`.

    Each line of a tile is the mean of the old ones that it covers.
    """
    step = axis.pitch / CELL
    width = max(step, 1.0)
    places = CELL * np.arange(axis.cells)[:, None] + np.arange(TILE) - MARGIN + 0.5
    low = (axis.start + places * step - width / 2)[..., None]
    lines = np.floor(low[:, :1]) + np.arange(math.ceil((TILE - 1) * step + width) + 1)
    shares = (np.minimum(lines + 1, low + width) - np.maximum(lines, low)).clip(0) / width
    return lines[:, 0].astype(np.intp).clip(0, size - 1), shares.astype(np.float32)
