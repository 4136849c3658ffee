"""From pixels to a position, with all that the user should know about it."""

from collections.abc import Collection
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from sapper._base import COVERED, Cells, cells_of
from sapper.errors import FormatError
from sapper.formats._picture import Picture
from sapper.formats._reading import Reading
from sapper.formats.pictures._cipher import Cipher
from sapper.formats.pictures._decode import as_pixels, decode
from sapper.formats.pictures._extent import SIDES, Extent, find_extent
from sapper.formats.pictures._flags import with_flags_checked
from sapper.formats.pictures._grid import Grid, Pixels
from sapper.formats.pictures._kinds import Appearance
from sapper.formats.pictures._lattice import find_edges, lattices
from sapper.formats.pictures._naming import Named, name_cells
from sapper.formats.pictures._plausible import hides_its_ones, is_a_game, is_clear
from sapper.formats.pictures._rules import padded, padding
from sapper.formats.pictures._sides import Bounded, leaning_on, name_and_bound
from sapper.formats.pictures._total import USUAL_TOTALS, Total, find_total, usual_total
from sapper.position import Position

_MOST_NAMED = 8
# The boards of which a picture may show one end.
_LARGER_BOARDS = {**USUAL_TOTALS, (10, 10): 10}
_SMALLEST_PICTURE = 40
_ADVICE = (
    "take a screenshot of the whole board, upright, with some cells open, nothing in front of it, "
    "and cells of 12 pixels or more"
)


def read(data: bytes, mines: int | None = None) -> Reading:
    pixels, animated = decode(data)
    return _read(pixels, mines, animated)


def read_pixels(pixels: ArrayLike, mines: int | None = None) -> Reading:
    return _read(as_pixels(pixels), mines, animated=False)


def _read(pixels: Pixels, mines: int | None, animated: bool) -> Reading:
    if min(pixels.shape[:2]) < _SMALLEST_PICTURE:
        raise FormatError(f"no Minesweeper board fits in so small a picture: {_ADVICE}")
    edges = find_edges(pixels)
    tried: list[Grid] = []
    for lattice in lattices(edges):
        if any(_within(lattice, grid) for grid in tried):
            continue
        if (extent := find_extent(pixels, edges, lattice)) is None:
            continue
        tried.append(extent.grid)
        if bounded := _best_naming(pixels, extent):
            notes = ["Only the animation's first frame was read."] if animated else []
            return _finished(pixels, extent, bounded, mines, notes)
    seen = "the animation's first frame" if animated else "the picture"
    if tried:
        raise FormatError(f"{seen} shows a grid, but no game of Minesweeper: {_ADVICE}")
    raise FormatError(f"no Minesweeper board was found in {seen}: {_ADVICE}")


def _best_naming(pixels: Pixels, extent: Extent) -> Bounded | None:
    """By the looks of the tiles, or by the rules alone if that leaves less in doubt."""
    looks = Appearance(extent)
    best = name_and_bound(extent, partial(name_cells, looks))
    if best and not is_a_game(pixels, extent, best.named):
        best = None
    if (doubts := best.named.doubts.sum() if best else np.inf) > 0:
        rival = name_and_bound(extent, Cipher(extent).named)
        if rival and best:
            rival = rival._replace(named=_disputed(rival.named, best.named))
        if rival and is_clear(rival.named) and rival.named.doubts.sum() < doubts:
            best = rival
    if best is None:
        return None
    named = with_flags_checked(looks, best.named, best.cut)
    return None if hides_its_ones(named) else best._replace(named=named)


def _disputed(named: Named, other: Named) -> Named:
    """Doubts the numbers that another reading is sure are other numbers."""
    differ = (named.clues > 0) & (other.clues > 0) & (named.clues != other.clues)
    return named._replace(doubtful=named.doubtful | (differ & ~other.doubtful))


def _within(lattice: Grid, grid: Grid) -> bool:
    return all(
        abs(axis.pitch / other.pitch - 1) < 0.01
        and other.start < (axis.start + axis.end) / 2 < other.end
        for axis, other in zip(lattice, grid, strict=True)
    )


def _finished(
    pixels: Pixels, extent: Extent, bounded: Bounded, mines: int | None, notes: list[str]
) -> Reading:
    named, cut, unsure, unseen = bounded
    clues, doubtful = named.clues.copy(), named.doubtful.copy()
    if cut:
        unused = "No total of mines is" if mines is None else "The given total of mines is not"
        total = Total(None, None, f"{unused} used, since it would count unseen cells.")
        if cut - unseen:
            notes.append(f"The board is cut off at the {_listed(cut - unseen)}.")
        if unseen:
            notes.append(f"The board's edge cannot be seen at the {_listed(unseen)}.")
        notes.append("A line of covered cells there stands for the part that is not shown.")
    elif mines is not None:
        total = Total(mines, "given", f"The total is {mines} mines, as given.")
    else:
        total = find_total(pixels, extent.grid, named)
    if unsure and (cut or not _is_whole(clues.shape, unsure, total)):
        notes.append(f"The board may be cut off at the {_listed(unsure)}, where the picture ends.")
        if total.source != "given" and not cut:
            total = Total(None, None, "No total of mines is used, since it may count unseen cells.")
        for side in (side for side in SIDES if side in unsure):
            leaning = leaning_on(clues, side, cut)
            clues[leaning], doubtful[leaning] = COVERED, True
        if (clues != named.clues).any():
            notes.append("The numbers along that edge are left out: show the board's frame too.")
    if named.mines.any():
        notes.append("The mines that the picture shows are read as flags.")

    (top, bottom), (left, right) = margins = padding(cut)
    height, width = clues.shape
    grid = extent.grid.part(slice(-top, height + bottom), slice(-left, width + right))
    x, y, far_x, far_y = (round(float(edge), 1) for edge in grid.box)
    flags = cells_of(np.pad(named.flags | named.mines, margins))
    position = Position(padded(clues, cut), total.mines, flags)
    to_check = cells_of(np.pad(doubtful, margins))
    notes = [
        f"Read as a screenshot of {position.width}x{position.height} cells.",
        *notes,
        total.note,
    ]
    if to_check:
        notes.append(_advice_to_check(to_check))
    picture = Picture(
        (pixels.shape[1], pixels.shape[0]),
        (x, y, far_x, far_y),
        total.source,
        tuple(side for side in SIDES if side in cut),
        tuple(notes),
    )
    return Reading(position, "picture", " ".join(notes)).but(doubtful=to_check, picture=picture)


def _advice_to_check(cells: Cells) -> str:
    named = " ".join(f"{row},{column}" for row, column in cells[:_MOST_NAMED])
    rest = f" and {len(cells) - _MOST_NAMED} more" if len(cells) > _MOST_NAMED else ""
    return f"Check the doubtful {'cell' if len(cells) == 1 else 'cells'} {named}{rest}."


def _is_whole(shape: tuple[int, ...], unsure: Collection[str], total: Total) -> bool:
    """Whether a board that reaches the picture's edge ends there.

    It does if its size is a usual one, unless it could be one end of a larger usual board
    that the count of mines does not rule out.
    """
    if (usual := usual_total(shape)) is None:
        return False
    counted = total.mines == usual and total.source in ("counter", "given")
    lopsided = [(SIDES[side] in unsure) != (SIDES[side + 2] in unsure) for side in (0, 1)]
    return not any(
        all(
            other >= own if free else other == own
            for other, own, free in zip(size, shape, lopsided, strict=True)
        )
        for sides, mines in _LARGER_BOARDS.items()
        if mines == usual or not counted
        for size in (sides, sides[::-1])
        if size != shape
    )


def _listed(sides: Collection[str]) -> str:
    *first, last = (side for side in SIDES if side in sides)
    return f"{', '.join(first)} and {last}" if first else last
