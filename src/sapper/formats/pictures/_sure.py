"""Keeps what is sure of each doubtful cell: that it is open, that it is covered, or nothing."""

import numpy as np

from sapper._base import COVERED, NUMBERLESS, SIDES, Mask, Numbers, cells_of, checked_sides
from sapper.formats._squares import around
from sapper.formats.pictures._grid import Floats
from sapper.formats.pictures._kinds import CLEAR_RELIEF, OTHER_TILE, Appearance
from sapper.formats.pictures._looks import nearest
from sapper.formats.pictures._naming import Named
from sapper.formats.pictures._network import BLANK
from sapper.formats.pictures._rules import Sides, changed, proven
from sapper.position import Position

_SURELY_A_DIGIT = 0.99
_ENOUGH_NUMBERS = 40
# Each twin that a digit has makes up for so much of the network's doubt.
_DOUBT_A_TWIN = 0.05
_MAYBE_A_DIGIT = 0.15
_SAME_COLOUR = 4


def sure_position(looks: Appearance, named: Named, sides: Sides, clipped: Mask) -> Position:
    """It has no total. Much of each `clipped` cell lies outside the picture."""
    covered = named.clues == COVERED
    doubtful = named.doubtful | _untrusted_blanks(looks, named) | _scribbles(looks, named)
    doubtful |= _weak_digits(looks, named) | _odd_digits_at_a_cut(looks, named, sides)
    doubtful |= (named.clues == 0) & looks.stands_up  # A zero lies as flat as the numbers do.
    clues = changed(named.clues, doubtful, COVERED)
    unseen = doubtful.copy()
    if doubtful.any():
        sure_open, sure_covered = ~covered & ~doubtful, covered & ~doubtful
        is_digit = _digit_chance(looks.scores) > _SURELY_A_DIGIT
        is_open = _on_tiles_of(looks, doubtful & ~covered & is_digit, sure_open, sure_covered)
        clues[is_open] = NUMBERLESS
        unseen &= ~is_open
        unseen &= ~_on_tiles_of(looks, doubtful & covered, sure_covered, sure_open)
    mines = np.zeros_like(covered)
    for cell in proven(clues, sides)[1]:
        mines[cell] = covered[cell]
    candidates = covered & ~unseen & (named.flags | ~_may_be_faint_digits(looks, covered))
    unseen |= covered & ~_seen_covered(looks, clues, candidates, mines)
    unseen &= ~mines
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


def _weak_digits(looks: Appearance, named: Named) -> Mask:
    """A few like digits that only the numbers around them bear out, which may be misread too."""
    weak = np.zeros(named.clues.shape, bool)
    for kind in looks.kinds:
        if np.exp(kind.scores.max()) < 1 - _DOUBT_A_TWIN * kind.size:
            weak |= kind.cells & (named.clues > 0)
    return weak


def _odd_digits_at_a_cut(looks: Appearance, named: Named, sides: Sides) -> Mask:
    """Digits along a side that is cut off, which are unlike the same digit further in.

    A crop on a plain page may end within a line of cells, and a cut tile may look like a 1.
    """
    odd = np.zeros(named.clues.shape, bool)
    for side in sides:
        line = np.zeros_like(odd)
        np.rot90(line, SIDES.index(side))[0] = True
        for kind in looks.kinds:
            digits = kind.cells & (named.clues > 0)
            if digits.any() and not (kind.cells & ~line).any():
                odd |= digits & np.isin(named.clues, named.clues[~line])
    return odd


def _digit_chance(scores: Floats) -> Floats:
    chance: Floats = np.exp(scores[..., :BLANK]).sum(axis=-1)
    return chance


def _may_be_faint_digits(looks: Appearance, covered: Mask) -> Mask:
    """Those that hint at a digit, or whose twins do, or that lie flat in a raised skin."""
    blank = covered & (looks.symbols == BLANK)
    is_raised_skin = (looks.raised[blank] > CLEAR_RELIEF).sum() > 0.7 * blank.sum()
    is_flat = blank & (looks.raised < 0) & is_raised_skin
    hinted = _digit_chance(looks.scores) > _MAYBE_A_DIGIT
    for kind in looks.kinds:
        hinted |= kind.cells & (_digit_chance(kind.scores) > _MAYBE_A_DIGIT)
    found: Mask = is_flat | (hinted & ~looks.stands_up)
    return found


def _seen_covered(looks: Appearance, clues: Numbers, candidates: Mask, mines: Mask) -> Mask:
    """Those that stand up, or whose tiles lead by small steps to a cell that must be covered.

    To show no number is not enough: nor does a zero, a faint digit or the page beside the board.
    """
    is_open = clues != COVERED
    if not is_open.any() or not candidates.any():
        return candidates
    to_open = np.zeros(clues.shape, np.float32)
    to_open[candidates] = looks.distance(candidates, is_open)
    seen: Mask = candidates & (mines | looks.stands_up)
    if not (seen & (looks.symbols == BLANK)).any():
        # Of the cells beside numbers, those that are least like an open one.
        shore = candidates & (around(clues > 0) > 0)
        seen |= shore & (to_open >= np.quantile(to_open[shore], 0.7) if shore.any() else False)
    added, to_seen = seen, np.full(clues.shape, np.inf, np.float32)
    while added.any():
        left = candidates & ~seen
        to_seen[left] = np.minimum(to_seen[left], looks.distance(left, added))
        is_alike = to_seen < np.minimum(to_open, OTHER_TILE)
        # No zero touches a covered cell, and no margin shares its lines with known cells.
        known = seen | is_open
        is_inside = known.any(axis=0) & known.any(axis=1, keepdims=True) & (looks.is_cell > 2)
        is_tinted = is_inside & (around(seen) > 0) & (to_open > np.minimum(2 * to_seen, OTHER_TILE))
        added = left & (is_alike | is_tinted)
        # The border of an outer cell may take in some of the frame, but its colour stays.
        outer = (
            left & ~is_inside & (looks.is_cell > 2) & (around(seen) > 0) & (to_open > OTHER_TILE)
        )
        added[outer] |= nearest(looks.grounds[outer], looks.grounds[seen]) < _SAME_COLOUR
        seen = seen | added
    return seen


def _on_tiles_of(looks: Appearance, cells: Mask, these: Mask, others: Mask) -> Mask:
    """Those of the cells whose tiles are far more like these than like the others."""
    found = cells & these.any() & others.any()
    found[found] = 2 * looks.distance(found, these) + 2 < looks.distance(found, others)
    return found
