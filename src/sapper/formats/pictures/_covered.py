"""Second thoughts on the cells that were read as blank and covered, which no clash can expose."""

import numpy as np

from sapper._base import Mask, Numbers, around
from sapper.formats.pictures._kinds import OTHER_TILE, Appearance
from sapper.formats.pictures._looks import nearest, nearest_other
from sapper.formats.pictures._network import BLANK, FLAG, MARK
from sapper.formats.pictures._regions import connected
from sapper.formats.pictures._rules import Symbols
from sapper.position import COVERED


def may_be_flags(looks: Appearance, symbols: Symbols, clues: Numbers) -> Mask:
    """Those that look like a flag or a mark, or share a pattern that shows only beside numbers."""
    blank = (clues == COVERED) & (symbols == BLANK)
    found: Mask = np.zeros_like(blank)
    if blank.sum() < 2:
        return found
    inks = looks.inks[blank]
    drawn = (symbols == FLAG) | ((symbols == MARK) & ~looks.hidden)
    like_drawn = nearest(inks, looks.inks[drawn]) < nearest(inks, np.median(inks, axis=0)[None])
    bare = around(clues > 0)[blank] == 0
    bare[np.linalg.norm(inks, axis=1).argmin()] = True
    patterned = nearest(inks, inks[bare]) > np.maximum(2 * nearest_other(inks), OTHER_TILE)
    found[blank] = like_drawn | patterned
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
