"""How alike tiles look. Within one picture, like tiles repeat."""

import numpy as np
from numpy.typing import NDArray

from sapper.formats.pictures._grid import CELL, DEPTH, MARGIN, Floats
from sapper.formats.pictures._network import backgrounds

_INSIDE = slice(MARGIN, -MARGIN)
_DEPTH = DEPTH[_INSIDE, _INSIDE][::2, ::2] // 2
_MOST_COMPARED = 1_500
# Symbols are twins if they differ by less than this share of their own ink.
_TWINS = 0.33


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
