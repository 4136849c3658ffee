"""From pixels to a position, with all that the user should know about it."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from sapper._base import COVERED, Mask, cells_of, checked_sides, numpy_on_one_core, sides_in_words
from sapper.errors import FormatError
from sapper.formats._assumptions import doubtful_cells
from sapper.formats._picture import Picture
from sapper.formats._reading import Reading
from sapper.formats.pictures._cipher import Cipher
from sapper.formats.pictures._decode import as_pixels, decode
from sapper.formats.pictures._extent import Extent, find_extent
from sapper.formats.pictures._flags import with_flags_checked
from sapper.formats.pictures._frame import room_around
from sapper.formats.pictures._grid import Grid, Pixels
from sapper.formats.pictures._kinds import Appearance
from sapper.formats.pictures._lattice import find_edges, lattices
from sapper.formats.pictures._naming import name_cells
from sapper.formats.pictures._plausible import hides_its_ones, is_a_game, is_clear
from sapper.formats.pictures._sides import Bounded, name_and_bound
from sapper.formats.pictures._sure import sure_position
from sapper.formats.pictures._total import Total, find_total, is_counted_whole, usual_total
from sapper.position import Position

_SMALLEST_PICTURE = 40
_MOST_CLIPPED = 0.22  # Of a cell's side: about the margin around a digit.
_ADVICE = (
    "take a screenshot of the whole board, upright, with some cells open, nothing in front of it, "
    "and cells of 12 pixels or more"
)


def read(data: bytes, mines: int | None = None) -> Reading:
    pixels, animated = decode(data)
    return _read(pixels, mines, animated)


def read_pixels(pixels: ArrayLike, mines: int | None = None) -> Reading:
    return _read(as_pixels(pixels), mines, animated=False)


@numpy_on_one_core()
def _read(pixels: Pixels, mines: int | None, animated: bool) -> Reading:
    if min(pixels.shape[:2]) < _SMALLEST_PICTURE:
        raise FormatError(f"no Minesweeper board fits in so small a picture: {_ADVICE}")
    edges = find_edges(pixels)
    tried: list[Extent] = []
    for lattice in lattices(edges):
        if any(_within(lattice, each.grid) and _same_pitch(lattice, each.grid) for each in tried):
            continue
        if (extent := find_extent(pixels, edges, lattice)) is None:
            continue
        if any(_is_misfit(extent.grid, each) for each in tried):
            continue
        tried.append(extent)
        looks = Appearance(extent)
        if bounded := _best_naming(pixels, extent, looks):
            return _reading(pixels, extent, looks, bounded, mines, animated)
    seen = "the animation's first frame" if animated else "the picture"
    if tried:
        raise FormatError(f"{seen} shows a grid, but no game of Minesweeper: {_ADVICE}")
    raise FormatError(f"no Minesweeper board was found in {seen}: {_ADVICE}")


def _best_naming(pixels: Pixels, extent: Extent, looks: Appearance) -> Bounded | None:
    """By the looks of the tiles, or else by the rules alone."""
    found = name_and_bound(extent, partial(name_cells, looks))
    if not (found and is_a_game(pixels, extent, found.named)):
        named = None if extent.cut else Cipher(extent).named()
        if not (named and is_clear(named)):
            return None
        found = name_and_bound(extent, lambda _: named)
    return found if found and not hides_its_ones(found.named) else None


def _within(grid: Grid, other: Grid) -> bool:
    axes = zip(grid, other, strict=True)
    return all(outer.start < (axis.start + axis.end) / 2 < outer.end for axis, outer in axes)


def _same_pitch(grid: Grid, other: Grid) -> bool:
    return all(abs(a.pitch / b.pitch - 1) < 0.01 for a, b in zip(grid, other, strict=True))


def _is_misfit(grid: Grid, tried: Extent) -> bool:
    """A grid that lies askew on plain cells may take their borders for ones."""
    is_plain = bool(np.mean(tried.guesses.is_cell > 2) > 0.6)
    return is_plain and _within(grid, tried.grid) and not _same_pitch(grid, tried.grid)


def _reading(
    pixels: Pixels,
    extent: Extent,
    looks: Appearance,
    bounded: Bounded,
    mines: int | None,
    animated: bool,
) -> Reading:
    grid, (named, unsure, cut) = extent.grid, bounded
    is_usual = mines is not None and mines == usual_total(grid.shape)
    if extent.ringed and not (is_usual or is_counted_whole(pixels, grid, named, extent.ringed)):
        unsure |= extent.ringed
    named, marked = with_flags_checked(looks, named, unsure)
    sure = sure_position(looks, named, unsure, _clipped(grid, pixels))
    if mines is not None:
        total = Total(mines, "given")
    elif cut:
        total = Total(None, None)
    else:
        # A lost game draws over some of its flags.
        may_be_flags = marked | named.mines | (named.doubtful & (sure.clues == COVERED))
        total = find_total(pixels, grid, named, int(may_be_flags.sum()))
    flags = cells_of(named.flags | named.mines)
    likely = Position(named.clues, total.mines, flags, checked_sides(cut))
    if total.source == "given" or (total.source == "counter" and not unsure):
        sure = sure._but(mines=total.mines)
    doubtful = doubtful_cells(sure, likely)

    notes = [f"Read as a screenshot of {sure.width}x{sure.height} cells."]
    if animated:
        notes.append("Only the animation's first frame was read.")
    if cut:
        notes.append(f"The board seems cut off at the {sides_in_words(cut)}.")
    if named.mines.any():
        notes.append("The mines that it shows are read as flags.")
    left, top, right, bottom = (round(float(edge), 1) for edge in grid.box)
    size = pixels.shape[1], pixels.shape[0]
    picture = Picture(size, (left, top, right, bottom), total.source, sure.cut_off, tuple(notes))
    reading = Reading(sure, "picture", " ".join(notes))
    return replace(reading, best_guess=likely, doubtful=doubtful, picture=picture)


def _clipped(grid: Grid, pixels: Pixels) -> Mask:
    """The cells of an outer line that reaches well beyond the picture."""
    clipped = np.zeros(grid.shape, bool)
    for turns, room in enumerate(room_around(grid, pixels)):
        np.rot90(clipped, turns)[0] |= room < -_MOST_CLIPPED
    return clipped
