"""Tells a game from other grids whose digits happen to fit."""

import numpy as np

from sapper._base import COVERED
from sapper.formats._squares import around
from sapper.formats.pictures._displays import read_displays
from sapper.formats.pictures._extent import Extent
from sapper.formats.pictures._grid import Pixels
from sapper.formats.pictures._looks import nearest, rims
from sapper.formats.pictures._naming import Named
from sapper.formats.pictures._network import BLANK, MARK
from sapper.formats.pictures._total import usual_total

_MOST_DOUBTFUL = 0.12
_NEARLY_SQUARE = 1.15


def is_clear(named: Named) -> bool:
    """Whether enough was read to be of use."""
    numbers = ((named.clues > 0) & ~named.doubtful).sum()
    # An outer line that is mostly in doubt may be no part of the board.
    if any(np.rot90(named.doubts, side)[0].mean() > 0.5 for side in range(4)):
        return False
    return bool(named.doubts.sum() <= min(max(_MOST_DOUBTFUL * named.clues.size, 4), 2 * numbers))


def hides_its_ones(named: Named) -> bool:
    """Nearly every board shows ones. If it has none, the unread marks may be they."""
    unread = named.doubts & (named.clues == COVERED)
    return bool(unread.sum() > 4 and (named.clues > 1).any() and not (named.clues == 1).any())


def is_a_game(pixels: Pixels, extent: Extent, named: Named) -> bool:
    symbols = extent.guesses.symbols.argmax(axis=2)
    blank = symbols == BLANK
    numbers = (named.clues > 0) & ~named.doubtful
    if not numbers.any():
        return bool(blank.mean() > 0.97) and _is_a_new_game(pixels, extent)
    # Many puzzles have digits that happen to fit. With no opening or flags to vouch for it, a
    # grid must be read cleanly.
    opening = (named.clues == 0) & (around(named.clues == COVERED) == 0)
    vouched = (opening & ~named.doubtful).any() or (named.flags & ~named.doubtful).sum() > 2
    clean = not named.mended and named.doubtful.sum() <= max(numbers.sum() / 4, 1)
    if not is_clear(named) or not (vouched or clean):
        return False
    # A clash among many doubts is the sign of a grid that does not lie on the cells.
    is_faint = np.mean(extent.guesses.is_cell > 2) < 0.9
    if is_faint and named.mended and named.doubts.sum() > numbers.sum() / 3:
        return False
    # So are oblong cells of which many do not look like cells.
    high, wide = (axis.pitch for axis in extent.grid)
    is_oblong = max(high, wide) > _NEARLY_SQUARE * min(high, wide)
    if is_oblong and np.mean(extent.guesses.is_cell > 2) < 0.8:
        return False
    # Shown mines are no notes: the numbers count them.
    if (numbers & (around(named.mines) > named.clues)).sum() > numbers.sum() / 5:
        return False
    looks = rims(extent.cells, extent.grounds)
    # Letters on the same tiles as the digits: a crossword, or the like.
    letters = (symbols == MARK) & (named.clues == COVERED)
    if (nearest(looks[letters], looks[numbers]) < 6).sum() > max(numbers.sum() / 3, 2):
        return False
    covered = (named.clues == COVERED) & blank
    if not covered.any():
        return bool((named.flags | named.mines).any() or (named.clues == 0).any())
    # On paper or in a spreadsheet, a cell with no digit looks like one with a digit.
    apart = np.sort(nearest(looks[covered], looks[numbers]))
    unlike = np.median(apart if vouched else apart[:3])
    noise = (
        np.median(nearest(looks[covered][::2], looks[covered][1::2])) if covered.sum() > 9 else 0
    )
    return bool(unlike > 1.5 * noise + 3)


def _is_a_new_game(pixels: Pixels, extent: Extent) -> bool:
    """With nothing open, it takes clear cells, and a counter or else relief and a usual size."""
    # A grid of half the pitch cuts every digit up, and so shows none either.
    if np.mean(extent.guesses.is_cell > 2) < 0.9:
        return False
    raised = np.median(extent.guesses.is_raised) > 0 and usual_total(extent.grid.shape) is not None
    return bool(raised) or any(read_displays(pixels, extent.grid))
