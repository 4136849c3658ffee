"""Second thoughts on the cells that were read as blank and covered, which no clash can expose."""

import numpy as np

from sapper._base import Mask, Numbers, around
from sapper.formats.pictures._kinds import OTHER_TILE, Appearance
from sapper.formats.pictures._looks import marks_beyond, nearest, stand_out
from sapper.formats.pictures._network import BLANK, MARK
from sapper.formats.pictures._regions import connected
from sapper.formats.pictures._rules import Symbols
from sapper.position import COVERED

_MODELS = 6
_SEVERAL = 4


def may_be_flags(looks: Appearance, clues: Numbers, flags: Mask) -> Mask:
    """Those that look like a flag or a mark, or show something that the plain ones do not."""
    drawn = flags | ((looks.symbols == MARK) & ~looks.hidden)
    blank = (clues == COVERED) & ~flags & ~looks.hidden
    for kind in looks.kinds:
        if kind.size > 1:
            blank &= ~(kind.cells & drawn)
    found: Mask = np.zeros_like(blank)
    if blank.sum() < 2:
        return found
    inks, tiles, grounds = looks.inks[blank], looks.tiles[blank], looks.grounds[blank]
    like_drawn = nearest(inks, looks.inks[drawn]) < nearest(inks, np.median(inks, axis=0)[None])
    # Flags lie beside numbers, so the other cells show what a plain one is like.
    plain = around(clues > 0)[blank] == 0
    if plain.sum() < _MODELS:
        plain[np.linalg.norm(inks, axis=1).argsort()[: min(_MODELS, len(inks) // 2)]] = True
    # By the second most alike, since a model is like itself.
    marks = np.sort(marks_beyond(tiles, tiles[plain]), axis=1)[:, :2].max(axis=1)
    marked = stand_out(marks, marks[plain])
    # Where several flags are all but invisible, others may be fainter still.
    if (marked & ~plain).sum() >= _SEVERAL:
        marked = stand_out(2 * marks, marks[plain])
    colours = nearest(grounds, np.median(grounds[plain], axis=0)[None])
    recoloured = colours > 3 * np.quantile(colours[plain], 0.9) + 2 * OTHER_TILE
    found[blank] = like_drawn | ((marked | recoloured) & ~plain)
    return found


def may_be_zeros(looks: Appearance, symbols: Symbols, clues: Numbers) -> Mask:
    """Those that are far more like a zero than the cells that must be mines are."""
    covered = clues == COVERED
    blank = covered & (symbols == BLANK)
    found: Mask = np.zeros_like(blank)
    if blank.any() and not (clues == 0).any():
        # With no zero to go by: the very tile of the numbers, in a skin that has another.
        to_numbers = looks.distance(blank, clues > 0)
        found[blank] = (to_numbers < 4) & (np.quantile(to_numbers, 0.75) > OTHER_TILE)
        return found
    mines = blank & (around((clues > 0) & (around(covered) == clues)) > 0)
    if not mines.any():
        return found
    to_zeros = looks.distance(blank, clues == 0)
    found[blank] = 2 * to_zeros + 4 < np.median(to_zeros[mines[blank]])
    # A patch of blank cells is all of one kind.
    patches = connected(blank)
    for patch in np.unique(patches[found]):
        found[patches == patch] |= found[patches == patch].mean() >= 0.5
    return found
