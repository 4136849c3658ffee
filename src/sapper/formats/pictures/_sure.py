"""Keeps what is sure of each doubtful cell: that it is open, that it is covered, or nothing."""

from sapper._base import COVERED, NUMBERLESS, Mask, cells_of, checked_sides
from sapper.formats.pictures._doubts import in_doubt
from sapper.formats.pictures._kinds import Appearance
from sapper.formats.pictures._naming import Named
from sapper.formats.pictures._network import digit_chance
from sapper.formats.pictures._rules import Sides, along, changed
from sapper.formats.pictures._seen_covered import seen_covered
from sapper.position import Position

_SURELY_A_DIGIT = 0.99


def sure_position(looks: Appearance, named: Named, sides: Sides, clipped: Mask) -> Position:
    """It has no total. Much of each `clipped` cell lies outside the picture."""
    covered = named.clues == COVERED
    doubtful = in_doubt(looks, named, sides)
    clues = changed(named.clues, doubtful, COVERED)
    sure_open, sure_covered = ~covered & ~doubtful, covered & ~doubtful
    is_digit = doubtful & ~covered & (digit_chance(looks.scores) > _SURELY_A_DIGIT)
    clues[looks.on_tiles_of(is_digit, sure_open, sure_covered)] = NUMBERLESS
    # The page beside an outer cell may pass for the border of a covered one.
    inner = doubtful & covered & ~along(sides, clues.shape)
    candidates = sure_covered | looks.on_tiles_of(inner, sure_covered, sure_open)
    unseen = (clues == COVERED) & ~seen_covered(looks, named, clues, candidates, sides)
    # The part that is missing may hold a digit, or what tells one digit from another.
    clues[clipped], unseen[clipped] = COVERED, True
    flags = cells_of((named.flags | named.mines) & ~doubtful & ~unseen)
    return Position(clues, None, flags, checked_sides(sides), cells_of(unseen))
