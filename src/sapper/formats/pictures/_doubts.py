"""Finds the cells that were named with too little evidence to be sure of."""

import numpy as np

from sapper._base import COVERED, Mask
from sapper.formats.pictures._kinds import OTHER_TILE, SURE, Appearance
from sapper.formats.pictures._naming import Named
from sapper.formats.pictures._network import BLANK, MAYBE_A_DIGIT, digit_chance
from sapper.formats.pictures._regions import patches_of
from sapper.formats.pictures._rules import Sides, along, changed, clash

_ENOUGH_NUMBERS = 40
# Each twin that a digit has makes up for so much of the network's doubt.
_DOUBT_A_TWIN = 0.05
# No twins make up for this chance that a cell shows another digit.
_ANOTHER_DIGIT = 0.08


def in_doubt(looks: Appearance, named: Named, sides: Sides) -> Mask:
    """The board may go on beyond the `sides`."""
    blanks = _untrusted_blanks(looks, named, sides) | _zeros_like_covered(looks, named)
    digits = _weak_digits(looks, named, sides) | _odd_digits(looks, named, sides)
    return named.doubtful | blanks | digits | _scribbles(looks, named)


def _untrusted_blanks(looks: Appearance, named: Named, sides: Sides) -> Mask:
    """Every blank cell, if no relief shows which are covered and the numbers are suspect."""
    blank: Mask = looks.symbols == BLANK
    numbers = named.clues[named.clues > 0]
    if (blank & looks.stands_up).sum() > blank.sum() / 5:
        return np.zeros_like(blank)
    # Nearly every board shows ones, so they may be too faint to tell from blank cells.
    may_hide_ones = len(numbers) > 4 and 1 not in numbers
    untrusted: Mask = blank & (may_hide_ones or _may_be_swapped(looks, named, blank, sides))
    return untrusted


def _may_be_swapped(looks: Appearance, named: Named, blank: Mask, sides: Sides) -> bool:
    """Whether the zeros may be the covered cells, and the other blank cells the zeros."""
    numbers, zeros = named.clues > 0, blank & (named.clues == 0)
    if named.mended and numbers.sum() < _ENOUGH_NUMBERS:
        return True  # A few numbers fit about as well that way, but for a clash or two.

    def are_like_numbers(cells: Mask) -> bool:
        return bool(cells.any() and np.median(looks.distance(cells, numbers)) < OTHER_TILE)

    if not zeros.any() or are_like_numbers(zeros):
        return False
    if are_like_numbers(blank & (named.clues == COVERED)):
        return True
    # Some skins tint each number, and then no tile shows which of the two is open.
    return clash(changed(changed(named.clues, blank, 0), zeros, COVERED), sides) is None


def _zeros_like_covered(looks: Appearance, named: Named) -> Mask:
    """Zeros that stand up, or that have the tile of a covered cell rather than a number's."""
    zeros, covered = named.clues == 0, (named.clues == COVERED) & ~named.doubtful
    to_numbers = looks.distance(zeros, named.clues > 0)
    found: Mask = zeros & looks.stands_up
    found[zeros] |= looks.distance(zeros, covered) < np.minimum(1.5 * to_numbers, OTHER_TILE)
    for patch in patches_of(zeros) if found.any() else ():
        if patch.of(found).mean() >= 0.5:
            patch.add_to(found)
    return found


def _weak_digits(looks: Appearance, named: Named, sides: Sides) -> Mask:
    """Digits that only the numbers around them bear out, which may be misread too."""
    chances, twins = np.exp(looks.scores), np.zeros(named.clues.shape)
    for kind in looks.kinds:
        chances[kind.cells] = (chances[kind.cells] + np.exp(kind.scores)) / 2
        twins[kind.cells] = kind.size
    names = named.clues.clip(0)[..., None]
    chance, own = (np.take_along_axis(each, names, 2)[..., 0] for each in (chances, looks.scores))
    # The rules alone can name numbers that are colours or pictures, but only on a whole board.
    is_cipher = (digit_chance(looks.scores) < MAYBE_A_DIGIT) & (not sides)
    is_unclear = chance < np.maximum(1 - _DOUBT_A_TWIN * twins, np.exp(SURE))
    is_unclear |= digit_chance(looks.scores) - np.exp(own) > _ANOTHER_DIGIT
    weak: Mask = (named.clues > 0) & is_unclear & ~is_cipher
    return weak


def _odd_digits(looks: Appearance, named: Named, sides: Sides) -> Mask:
    """Outer digits that are unlike the same digit further in, or that fill a line.

    A crop on a plain page may end within a line of cells, and a cut tile may look like a 1.
    """
    outer = along(sides, named.clues.shape)
    odd = np.zeros_like(outer)
    for kind in looks.kinds:
        if not (kind.cells & ~outer).any():
            fills_a_line = 2 * kind.size > min(outer.shape)
            odd |= kind.cells & (fills_a_line | np.isin(named.clues, named.clues[~outer]))
    digits: Mask = odd & (named.clues > 0)
    return digits


def _scribbles(looks: Appearance, named: Named) -> Mask:
    """Lone digits on the tile of a covered cell: someone may have written on the picture."""
    lone = np.zeros(named.clues.shape, bool)
    for kind in looks.kinds:
        lone |= kind.cells & (named.clues > 0) & (kind.size == 1)
    sure = ~named.doubtful & ~lone
    return looks.on_tiles_of(lone, sure & (named.clues == COVERED), sure & (named.clues >= 0))
