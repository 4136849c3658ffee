"""Finds the sides on which a frame shows that the board ends.

A part of a board that is pasted on a page has a plain margin too, perhaps behind a sliver of the
next cells. So a frame is a band that is like no part of a cell, with something else behind it.
"""

import numpy as np

from sapper._base import SIDES
from sapper.formats.pictures._grid import CELL, MARGIN, Floats, Grid, Pixels, rescaled

# How many cells beyond the board are looked at.
_REACH = 2
# In levels of colour: the noise along a frame, and the least difference that counts.
_EVEN = 12
_DIFFERENT = 20


def framed_sides(pixels: Pixels, grid: Grid) -> frozenset[str]:
    wider = grid.part(*(slice(-_REACH, cells + _REACH) for cells in grid.shape))
    scaled = rescaled(pixels, wider)[MARGIN:-MARGIN, MARGIN:-MARGIN]
    return frozenset(
        side for turns, side in enumerate(SIDES) if _has_frame_on_top(np.rot90(scaled, turns))
    )


def _has_frame_on_top(scaled: Floats) -> bool:
    outside = _REACH * CELL
    # Both by `[depth, ..., x, colour]`, where the depth counts lines of pixels upwards.
    beyond = scaled[outside - 1 :: -1, outside:-outside].reshape(outside, -1, CELL, 3)
    board = scaled[outside:-outside, outside:-outside][::-1]
    cells = board.reshape(-1, CELL, beyond.shape[1], CELL, 3).swapaxes(0, 1)

    lines = np.median(beyond, axis=1)
    colours = lines.mean(axis=1)
    steps = np.abs(np.diff(beyond.mean(axis=2), axis=1)).max(axis=2)
    even = (np.ptp(lines, axis=1).max(axis=1) < _EVEN) & (np.quantile(steps, 0.8, axis=1) < _EVEN)
    for depth in range(CELL // 2):
        # A single line may be only a blend of the cells and the page.
        is_band = even[depth] and even[depth + 1] and _gap(*colours[depth : depth + 2]) < _EVEN
        ends = _gap(colours[depth], colours[depth:]).max() > _DIFFERENT
        if is_band and ends and not _is_in_cells(colours[depth + 1], cells, depth + 1):
            return True
    return False


def _is_in_cells(colour: Floats, cells: Floats, depth: int) -> bool:
    """Whether any cell has a line of just this colour at about this depth.

    Deeper in, a symbol may hide the colour, so the lines just inside the border count too.
    """
    lines = cells[min(depth - 1, 3) : depth + 2]
    return bool(_gap(colour, lines).max(axis=-1).min() < _DIFFERENT)


def _gap(colour: Floats, others: Floats) -> Floats:
    gaps: Floats = np.abs(others - colour).max(axis=-1)
    return gaps
