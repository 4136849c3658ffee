"""Finds the cells that are seen to be covered.

To show no number is not enough: nor does a zero, a faint digit or the page beside the board.
"""

import numpy as np

from sapper._base import COVERED, NUMBERLESS, Mask, Numbers
from sapper.formats._squares import around
from sapper.formats.pictures._grid import Floats
from sapper.formats.pictures._kinds import CLEAR_RELIEF, OTHER_TILE, Appearance
from sapper.formats.pictures._looks import nearest
from sapper.formats.pictures._naming import Named
from sapper.formats.pictures._network import BLANK, FLAG, MAYBE_A_DIGIT, digit_chance
from sapper.formats.pictures._rules import Sides, changed, clash, proven

# In levels of colour. Nearer than `_LIKE_OPEN`, a tile may be an open one. Both colours of a
# chequered board lie within `_ONE_LOOK`.
_SAME_COLOUR, _LIKE_OPEN, _ONE_LOOK = 4, 8, 25
_MOST_LOOKS = 4


def seen_covered(
    looks: Appearance, named: Named, clues: Numbers, cells: Mask, sides: Sides
) -> Mask:
    """The mines that the sure `clues` prove, and those of the `cells` that are like them."""
    covered = named.clues == COVERED
    mines: Mask = np.zeros_like(covered)
    for cell in proven(clues, sides)[1]:
        mines[cell] = covered[cell]
    cells = cells & (named.flags | ~_may_be_faint_digits(looks, covered))
    if covered.all() or not cells.any():
        return cells | mines
    to_open = np.zeros(clues.shape, np.float32)
    to_open[cells] = looks.distance(cells, ~covered)
    # In a flat skin, the odd tile that seems raised may hold a faint digit.
    raised = looks.stands_up & (np.mean(looks.stands_up[cells]) > 0.2)
    cells &= (to_open > _LIKE_OPEN) | raised
    models = cells & (mines | raised)
    if not (models & (looks.symbols == BLANK)).any():
        models |= _covered_by_the_rules(looks, clues, sides, cells, to_open)
    seen = _grown(looks, models, cells, ~covered, to_open)
    return mines | (seen & ~_coloured_as_open(looks, seen, ~covered))


def _may_be_faint_digits(looks: Appearance, covered: Mask) -> Mask:
    """Those that hint at a digit, or whose twins do, or that lie flat in a raised skin."""
    blank = covered & (looks.symbols == BLANK)
    is_raised_skin = (looks.raised[blank] > CLEAR_RELIEF).sum() > 0.7 * blank.sum()
    is_flat = blank & (looks.raised < 0) & is_raised_skin
    hinted = digit_chance(looks.scores) > MAYBE_A_DIGIT
    for kind in looks.kinds:
        hinted |= kind.cells & (digit_chance(kind.scores) > MAYBE_A_DIGIT)
    found: Mask = is_flat | (hinted & ~looks.stands_up)
    return found


def _covered_by_the_rules(
    looks: Appearance, clues: Numbers, sides: Sides, cells: Mask, to_open: Floats
) -> Mask:
    """Some blank cells that look alike, and that the numbers would clash with if they were open."""
    blank = cells & (looks.symbols == BLANK)
    # No zero touches a flag, but one that is on a tile like an open cell's may be a 1.
    by_flags = around(cells & (looks.symbols == FLAG) & (to_open > _ONE_LOOK)) > 0
    left: Mask = blank & (around(clues > 0) > 0)
    for _ in range(_MOST_LOOKS):
        if not left.any():
            break
        model: Mask = np.zeros_like(left)
        model.flat[np.flatnonzero(left)[np.argsort(to_open[left])[left.sum() // 2]]] = True
        alike = model.copy()
        alike[blank] = looks.distance(blank, model) < np.minimum(0.7 * to_open[blank], _ONE_LOOK)
        # Inside the board, blank and open means a zero. The page beside it may touch a mine.
        is_inside = alike[1:-1, 1:-1].any()
        opened = changed(clues, alike, 0 if is_inside else NUMBERLESS)
        if (is_inside and (alike & by_flags).any()) or clash(opened, sides) is not None:
            return alike
        left &= ~alike
    return np.zeros_like(left)


def _grown(looks: Appearance, seen: Mask, cells: Mask, is_open: Mask, to_open: Floats) -> Mask:
    """Adds those of the cells whose tiles lead by small steps to one that is seen."""
    added, to_seen = seen, np.full(seen.shape, np.inf, np.float32)
    while added.any():
        left = cells & ~seen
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
        colours = looks.grounds[outer]
        like_seen = nearest(colours, looks.grounds[seen]) < _SAME_COLOUR
        added[outer] |= like_seen & (nearest(colours, looks.grounds[is_open]) > _SAME_COLOUR)
        seen = seen | added
    return seen


def _coloured_as_open(looks: Appearance, seen: Mask, is_open: Mask) -> Mask:
    """Those with the colour of an open cell, in a skin whose covered cells have another.

    Their borders misled: the page may show there, or a large digit reach it.
    """
    found = seen.copy()
    if seen.any():
        to_open = nearest(looks.grounds[seen], looks.grounds[is_open])
        usual = float(np.median(to_open))
        found[seen] = (usual > OTHER_TILE) & (to_open < min(0.4 * usual, OTHER_TILE))
    return found
