"""Names the tiles by the rules alone, for skins whose numbers are colours or pictures.

Such a board is a cipher: each kind of tile stands for one name. The kinds that touch a zero are
numbers, and few ways of numbering them admit a layout. That holds only for a whole board: with
mines beyond its sides, too much fits.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from sapper._base import COVERED, Mask, Numbers, cells_of
from sapper.formats._squares import around
from sapper.formats.pictures._extent import Extent
from sapper.formats.pictures._kinds import CLEAR_RELIEF, SURE
from sapper.formats.pictures._looks import clear_groups, marks_beyond, stand_out
from sapper.formats.pictures._naming import Named
from sapper.formats.pictures._network import FLAG
from sapper.formats.pictures._rules import changed, clash, mostly_among, proven

_MOST_CELLS = 2_500
_MOST_KINDS = 20
_MOST_NUMBERINGS = 30
# Fewer numbers than this might fit by chance.
_LEAST_NUMBERS = 12
_RULED_OUT = np.log(0.02)


class Cipher:
    def __init__(self, extent: Extent) -> None:
        self.scores = extent.guesses.symbols
        self.kinds: list[Mask] = []
        self.strays = np.zeros(extent.grid.shape, bool)
        if self.strays.size > _MOST_CELLS:
            return
        # The outer cells may take in some of the frame.
        looks = extent.cells[:, :, 1:-1, 1:-1]
        groups = clear_groups(looks.reshape(self.strays.size, -1), _MOST_KINDS)
        for group in np.unique(groups):
            self.kinds += _parted_by_relief(groups.reshape(self.strays.shape) == group, extent)
        self.kinds.sort(key=np.count_nonzero, reverse=True)
        for kind in self.kinds:
            # The network may misname a picture, but it misnames all its copies alike.
            own, usual = self.scores[kind], self.scores[kind].mean(axis=0).argmax()
            dissents = (own.max(axis=1) > SURE) & (own[:, usual] < _RULED_OUT)
            marks = np.median(marks_beyond(extent.cells[kind], extent.cells[kind]), axis=1)
            self.strays[kind] = dissents | stand_out(marks, marks)

    def named(self) -> Named | None:
        """None unless exactly one kind will do as the zero."""
        trials = (self._with_zero(kind) for kind in self.kinds[:5] if kind.sum() > 1)
        found = list(filter(None, trials))
        return found[0] if len(found) == 1 else None

    def _with_zero(self, zero: Mask) -> Named | None:
        shore = (around(zero) > 0) & ~zero
        # A tile with no twin may be any other under a pointer, so nothing is built on it.
        numbers = [kind for kind in self.kinds if (kind & shore).any() and kind.sum() > 1]
        if (clues := _only_numbering(zero, numbers)) is None:
            return None
        covered, flags, doubtful = None, np.zeros_like(zero), self.strays.copy()
        for kind in self.kinds:
            if (clues[kind] != COVERED).any():
                continue
            names, is_open = _fitting(clues, kind), (kind & shore).any()
            if not is_open and _may_be_flags(clues, kind):
                names.append(FLAG)
            if covered is None and not names and not is_open and kind.sum() > 2:
                covered = kind
                continue
            seen = [name for name in names if self.scores[kind, name].mean() > SURE]
            seen = seen or self._number_again(clues, kind)
            names = seen or names
            if names == [FLAG]:
                flags |= kind & (bool(seen) or mostly_among(kind, proven(clues)[1]))
            elif len(names) == 1:
                clues = changed(clues, kind, names[0])
            # The rules cannot tell a flag from a hint or a shown mine.
            warnings = not seen, names == [FLAG], kind.sum() < 3
            if len(names) != 1 or sum(warnings) > 1:
                doubtful |= kind
        return None if covered is None else Named(clues, flags, np.zeros_like(zero), doubtful, 0)

    def _number_again(self, clues: Numbers, kind: Mask) -> list[int]:
        """A number that another kind has already, if both clearly show it and it fits."""
        name = int(self.scores[kind].mean(axis=0).argmax())
        if not 0 < name < 9 or name not in clues:
            return []
        sure = all(self.scores[cells, name].mean() > SURE for cells in (kind, clues == name))
        return [name] if sure and clash(changed(clues, kind, name)) is None else []


def _parted_by_relief(kind: Mask, extent: Extent) -> list[Mask]:
    """A zero and a covered cell may differ only in their borders, which the kinds leave out."""
    raised = extent.guesses.is_raised
    has_both = min((side * raised[kind] > CLEAR_RELIEF).mean() for side in (1, -1)) > 0.1
    return [kind & (raised > 0), kind & (raised <= 0)] if has_both else [kind]


def _may_be_flags(clues: Numbers, kind: Mask) -> bool:
    """Flags are seldom on safe cells, and never lie in a block."""
    in_a_block = (around(~kind)[kind] == 0).sum() > 1
    return not in_a_block and proven(clues)[0].isdisjoint(cells_of(kind))


def _only_numbering(zero: Mask, kinds: list[Mask]) -> Numbers | None:
    """What all the numberings of these kinds agree on, if that is enough to show a game."""
    if not 2 <= len(kinds) <= 7:
        return None
    start = np.where(zero, 0, COVERED).astype(np.int8)
    ways = np.array([*islice(_numberings(start, kinds), _MOST_NUMBERINGS)])
    if not 0 < len(ways) < _MOST_NUMBERINGS:
        return None
    clues = np.where((ways == ways[0]).all(axis=0), ways[0], COVERED).astype(np.int8)
    ones, twos = (clues == 1).sum(), (clues == 2).sum()
    return clues if min(ones, twos) and ones + twos >= _LEAST_NUMBERS else None


def _fitting(clues: Numbers, kind: Mask) -> list[int]:
    """The numbers that no other kind has, and that this one could."""
    unused = (number for number in range(1, 9) if number not in clues)
    return [number for number in unused if clash(changed(clues, kind, number)) is None]


def _numberings(clues: Numbers, kinds: list[Mask]) -> Iterator[Numbers]:
    if not kinds:
        yield clues
        return
    # The kinds still to be numbered are open too, which leaves less room for mines.
    room = around((clues == COVERED) & ~np.any(kinds, axis=0))[kinds[0]].min()
    for number in range(1, room + 1):
        trial = changed(clues, kinds[0], number)
        if number not in clues and clash(trial) is None:
            yield from _numberings(trial, kinds[1:])
