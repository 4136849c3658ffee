"""Part of a board, made into a whole one that the core can take.

A clue sees only its neighbours, so one line of covered cells stands for all that lies beyond a
side that is cut off. If the board in fact ends there, that line just holds no mine. So whatever
is certain with the line is certain in either case. The total is dropped, since any number of its
mines may lie farther out.
"""

from collections.abc import Iterable

import numpy as np

from sapper._base import COVERED, Cell, Cells, Probabilities, frozen, margins_of, mask_of
from sapper.position import Position


class Padding:
    """`whole` has the lines added to `part`, and takes its unseen cells as covered."""

    def __init__(self, part: Position) -> None:
        self.part = self.whole = part
        self._top = self._left = 0
        self._unseen = frozenset(part.unseen)
        if part.is_part:
            (self._top, bottom), (self._left, right) = margins_of(part.cut_off)
            shape = self._top + part.height + bottom, self._left + part.width + right
            clues = np.full(shape, COVERED, np.int8)  # np.pad is far slower.
            clues[self._top :, self._left :][: part.height, : part.width] = part.clues
            total = None if part.cut_off else part.mines
            flags = tuple(map(self.in_whole, part.flags))
            topology = None if part.cut_off else part.topology  # Only plain boards are cut off.
            self.whole = Position._adopt(clues, total, flags, topology=topology)

    def in_whole(self, cell: Cell) -> Cell:
        return cell[0] + self._top, cell[1] + self._left

    def in_part(self, cell: Cell) -> Cell:
        """A cell of an added line comes out as one that is just off the part, such as (-1, 2)."""
        return cell[0] - self._top, cell[1] - self._left

    def all_in_part(self, cells: Cells) -> Cells:
        return cells if self.whole is self.part else tuple(map(self.in_part, cells))

    def is_shown(self, cell: Cell) -> bool:
        """Whether a cell of the whole is one that the part shows."""
        if self.whole is self.part:
            return True
        row, column = cell = self.in_part(cell)
        inside = 0 <= row < self.part.height and 0 <= column < self.part.width
        return inside and cell not in self._unseen

    def shown(self, cells: Iterable[Cell]) -> Cells:
        """Those cells of the whole that the part shows, numbered as in the part."""
        if self.whole is self.part:
            return tuple(cells)
        return tuple(self.in_part(cell) for cell in cells if self.is_shown(cell))

    def unshown(self, cells: Iterable[Cell]) -> Cells:
        """The other cells, numbered in the same way."""
        if self.whole is self.part:
            return ()
        return tuple(self.in_part(cell) for cell in cells if not self.is_shown(cell))

    def shown_chances(self, chances: Probabilities) -> Probabilities:
        """The whole's chances in the shape of the part, with NaN on its unseen cells."""
        kept = chances[self._top :, self._left :][: self.part.height, : self.part.width].copy()
        kept[mask_of(kept, self._unseen)] = np.nan
        return frozen(kept)
