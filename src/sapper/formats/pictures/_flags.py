"""Second thoughts on flags. No clash exposes one that was missed or imagined."""

import numpy as np

from sapper._base import COVERED, Mask, Numbers, around, cells_of
from sapper.formats.pictures._kinds import OTHER_TILE, Appearance
from sapper.formats.pictures._looks import marks_beyond, nearest, stand_out, thumbnails, twins_among
from sapper.formats.pictures._naming import Named
from sapper.formats.pictures._network import BLANK, MARK
from sapper.formats.pictures._rules import Sides, mostly_among, proven

_MODELS = 6
_SEVERAL = 4


def with_flags_checked(looks: Appearance, named: Named, sides: Sides) -> Named:
    clues, flags, mines, doubtful, _ = named
    plain = (clues == COVERED) & ~flags & ~mines
    faint = _may_be_flags(looks, clues, flags | mines)
    doubtful = doubtful | faint
    if flags.sum() <= 2 and (doubtful & plain).any():
        # Whatever lies on those cells may be all that so few flags are.
        doubtful |= flags
        flags = flags | _strange_flags(looks, clues, doubtful & plain, sides)
    # Where the flags that were found are unclear and others were missed, any mine may bear one.
    if (flags & doubtful).sum() >= _SEVERAL and (faint & ~flags).any():
        for cell in proven(clues, sides)[1].intersection(cells_of(plain)):
            doubtful[cell] = True
    return named._replace(flags=flags, doubtful=doubtful)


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
    inks, tiles, grounds = looks.inks[blank], looks.tiles[blank], looks.grounds[blank]
    like_drawn = nearest(inks, looks.inks[drawn]) < nearest(inks, np.median(inks, axis=0)[None])
    # Flags lie beside numbers, so the other cells show what a plain one is like.
    far = around(clues > 0)[blank] == 0
    plain = far.copy()
    if plain.sum() < _MODELS:
        plain[np.linalg.norm(inks, axis=1).argsort()[: min(_MODELS, len(inks) // 2)]] = True
    # By the second most alike, since a model is like itself.
    marks = np.sort(marks_beyond(tiles, tiles[plain]), axis=1)[:, :2].max(axis=1)
    marked = stand_out(marks, marks[plain])
    # Where several flags are all but invisible, others may be fainter still.
    if (marked & ~plain).sum() >= _SEVERAL:
        marked = stand_out(2 * marks, marks[plain])
    # A flag that is only a colour has no ink, and so may be among those models.
    usual = far if far.any() else plain
    colours = nearest(grounds, np.median(grounds[usual], axis=0)[None])
    recoloured = colours > 3 * np.quantile(colours[usual], 0.9) + 2 * OTHER_TILE
    found[blank] = like_drawn | (marked & ~plain) | (recoloured & ~usual)
    return found


def _strange_flags(looks: Appearance, clues: Numbers, odd: Mask, sides: Sides) -> Mask:
    """Of some odd covered cells, the twins that lie where flags would: on mines, never far off."""
    found: Mask = np.zeros_like(odd)
    if odd.sum() < _SEVERAL:
        return found
    safe, mines = proven(clues, sides)
    # A solver that marks the safe cells marks the mines too.
    if len(safe.intersection(cells_of(looks.symbols != BLANK))) >= _SEVERAL:
        return found
    faces = thumbnails(looks.tiles[odd])[:, 2:-2, 2:-2] - looks.grounds[clues == COVERED].mean(0)
    for members in twins_among(faces.reshape(len(faces), -1)):
        twins = np.zeros_like(odd)
        twins.flat[np.flatnonzero(odd)[members]] = True
        in_place = around(clues > 0)[twins].all() and safe.isdisjoint(cells_of(twins))
        if len(members) >= _SEVERAL and in_place and mostly_among(twins, mines):
            found |= twins
    return found
