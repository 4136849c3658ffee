"""How alike tiles look. Within one picture, like tiles repeat."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sapper._base import Mask
from sapper.formats.pictures._grid import CELL, DEPTH, MARGIN, Floats

_INSIDE = slice(MARGIN, -MARGIN)
_DEPTH = DEPTH[_INSIDE, _INSIDE][::2, ::2] // 2
_PAIRS_ACROSS = np.kron(np.eye(CELL // 2).repeat(2, axis=0), np.eye(3) / 4).astype(np.float32)
# Every cell of the usual boards, and a sample of a larger one.
MOST_COMPARED = 600
# Symbols are twins if they differ by less than this share of their own ink.
_TWINS = 0.33
_CLEARLY = 1.3
_MOST_MODELS = 24
# The least difference, in levels of colour, that a player would be meant to see.
_VISIBLE = 18


def thumbnails(tiles: Floats) -> Floats:
    """Each cell without its margin, at half the size, which hides noise and small shifts."""
    lines = tiles[..., _INSIDE, _INSIDE, :].reshape(*tiles.shape[:-3], CELL, CELL * 3)
    pairs = (lines[..., 0::2, :] + lines[..., 1::2, :]).reshape(-1, CELL * 3)
    return (pairs @ _PAIRS_ACROSS).reshape(*tiles.shape[:-3], CELL // 2, CELL // 2, 3)


def rims(cells: Floats, grounds: Floats) -> Floats:
    """The border and the background of each thumbnail, which its symbol leaves alone."""
    border = cells[..., _DEPTH == 0, :].reshape(*grounds.shape[:-1], -1)
    return np.concatenate([border, np.tile(grounds, CELL)], axis=-1)


def distances(some: Floats, others: Floats) -> Floats:
    """The root mean square of the difference between each of some and each of the others."""
    own, rest = _mean_squares(some, others)
    return _roots(rest + own[:, None])


def nearest(some: Floats, others: Floats) -> Floats:
    """The distance from each of some to the most alike of the others; great if there are none."""
    if not len(some) or not len(others):
        return np.full(len(some), 255, np.float32)
    others = others[:: len(others) // MOST_COMPARED + 1]
    if len(some) > MOST_COMPARED:
        others = others[copies_among(others)[0]]
    own, rest = _mean_squares(some, others)
    return _roots(rest.min(axis=1) + own)


def copies_among(looks: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each distinct look first occurs, and which of those each look is.

    Most of a screenshot repeats exactly.
    """
    first: dict[bytes, int] = {}
    copies = [first.setdefault(look.tobytes(), index) for index, look in enumerate(looks)]
    return np.unique(copies, return_inverse=True)


def _mean_squares(some: Floats, others: Floats) -> tuple[Floats, Floats]:
    """Of each difference, as a sum of two terms. The first is the same for all the others."""
    size = math.prod(some.shape[1:])
    some, others = ((each - np.float32(128)).reshape(-1, size) for each in (some, others))
    rest: Floats = some @ (others.T * np.float32(-2 / size))
    rest += np.einsum("ij,ij->i", others, others) / size
    return np.einsum("ij,ij->i", some, some) / size, rest


def _roots(squares: Floats) -> Floats:
    """Rounding may have left a square just below 0."""
    roots: Floats = np.sqrt(np.maximum(squares, 0))
    return roots


def nearest_other(looks: Floats) -> Floats:
    """The distance from each to the most alike of the rest."""
    step = len(looks) // MOST_COMPARED + 1
    own, rest = _mean_squares(looks, looks[::step])
    np.fill_diagonal(rest[::step], np.inf)
    return _roots(rest.min(axis=1) + own)


def inks(cells: Floats, grounds: Floats) -> Floats:
    """The symbol on each thumbnail, as its difference from the background."""
    faces = cells[..., 2:-2, 2:-2, :].reshape(*grounds.shape[:-1], -1)
    return faces - np.tile(grounds, faces.shape[-1] // 3)


def unlike(ink: Floats, others: Floats) -> Floats:
    """How much one symbol differs from each of the others, as a share of their ink."""
    sizes = _lengths(others) + _lengths(ink) + 1
    return np.divide(2 * _lengths(others - ink), sizes, dtype=np.float32)


def _lengths(values: Floats) -> Floats:
    return _roots(np.einsum("...i,...i->...", values, values))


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


def marks_beyond(cells: Floats, models: Floats) -> Floats:
    """The strongest mark, however small, that each thumbnail has beyond each of some models.

    A point is compared with the range of the model around it, which forgives a shift. Hue is
    compared apart from brightness, since a bevel makes the range of that wide.
    """

    def planes(some: Floats) -> Floats:
        some = np.moveaxis(some, 3, 1)
        some = np.concatenate([some, some - np.roll(some, 1, axis=1)], axis=1)
        levels = np.sort(some.reshape(*some.shape[:2], 1, -1))
        return np.subtract(some, levels[..., levels.shape[-1] // 2, None])

    distinct, places = copies_among(cells)
    faces = planes(cells[distinct])[..., 2:-2, 2:-2].reshape(len(distinct), -1)
    models = planes(models[:: len(models) // _MOST_MODELS + 1])[..., 1:-1, 1:-1]
    side = models.shape[-1] - 2
    near = np.array([models[..., y : y + side, x : x + side] for y, x in np.ndindex(3, 3)])
    near = near.reshape(len(near), len(models), -1)
    ranges = zip(near.min(axis=0), near.max(axis=0), strict=True)
    marks = [np.maximum(low - faces, faces - high).max(axis=1) for low, high in ranges]
    return np.transpose(marks).clip(0)[places]


def stand_out(marks: Floats, usual: Floats) -> Mask:
    """Which marks are more than the noise among the usual ones."""
    found: Mask = marks > 2 * np.quantile(usual, 0.7) + _VISIBLE
    return found
