"""Finds the sides on which a frame shows that the board ends.

A part of a board that is pasted on a page has a plain margin too, perhaps behind a sliver of the
next cells. So a frame is a band that is like no part of a cell, and ends within a cell's width.
"""

from typing import NamedTuple

import numpy as np

from sapper._base import SIDES
from sapper.formats.pictures._grid import CELL, MARGIN, Floats, Grid, Pixels

# In levels of colour: the noise along a frame, and the least difference that counts.
_EVEN = 12
_DIFFERENT = 20
_MOST_OF_A_SIDE, _FEW_STEPS = 0.6, 0.2
# In cells: how far the picture must reach beyond the board to show a frame, and a margin too.
_THINNEST = 0.05
_ROOM_FOR_A_MARGIN = 0.6


class Frame(NamedTuple):
    """The `sides` that have a frame, and those of them whose band runs `all_round` the board.

    A border that was drawn round a crop, or a chat's bubble, looks just like such a band.
    """

    sides: frozenset[str]
    all_round: frozenset[str]


def find_frame(tiles: Floats, room: list[float]) -> Frame:
    """Takes the board's tiles with a ring of tiles around them, and the `room_around` it."""
    cells = tiles[:, :, MARGIN:-MARGIN, MARGIN:-MARGIN]
    views = [np.rot90(np.rot90(cells, turns), turns, (2, 3)) for turns in range(len(SIDES))]
    surroundings = [np.median(_means(_above(view)), axis=1) for view in views]
    found = list(map(_band_on_top, views, surroundings))
    bands = {}
    for at, side in enumerate(SIDES):
        band, opposite = found[at], found[at - 2]
        # A thin frame may be just like the border of a cell, but is the same on the opposite side.
        if band is None and _are_alike(surroundings[at], surroundings[at - 2]):
            band = opposite
        if band is not None and room[at] > _THINNEST:
            bands[side] = band
    all_round = (side for side in bands if _runs_all_round(bands[side], surroundings, room))
    return Frame(frozenset(bands), frozenset(all_round))


def bordered(grid: Grid, pixels: Pixels) -> frozenset[str]:
    """The sides beyond which lies only a border that goes round the whole picture.

    Round a crop of a corner, it touches the cells on two sides and is far from them on the others.
    """
    left, top, right, bottom = (max(round(edge), 0) for edge in grid.box)
    rows, columns = (np.linspace(axis.start, axis.end, 7)[1:-1].astype(int) for axis in grid)
    across = pixels[rows].swapaxes(0, 1)
    beyond = (
        pixels[:top, columns][::-1],
        across[right:],
        pixels[bottom:, columns],
        across[:left][::-1],
    )
    bands = [_bands(np.median(lines, axis=1)) for lines in beyond]

    def ends_all(own: Floats) -> bool:
        ends = [other[-len(own) :] for other in bands]
        return all(len(end) == len(own) and _gap(own, end).max() < _DIFFERENT for end in ends)

    return frozenset(
        side for side, own in zip(SIDES, bands, strict=True) if 0 < len(own) <= 2 and ends_all(own)
    )


def _bands(colours: Floats) -> Floats:
    """The colour of each even stretch of three or more lines."""
    steps = np.flatnonzero(_gap(colours[1:], colours[:-1]) > _DIFFERENT) + 1
    found = [band[len(band) // 2] for band in np.split(colours, steps) if len(band) > 2]
    return np.array(found, np.float32)


def room_around(grid: Grid, pixels: Pixels) -> list[float]:
    """How far the picture reaches beyond each side, in cells. Below 0 it cuts through them."""
    left, top, right, bottom = grid.box
    rows, columns = grid.shape
    high, wide = (bottom - top) / rows, (right - left) / columns
    height, width = pixels.shape[:2]
    return [top / high, (width - right) / wide, (height - bottom) / high, left / wide]


def _runs_all_round(band: Floats, surroundings: list[Floats], room: list[float]) -> bool:
    """Where the picture ends beside the cells, the band must be the last thing that it shows."""
    lacking = 0
    for colours, beyond in zip(surroundings, room, strict=True):
        gaps = _gap(band, colours)
        if beyond < _ROOM_FOR_A_MARGIN and gaps[max(int(beyond * CELL) - 1, 0)] > _DIFFERENT:
            return False
        lacking += int(gaps.min() > 2 * _DIFFERENT)
    return lacking < 2  # On one side, a thin band may be lost in the outer cells.


def _above(view: Floats) -> Floats:
    """What lies above each cell of the top row, by `[depth, column, x, colour]`."""
    return np.ascontiguousarray(view[0, 1:-1, ::-1].swapaxes(0, 1))


def _means(above: Floats) -> Floats:
    """The colour of each line of each tile. `mean` is slow along an inner axis."""
    return np.full(CELL, 1 / CELL, np.float32) @ above


def _band_on_top(view: Floats, colours: Floats) -> Floats | None:
    """The colour of the frame above the top row, if it has one. The `colours` go outwards."""
    cells = np.moveaxis(view[1:-1, 1:-1, ::-1], 2, 0)
    # A sliver of cells has a pattern. Pairs of pixels hide most of the dithering of a GIF.
    above = _above(view)[: CELL // 2 + 1]
    along = _means(above)
    above -= along[:, :, None]
    pairs = np.sort(np.moveaxis(above[:, :, 1:] + above[:, :, :-1], 1, 3)) / 2
    quarter = round((pairs.shape[3] - 1) / 4)
    patterns = pairs[..., (quarter, -1 - quarter)]
    ranges = np.ptp(patterns, axis=1).max(axis=2)
    even = ranges.mean(axis=1) < _EVEN
    # It also changes colour from cell to cell, and then the median may be the colour of none.
    even &= np.mean(_gap(colours[: len(even), None], along) < _DIFFERENT, axis=1) > _MOST_OF_A_SIDE
    # A frame may be shaded, but hardly changes its colour between one cell and the next.
    even &= np.mean(_gap(along[:, 1:], along[:, :-1]) > _DIFFERENT, axis=1) < _FEW_STEPS
    for depth in range(CELL // 2):
        # A single line may be only a blend of the cells and the page.
        is_band = even[depth] and even[depth + 1] and _gap(*colours[depth : depth + 2]) < _EVEN
        ends = _gap(colours[depth], colours[depth:]).max() > _DIFFERENT
        if is_band and ends and not _is_in_cells(colours[depth + 1], cells, depth + 1):
            band: Floats = colours[depth + 1]
            return band
    return None


def _are_alike(colours: Floats, others: Floats) -> bool:
    """Whether each has the other's colours at about the same depths."""
    gaps = _gap(colours[:, None], others)
    matches = np.triu(np.tril(gaps < _EVEN, 1), -1)
    # The colours may change in mid-line, so one of each two lines is enough.
    found = np.stack([matches.any(axis=0), matches.any(axis=1)])
    return bool((found[:, 1:] | found[:, :-1]).all())


def _is_in_cells(colour: Floats, cells: Floats, depth: int) -> bool:
    """Whether any cell has a line of just this colour at about this depth.

    Deeper in, a symbol may hide the colour, so the lines just inside the border count too.
    """
    lines = cells[min(depth - 1, 3) : depth + 2]
    candidates = lines[_gap(colour, lines[..., CELL // 2, :]) < _DIFFERENT]
    return bool((np.abs(candidates - colour).max(axis=(1, 2)) < _DIFFERENT).any())


def _gap(colour: Floats, others: Floats) -> Floats:
    gaps: Floats = np.abs(others - colour).max(axis=-1)
    return gaps
