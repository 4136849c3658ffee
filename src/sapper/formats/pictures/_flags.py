"""Second thoughts on flags. No clash exposes one that was missed, but the total rests on them."""

import numpy as np

from sapper._base import COVERED, Mask, Numbers, cells_of
from sapper.formats._squares import around
from sapper.formats.pictures._kinds import OTHER_TILE, Appearance
from sapper.formats.pictures._looks import marks_beyond, nearest, stand_out, unlike
from sapper.formats.pictures._naming import Named
from sapper.formats.pictures._network import MARK
from sapper.formats.pictures._rules import Sides, mostly_among, proven

_MODELS = 6
_SEVERAL = 3


def with_flags_checked(looks: Appearance, named: Named, sides: Sides) -> tuple[Named, Mask]:
    """The cells with any flags of an unknown shape, and the others that may bear a flag."""
    clues, flags, mines, doubtful, _ = named
    unflagged = (clues == COVERED) & ~flags & ~mines
    marked = _may_be_flags(looks, clues, flags | mines) | (unflagged & (looks.symbols == MARK))
    # On the tile of an open cell, a mark may be a faint number.
    to_open = looks.distance(marked, clues != COVERED)
    doubtful = doubtful.copy()
    doubtful[marked] |= to_open < looks.distance(marked, unflagged & ~marked).clip(0, OTHER_TILE)
    beside_numbers = marked & (around(clues > 0) > 0)
    if flags.sum() <= 2 and _lie_like_flags(looks, clues, beside_numbers, sides):
        flags, doubtful = flags | beside_numbers, doubtful | flags | beside_numbers
    return named._replace(flags=flags, doubtful=doubtful), marked


def _may_be_flags(looks: Appearance, clues: Numbers, flags: Mask) -> Mask:
    """Those that look like a flag or a mark, or show something that the plain ones do not."""
    drawn = flags | ((looks.symbols == MARK) & ~looks.hidden)
    blank = (clues == COVERED) & ~flags & ~looks.hidden
    for kind in looks.kinds:
        if kind.size > 1:
            blank &= ~(kind.cells & drawn)
    found: Mask = np.zeros_like(blank)
    if blank.sum() < 2:
        return found
    inks, cells, grounds = looks.inks[blank], looks.cells[blank], looks.grounds[blank]
    like_drawn = nearest(inks, looks.inks[drawn]) < nearest(inks, np.median(inks, axis=0)[None])
    # Flags lie beside numbers, so the other cells show what a plain one is like.
    far = around(clues > 0)[blank] == 0
    plain = far.copy()
    if plain.sum() < _MODELS:
        plain[np.linalg.norm(inks, axis=1).argsort()[: min(_MODELS, len(inks) // 2)]] = True
    # By the second most alike, since a model is like itself.
    marks = np.sort(marks_beyond(cells, cells[plain]), axis=1)[:, :2].max(axis=1)
    marked = stand_out(marks, marks[plain])
    # A flag that is only a colour has no ink, and so may be among those models.
    usual = far if far.any() else plain
    colours = nearest(grounds, np.median(grounds[usual], axis=0)[None])
    recoloured = colours > 3 * np.quantile(colours[usual], 0.9) + 2 * OTHER_TILE
    found[blank] = like_drawn | (marked & ~plain) | (recoloured & ~usual)
    return found


def _lie_like_flags(looks: Appearance, clues: Numbers, marked: Mask, sides: Sides) -> bool:
    """Flags are alike, and lie on mines. A solver's tints differ, and mark safe cells too."""
    if marked.sum() < _SEVERAL:
        return False
    faces = looks.cells[marked][:, 2:-2, 2:-2] - looks.grounds[clues == COVERED].mean(0)
    faces = faces.reshape(len(faces), -1)
    if np.mean(unlike(np.median(faces, axis=0), faces) < 0.5) < 0.8:
        return False
    safe, mines = proven(clues, sides)
    return safe.isdisjoint(cells_of(marked)) and mostly_among(marked, mines)
