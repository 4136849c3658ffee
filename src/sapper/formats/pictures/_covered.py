"""Second thoughts on the cells that were read as blank and covered, which no clash can expose."""

import numpy as np

from sapper._base import Mask, Numbers, around
from sapper.formats.pictures._kinds import OTHER_TILE, Appearance
from sapper.formats.pictures._looks import marks_beyond, nearest, stand_out
from sapper.formats.pictures._network import BLANK, MARK
from sapper.formats.pictures._regions import connected
from sapper.formats.pictures._rules import Sides, Symbols, mostly_among, proven
from sapper.position import COVERED

_MODELS = 6
_SEVERAL = 4


def may_be_flags(looks: Appearance, clues: Numbers, flags: Mask, sides: Sides) -> Mask:
    """Covered cells that may hold a flag which is faint, or of an unknown shape."""
    covered = (clues == COVERED) & ~flags & ~looks.hidden
    marks = covered & (looks.symbols == MARK)
    found = _unlike_plain(looks, covered & ~marks, flags | marks, around(clues > 0) == 0)
    if marks.any() and flags.sum() < 3:
        mines = proven(clues, sides)[1]
        for cells in (kind.cells & marks for kind in looks.kinds):
            found |= cells & mostly_among(cells, mines)
    return found


def _unlike_plain(looks: Appearance, blank: Mask, drawn: Mask, inland: Mask) -> Mask:
    """Flags lie beside numbers, so the cells further `inland` show what a plain one is like."""
    found: Mask = np.zeros_like(blank)
    if blank.sum() < 2:
        return found
    inks, tiles, grounds = looks.inks[blank], looks.tiles[blank], looks.grounds[blank]
    like_drawn = nearest(inks, looks.inks[drawn]) < nearest(inks, np.median(inks, axis=0)[None])
    plain = inland[blank]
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
