"""Where a grid lies in a picture, and the tiles that it cuts out."""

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
    """By `[row, column, y, x, colour]`."""
    rows, columns = (CELL * np.arange(cells)[:, None] + np.arange(TILE) for cells in grid.shape)
    strips = rescaled(pixels, grid)[rows]
    return np.ascontiguousarray(strips.take(columns, axis=2).swapaxes(1, 2))


def rescaled(pixels: Pixels | Floats, grid: Grid) -> Floats:
    """The grid with cells of CELL pixels. Past the picture's edge, its last pixels repeat."""
    left = min(max(int(grid.columns.start - grid.columns.pitch), 0), pixels.shape[1] - 1)
    strip = pixels[:, left : max(int(grid.columns.end + grid.columns.pitch), left + 1)]
    columns = grid.columns._replace(start=grid.columns.start - left)
    lying = np.ascontiguousarray(_rescaled(strip, grid.rows).swapaxes(0, 1))
    return _rescaled(lying, columns).swapaxes(0, 1)


def _rescaled(lines: Pixels | Floats, axis: Axis) -> Floats:
    """Scales the first axis: each new line is the mean of the old ones that it covers."""
    step = axis.pitch / CELL
    width = max(step, 1.0)
    centres = axis.start + (np.arange(axis.cells * CELL + 2 * MARGIN) - MARGIN + 0.5) * step
    low = centres - width / 2
    scaled = np.zeros((len(centres), *lines.shape[1:]), np.float32)
    for tap in range(int(np.ceil(width)) + 1):
        line = np.floor(low) + tap
        share = (np.minimum(line + 1, low + width) - np.maximum(line, low)).clip(0) / width
        taken = lines[line.astype(int).clip(0, len(lines) - 1)]
        scaled += taken * share.astype(np.float32)[:, None, None]
    return scaled
