"""Keeps what is sure of each doubtful cell: that it is open, that it is covered, or nothing."""

import numpy as np

from sapper._base import COVERED, NUMBERLESS, SIDES, Mask, Numbers, cells_of, checked_sides
from sapper.formats.pictures._kinds import OTHER_TILE, Appearance
from sapper.formats.pictures._looks import nearest
from sapper.formats.pictures._naming import Named
from sapper.formats.pictures._network import BLANK
from sapper.formats.pictures._rules import Sides, changed, clash, proven
from sapper.position import Position

_SURELY_A_DIGIT = 0.99
_ENOUGH_NUMBERS = 40


def sure_position(looks: Appearance, named: Named, sides: Sides, clipped: Mask) -> Position:
    """It has no total. Much of each `clipped` cell lies outside the picture."""
    covered = named.clues == COVERED
    doubtful = named.doubtful | _untrusted_blanks(looks, named) | _scribbles(looks, named)
    doubtful |= (named.clues == 0) & looks.stands_up  # A zero lies as flat as the numbers do.
    clues = changed(named.clues, doubtful, COVERED)
    unseen = doubtful.copy()
    if doubtful.any():
        sure_open, sure_covered = ~covered & ~doubtful, covered & ~doubtful
        is_digit = np.exp(looks.scores[..., :BLANK]).sum(axis=2) > _SURELY_A_DIGIT
        is_open = _on_tiles_of(looks, doubtful & ~covered & is_digit, sure_open, sure_covered)
        clues[is_open] = NUMBERLESS
        unseen &= ~is_open
        unseen &= ~_on_tiles_of(looks, doubtful & covered, sure_covered, sure_open)
        for cell in proven(clues, sides)[1].intersection(cells_of(unseen & covered)):
            unseen[cell] = False
    unseen |= _may_be_margins(looks, named, clues, sides)
    # The part that is missing may hold a digit, or what tells one digit from another.
    clues[clipped], unseen[clipped] = COVERED, True
    flags = cells_of((named.flags | named.mines) & ~doubtful & ~unseen)
    return Position(clues, None, flags, checked_sides(sides), cells_of(unseen))


def _untrusted_blanks(looks: Appearance, named: Named) -> Mask:
    """Every blank cell, if no relief shows which are covered and the numbers are suspect."""
    blank, numbers = looks.symbols == BLANK, named.clues[named.clues > 0]
    # A few numbers fit about as well with zeros and covered cells swapped, but for a clash or two.
    may_be_swapped = named.mended > 0 and len(numbers) < _ENOUGH_NUMBERS
    # Nearly every board shows ones, so they may be too faint to tell from blank cells.
    may_hide_ones = len(numbers) > 4 and 1 not in numbers
    is_suspect = (may_be_swapped or may_hide_ones) and not (blank & looks.stands_up).any()
    untrusted: Mask = blank & is_suspect
    return untrusted


def _scribbles(looks: Appearance, named: Named) -> Mask:
    """Lone digits on the tile of a covered cell: someone may have written on the picture."""
    lone = np.zeros(named.clues.shape, bool)
    for kind in looks.kinds:
        lone |= kind.cells & (named.clues > 0) & (kind.size == 1)
    sure = ~named.doubtful & ~lone
    return _on_tiles_of(looks, lone, sure & (named.clues == COVERED), sure & (named.clues >= 0))


def _may_be_margins(looks: Appearance, named: Named, clues: Numbers, sides: Sides) -> Mask:
    """The outer lines that hardly look like covered cells, and in which no mine is needed."""
    found = np.zeros(clues.shape, bool)
    covered = (named.clues == COVERED) & ~named.doubtful
    for turns, side in enumerate(SIDES):
        line = np.zeros_like(found)
        np.rot90(line, turns)[0] = True
        if (clues[line] != COVERED).any():
            continue
        is_faint = np.mean(looks.is_cell[line] > 2) < 0.6 and not np.rot90(covered, turns)[1].all()
        is_odd = (
            np.median(nearest(looks.grounds[line], looks.grounds[covered & ~line])) > OTHER_TILE
        )
        without = changed(clues, line, NUMBERLESS)
        if (is_faint or is_odd) and clash(without, {*sides} - {side}) is None:
            found |= line
    return found


def _on_tiles_of(looks: Appearance, cells: Mask, these: Mask, others: Mask) -> Mask:
    """Those of the cells whose tiles are far more like these than like the others."""
    found = cells & these.any() & others.any()
    found[found] = 2 * looks.distance(found, these) + 2 < looks.distance(found, others)
    return found
