"""Finds how far a board reaches along its lattice, and the sides on which it may go on."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper._base import SIDES, Mask
from sapper.formats.pictures._centring import best_shift, shifted
from sapper.formats.pictures._frame import bordered, find_frame, room_around
from sapper.formats.pictures._grid import CELL, Axis, Floats, Grid, Pixels, cut_tiles
from sapper.formats.pictures._lattice import PLAY, Edges, in_step
from sapper.formats.pictures._looks import copies_among, distances, nearest, thumbnails
from sapper.formats.pictures._network import BLANK, MINE, Guesses, backgrounds, guess
from sapper.formats.pictures._regions import Window, best_window

SMALLEST_SIDE = 4
# A cell that the picture shows so much of can still be read.
_ENOUGH_SHOWN = 2 / 3
_LOOK_AROUND = 3
_MANY_CELLS = 36
# Twins may differ by so many levels of colour, through noise and uneven light.
_ALIKE = 8


class Extent(NamedTuple):
    """A board's whole `cells` as thumbnails, and their backgrounds. Each set holds some of `SIDES`.

    On a `cut` side, part of a further line of cells shows. On a `framed` side, the board is seen
    to end, unless the side is `ringed` and its frame is no part of the game. On a side in
    `lookalikes`, the next line looks like more of the board: each of its tiles has there the flat
    index of the cell that it is like, or -1 if it may be a number.
    """

    grid: Grid
    cells: Floats
    grounds: Floats
    guesses: Guesses
    cut: frozenset[str]
    framed: frozenset[str]
    ringed: frozenset[str]
    lookalikes: dict[str, NDArray[np.intp]]


class _Survey(NamedTuple):
    """A grid's tiles, with a ring of tiles around them, and their thumbnails as `cells`."""

    grid: Grid
    tiles: Floats
    cells: Floats
    guesses: Guesses
    likely: Floats


def find_extent(pixels: Pixels, edges: Edges, lattice: Grid) -> Extent | None:
    """None if the lattice holds no board."""
    if (shift := best_shift(pixels, lattice)) is None:
        return None
    grid = shifted(lattice, shift)
    for attempt in range(8):
        survey = _survey(pixels, grid, _LOOK_AROUND << attempt // 2)
        # The blocks of a JPEG make a lattice too, across a whole sky or wall.
        if survey is None or (attempt == 0 and np.mean(survey.likely[1:-1, 1:-1] > 0.9) < 0.05):
            return None
        window = _settled(survey, _core(survey.likely[1:-1, 1:-1]))
        found = survey.grid.part(*window)
        if min(found.shape) < SMALLEST_SIDE:
            return None
        grid = shifted(in_step(edges, shifted(found, (-shift[0], -shift[1])), PLAY / 4), shift)
        strayed = np.abs(np.subtract(grid.box, found.box)).max() > 0.06 * grid.rows.pitch
        if not (strayed and attempt < 2) and not _hemmed_in(pixels, survey.grid, window):
            return _extent(pixels, survey, window)
    return None


def _core(likely: Floats) -> Window:
    """The rectangle of likely cells, without any other grid that lies across a gap from it."""
    gains = likely - np.float32(0.3)
    window = best_window(gains)
    for lines in (gains[window], gains[window].T):
        lines[lines.max(axis=1) < 0.2] = -gains.size
    solid = best_window(gains)
    # Only where every cell is seen as one is a line of no cells a gap.
    return solid if np.mean(likely[solid] > 0.5) > 0.95 else window


def _extent(pixels: Pixels, survey: _Survey, window: Window) -> Extent | None:
    margins = _margins(survey, window)
    for side in margins:
        window = _moved(window, SIDES.index(side), -1)
    found = survey.grid.part(*window)
    if min(found.shape) < SMALLEST_SIDE:
        return None
    inside = tuple(slice(span.start + 1, span.stop + 1) for span in window)
    guesses = Guesses(*(values[inside] for values in survey.guesses))
    if np.sum(guesses.is_cell > 0) < min(0.3 * guesses.is_cell.size, _MANY_CELLS):
        return None
    if _has_wrong_pitch(survey.likely[inside]):
        return None
    room = room_around(found, pixels)
    cut = _cut_sides(survey, window, room)
    with_ring = survey.tiles[tuple(slice(span.start, span.stop + 2) for span in window)]
    framed, ringed = (sides - cut - margins for sides in find_frame(with_ring, room))
    ringed |= framed & bordered(found, pixels)
    if min(found.shape) == SMALLEST_SIDE:
        # So few lines may be all that a slightly wrong pitch keeps in step with.
        framed = ringed = frozenset()
    lookalikes = _lookalikes(survey, window)
    cells, grounds = survey.cells[inside], backgrounds(survey.tiles)[inside]
    return Extent(found, cells, grounds, guesses, cut, framed, ringed, lookalikes)


def _margins(survey: _Survey, window: Window) -> frozenset[str]:
    """The sides whose outer line is a band of one cell's width, such as a chat's bubble.

    It is blank and hardly seen as cells, and no tile further in is both like it and as faint.
    """
    found = set()
    is_blank = survey.guesses.symbols.argmax(axis=2) == BLANK
    for side, name in enumerate(SIDES):
        cells, is_cell, blank = (
            _facing(values, window, side)[1:-1, 2:-2]
            for values in (survey.cells, survey.guesses.is_cell, is_blank)
        )
        if np.mean(blank[0]) > 0.9 and np.mean(is_cell[0] > 2) < 0.6:
            faces = cells[:, :, 2:-2, 2:-2]
            faint = faces[1:-1][is_cell[1:-1] <= 2]
            if np.median(nearest(faces[0], faint)) > _ALIKE:
                found.add(name)
    return frozenset(found)


def _has_wrong_pitch(likely: Floats) -> bool:
    """Lines of a wrong pitch fall in step with the cells and out again, more than once."""
    for lines in (likely.mean(axis=0), likely.mean(axis=1)):
        in_phase = lines[(lines < 0.2) | (lines > 0.8)] > 0.5
        if np.count_nonzero(np.diff(in_phase)) >= 4:
            return True
    return False


def _likely(guesses: Guesses) -> Floats:
    likely: Floats = 1 / (1 + np.exp(-guesses.is_cell.clip(-20, 20)))
    return likely


def _shown(axis: Axis, size: int, more: int) -> Axis:
    """The axis with more cells at both ends, as far as the picture shows them."""
    first = math.ceil(-axis.start / axis.pitch - (1 - _ENOUGH_SHOWN))
    stop = math.floor((size - axis.start) / axis.pitch + (1 - _ENOUGH_SHOWN))
    return axis.part(max(first, -more), min(stop, axis.cells + more))


def _survey(pixels: Pixels, grid: Grid, more: int) -> _Survey | None:
    grid = Grid(*(_shown(axis, size, more) for axis, size in zip(grid, pixels.shape, strict=False)))
    if min(grid.shape) < SMALLEST_SIDE:
        return None
    tiles = cut_tiles(pixels, grid.part(*(slice(-1, cells + 1) for cells in grid.shape)))
    guesses = Guesses(*map(_ringed, guess(tiles[1:-1, 1:-1])))
    return _Survey(grid, tiles, thumbnails(tiles), guesses, _likely(guesses))


def _ringed(values: Floats) -> Floats:
    """The ring is never taken into the board, so the network is not asked about it."""
    return np.pad(values, [(1, 1), (1, 1)] + [(0, 0)] * (values.ndim - 2))


def _hemmed_in(pixels: Pixels, surveyed: Grid, window: Window) -> bool:
    """Whether the window reaches an end of the survey that is not an end of the picture."""
    for axis, span, size in zip(surveyed, window, pixels.shape, strict=False):
        wider = _shown(axis, size, 1)
        if (span.start == 0 and wider.start < axis.start - 1) or (
            span.stop == axis.cells and wider.end > axis.end + 1
        ):
            return True
    return False


def _facing(values: NDArray[Any], window: Window, side: int) -> NDArray[Any]:
    """The window with the ring around it, turned so that the side is at the top."""
    turned = np.rot90(values[tuple(slice(span.start, span.stop + 2) for span in window)], side)
    return np.rot90(turned, side, (2, 3)) if turned.ndim > 2 else turned


def _moved(window: Window, side: int, outwards: int) -> Window:
    top, right, bottom, left = (outwards * (side == each) for each in range(4))
    rows, columns = window
    return slice(rows.start - top, rows.stop + bottom), slice(
        columns.start - left, columns.stop + right
    )


def _settled(survey: _Survey, window: Window) -> Window:
    """Drops the outer lines that are unlike the rest, and adds the next ones that are like it."""
    names = survey.guesses.symbols.argmax(axis=2)

    def belongs(inner: Window, side: int) -> bool:
        known = survey.cells, survey.likely, names, survey.guesses.is_raised
        return _belongs(*(_facing(values, inner, side) for values in known))

    for side in range(4):
        while min(span.stop - span.start for span in window) > 2:
            smaller = _moved(window, side, -1)
            if belongs(smaller, side):
                break
            window = smaller
    for side in 2 * list(range(4)):
        while True:
            larger = _moved(window, side, 1)
            spans = zip(larger, survey.grid.shape, strict=True)
            if any(span.start < 0 or span.stop > cells for span, cells in spans) or not belongs(
                window, side
            ):
                break
            window = larger
    return window


def _belongs(cells: Floats, likely: Floats, names: NDArray[np.intp], raised: Floats) -> bool:
    """Whether the top line of the ring is part of the board inside the ring."""
    sure = likely[0, 1:-1].mean()
    if sure >= 0.95:
        return not _counts_up(names[0, 1:-1])
    if _is_a_margin(cells, likely, names == BLANK, raised):
        return False
    line, board = cells[0, 1:-1], cells[1:-1, 1:-1].reshape(-1, *cells.shape[2:])
    twins = nearest(line, board)
    faces = line[:, 2:-2, 2:-2]
    strange = nearest(faces, board[:, 2:-2, 2:-2])
    ink = faces.std(axis=(1, 2)).mean(axis=1)
    # The labels of an axis have no twins.
    if (
        _counts_up(names[0, 1:-1])
        or np.mean((names[0, 1:-1] != BLANK) & (strange > 0.7 * ink)) > 0.7
    ):
        return False
    if sure > 0.85 or (_repeats(cells, twins) and (sure > 0.03 or np.median(twins) < 2)):
        return True
    if _is_fenced_off(cells, names == BLANK):
        return False
    # With no lines between cells, a colour of the board that stops at both ends of the line.
    stops = nearest(line, cells[0, (0, -1), :]) > 2 * twins + 6
    plain = strange < 4
    marked = likely[0, 1:-1] > 0.8
    # Or a number or a flag of the board's own, among the board's colours.
    copied = marked & (names[0, 1:-1] != BLANK) & (names[0, 1:-1] < MINE) & (strange < 0.5 * ink)
    # Each such copy makes up for one tile that something lies on.
    if copied.any() and np.mean(marked | (strange < _ALIKE)) + copied.mean() > 0.9:
        return True
    return bool(np.mean(plain | marked) > 0.75 and np.mean(stops | marked) > 0.2)


def _is_a_margin(cells: Floats, likely: Floats, blank: Mask, raised: Floats) -> bool:
    """Whether the top line is not seen as cells, and the skin gives no reason for that."""
    if likely[0, 1:-1].mean() > 0.6:
        return False
    # The other outer lines may be margins too.
    inner = slice(1, -2), slice(2, -2)
    seen, faces = blank[inner] & (likely[inner] > 0.8), cells[:, :, 2:-2, 2:-2]
    apart = np.median(nearest(faces[0, 1:-1], faces[inner][seen]))
    # Blank cells with no lines are not seen as cells, but those of a raised skin would be.
    is_raised_skin = (seen & (raised[inner] > 2)).sum() > 3
    has_lines = seen.sum() > max(0.9 * blank[inner].sum(), 3)
    return bool((has_lines and apart < 2 * _ALIKE) or (is_raised_skin and apart > _ALIKE))


def _is_fenced_off(cells: Floats, blank: Mask) -> bool:
    """Whether a line parts the ring's top from the board, where none parts its blank cells."""
    upper, lower = cells[:-2, 1:-1], cells[1:-1, 1:-1]
    # Down the middle of each tile and the one below it, from clear of one symbol to the next.
    across = np.median(np.concatenate([upper[:, :, -3:], lower[:, :, :3]], axis=2), axis=3)
    ends, between = across[:, :, (0, -1)], across[:, :, 1:-1]
    darker, lighter = ends.min(axis=2) - between.min(axis=2), between.max(axis=2) - ends.max(axis=2)
    lines = np.maximum(darker, lighter).max(axis=2).clip(0)
    inner = lines[1:][blank[1:-2, 1:-1] & blank[2:-1, 1:-1]]
    return len(inner) > 2 and bool(np.quantile(lines[0], 0.3) > 2 * np.median(inner) + _ALIKE)


def _counts_up(names: NDArray[np.intp]) -> bool:
    """The labels of an axis count further than the numbers along a board's edge can."""
    signs = "".join(str(name) if name < BLANK else " " for name in names.tolist())
    runs = ("0123456789"[first : first + 5] for first in range(6))
    return any(run in signs or run[::-1] in signs for run in runs)


def _repeats(cells: Floats, twins: Floats) -> bool:
    """Whether the top line is more like the board than like itself half a cell on."""
    return bool(np.mean(twins + 0.5 < 0.5 * _unevenness(cells)) > 0.6)


def _unevenness(cells: Floats) -> Floats:
    """How each tile of the top line differs from the line half a cell on. A frame is even."""
    half = CELL // 4
    shifted = np.concatenate([cells[0, 1:-1, :, half:], cells[0, 2:, :, :half]], axis=2)
    change: Floats = np.sqrt(((cells[0, 1:-1] - shifted) ** 2).mean(axis=(1, 2, 3)))
    return change


def _lookalikes(survey: _Survey, window: Window) -> dict[str, NDArray[np.intp]]:
    found = {}
    cells = _facing(survey.cells, window, 0)[1:-1, 1:-1]
    distinct, _ = copies_among(cells.reshape(-1, *cells.shape[2:]))
    for side, name in enumerate(SIDES):
        outer = _moved(window, side, 1)
        spans = zip(outer, survey.grid.shape, strict=True)
        if any(span.start < 0 or span.stop > count for span, count in spans):
            continue
        # The far part of the next line may be under a frame.
        near = _facing(survey.cells, window, side)[:, :, CELL // 8 :]
        board = np.rot90(near[1:-1, 1:-1], -side)
        apart = distances(near[0, 1:-1], board[np.divmod(distinct, board.shape[1])])
        alike = apart.min(axis=1) < _ALIKE
        if np.mean(alike | (_facing(survey.likely, window, side)[0, 1:-1] > 0.8)) > 0.75:
            inked = _facing(survey.guesses.symbols.argmax(axis=2), window, side)[0, 1:-1] < BLANK
            found[name] = np.where(alike & ~inked, distinct[apart.argmin(axis=1)], -1)
    return found


def _cut_sides(survey: _Survey, window: Window, room: list[float]) -> frozenset[str]:
    cut = set()
    for side, name in enumerate(SIDES):
        if room[side] < 0.2:
            continue
        # The part of the next line that is nearest to the board.
        depth = int(np.clip(room[side] * CELL / 2, 1, 3))
        near = _facing(survey.cells, window, side)[:, :, -depth:]
        twins = nearest(near[0, 1:-1], near[1:-1, 1:-1].reshape(-1, *near.shape[2:]))
        if _repeats(near, twins):
            cut.add(name)
    return frozenset(cut)
