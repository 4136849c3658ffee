"""How alike tiles look. Within one picture, like tiles repeat."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sapper._base import Mask
from sapper.formats.pictures._grid import CELL, DEPTH, MARGIN, Floats
from sapper.formats.pictures._network import backgrounds

_INSIDE = slice(MARGIN, -MARGIN)
_DEPTH = DEPTH[_INSIDE, _INSIDE][::2, ::2] // 2
_MOST_COMPARED = 1_500
# Symbols are twins if they differ by less than this share of their own ink.
_TWINS = 0.33
_CLEARLY = 1.3
_MOST_MODELS = 24
# The least difference, in levels of colour, that a player would be meant to see.
_VISIBLE = 18


def thumbnails(tiles: Floats) -> Floats:
    """Each cell without its margin, at half the size, which hides noise and small shifts."""
    cells = tiles[..., _INSIDE, _INSIDE, :]
    pairs = cells[..., 0::2, :, :] + cells[..., 1::2, :, :]
    return np.divide(pairs[..., 0::2, :] + pairs[..., 1::2, :], 4, dtype=np.float32)


def rims(tiles: Floats) -> Floats:
    """The border and the background of each cell, which its symbol leaves alone."""
    border = thumbnails(tiles)[..., _DEPTH == 0, :]
    ground = np.repeat(backgrounds(tiles)[..., None, :], CELL, axis=-2)
    return np.concatenate([border, ground], axis=-2).reshape(*tiles.shape[:-3], -1)


def distances(some: Floats, others: Floats) -> Floats:
    """The root mean square of the difference between each of some and each of the others."""
    size = int(np.prod(some.shape[1:]))
    some, others = (
        some.reshape(-1, size) - np.float32(128),
        others.reshape(-1, size) - np.float32(128),
    )
    squares = (some**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * some @ others.T
    roots: Floats = np.sqrt(squares.clip(0) / np.float32(size))
    return roots


def nearest(some: Floats, others: Floats) -> Floats:
    """The distance from each of some to the most alike of the others; great if there are none."""
    others = others[:: len(others) // _MOST_COMPARED + 1]
    least: Floats = distances(some, others).min(axis=1, initial=255)
    return least


def nearest_other(looks: Floats) -> Floats:
    """The distance from each to the most alike of the rest."""
    apart = distances(looks, looks[:: len(looks) // _MOST_COMPARED + 1])
    apart[:: len(looks) // _MOST_COMPARED + 1][np.diag_indices(apart.shape[1])] = np.inf
    least: Floats = apart.min(axis=1)
    return least


def inks(tiles: Floats) -> Floats:
    """The symbol on each tile, as its difference from the background."""
    faces = thumbnails(tiles)[:, 2:-2, 2:-2] - backgrounds(tiles)[:, None, None]
    return faces.reshape(len(tiles), (CELL // 2 - 4) ** 2 * 3)


def unlike(ink: Floats, others: Floats) -> Floats:
    """How much one symbol differs from each of the others, as a share of their ink."""
    sizes = np.linalg.norm(others, axis=-1) + np.linalg.norm(ink, axis=-1)
    shares: Floats = 2 * np.linalg.norm(others - ink, axis=-1) / (sizes + 1)
    return shares


def twins_among(symbols: Floats) -> list[NDArray[np.intp]]:
    """Sorts inks into groups of twins."""
    kinds = []
    left = np.arange(len(symbols))
    while len(left):
        near = left[unlike(symbols[left[0]], symbols[left]) < _TWINS]
        twins = unlike(symbols[near].mean(axis=0), symbols[left]) < _TWINS
        twins[0] = True
        kinds.append(left[twins])
        left = left[~twins]
    return kinds


def clear_groups(looks: Floats, most: int) -> NDArray[np.intp]:
    """Numbers the finest groups, `most` or fewer, that have clear gaps between them.

    Each look is linked to its nearest in a spanning tree, whose longest links are then cut.
    """
    apart = distances(looks, looks)
    gaps, parents = apart[0].copy(), np.zeros(len(looks), np.intp)
    left, order = np.arange(len(looks)) > 0, []
    while left.any():
        order.append(joined := int(np.where(left, gaps, np.inf).argmin()))
        left[joined] = False
        nearer = left & (apart[joined] < gaps)
        gaps[nearer], parents[nearer] = apart[joined, nearer], joined
    links = np.sort(gaps)[::-1][:most]
    longest = links[1:][links[:-1] > _CLEARLY * links[1:] + 1].min(initial=np.inf)
    groups = np.zeros(len(looks), np.intp)
    for joined in order:
        groups[joined] = joined if gaps[joined] > longest else groups[parents[joined]]
    return groups


def marks_beyond(tiles: Floats, models: Floats) -> Floats:
    """The strongest mark, however small, that each tile has and each of some of the models lacks.

    A point is compared with the range of the model around it, which forgives a shift. Hue is
    compared apart from brightness, since a bevel makes the range of that wide.
    """

    def planes(some: Floats) -> Floats:
        cells = np.moveaxis(thumbnails(some), 3, 1)
        cells = np.concatenate([cells, cells - np.roll(cells, 1, axis=1)], axis=1)
        return np.subtract(cells, np.median(cells, axis=(2, 3), keepdims=True))

    faces = planes(tiles)[..., 2:-2, 2:-2]
    models = planes(models[:: len(models) // _MOST_MODELS + 1])[..., 1:-1, 1:-1]
    near = sliding_window_view(models, (3, 3), axis=(2, 3))
    ranges = zip(near.min(axis=(4, 5)), near.max(axis=(4, 5)), strict=True)
    marks = [np.maximum(low - faces, faces - high).max(axis=(1, 2, 3)) for low, high in ranges]
    return np.transpose(marks).clip(0)


def stand_out(marks: Floats, usual: Floats) -> Mask:
    """Which marks are more than the noise among the usual ones."""
    found: Mask = marks > 2 * np.quantile(usual, 0.7) + _VISIBLE
    return found
