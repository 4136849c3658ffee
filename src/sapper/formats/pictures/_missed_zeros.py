"""Second thoughts on the cells that were read as blank and covered, and may be zeros."""

import numpy as np

from sapper._base import COVERED, Mask, Numbers
from sapper.formats._squares import around
from sapper.formats.pictures._kinds import OTHER_TILE, Appearance
from sapper.formats.pictures._network import BLANK
from sapper.formats.pictures._regions import Patch, patches_of
from sapper.formats.pictures._rules import Sides, Symbols, clash


def may_be_zeros(looks: Appearance, symbols: Symbols, clues: Numbers, sides: Sides) -> Mask:
    """By their looks or by the rules. A patch of blank cells is all of one kind."""
    blank = (clues == COVERED) & (symbols == BLANK)
    found = _look_like_zeros(looks, blank, clues)
    if (raised := (clues == COVERED) & looks.stands_up).sum() > 1:
        flat = blank & (looks.raised < 0)
        found[flat] |= looks.distance(flat, clues > 0) < looks.distance(flat, raised)
    for patch in patches_of(blank):
        if patch.size == 1:
            continue
        shore = clues[patch.window][(around(patch.cells) > 0) & ~patch.cells]
        # A player hardly opens every number around an opening, and none of its zeros.
        enclosed = patch.size > 2 and len(shore) > 0 and (shore > 0).all()
        if patch.of(found).mean() >= 0.5 or (enclosed and _fits_as_zeros(patch, clues, sides)):
            patch.add_to(found)
    return found


def _fits_as_zeros(patch: Patch, clues: Numbers, sides: Sides) -> bool:
    opened = clues.copy()
    opened[patch.window][patch.cells] = 0
    return clash(opened, sides) is None


def _look_like_zeros(looks: Appearance, blank: Mask, clues: Numbers) -> Mask:
    """Those that are far more like a zero than the cells that must be mines are."""
    found: Mask = np.zeros_like(blank)
    mines = blank & (around((clues > 0) & (around(clues == COVERED) == clues)) > 0)
    if blank.any() and not (clues == 0).any():
        # With no zero to go by: the very tile of the numbers, in a skin that has another.
        to_numbers = looks.distance(blank, clues > 0)
        other_tile = np.sort(to_numbers)[-2:].min()  # One odd cell is no kind of tile.
        found[blank] = (to_numbers < max(4, other_tile / 5)) & (other_tile > OTHER_TILE)
    elif mines.any():
        to_zeros = looks.distance(blank, clues == 0)
        found[blank] = 2 * to_zeros + 4 < np.median(to_zeros[mines[blank]])
    return found
