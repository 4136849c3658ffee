"""Names every cell: by its looks, by its twins' looks, and by what the numbers allow."""

from typing import NamedTuple

import numpy as np

from sapper._base import Cell, Mask, Numbers, around, neighbours
from sapper.formats.pictures import _looks
from sapper.formats.pictures._blanks import sort_blanks
from sapper.formats.pictures._extent import Extent
from sapper.formats.pictures._grid import Floats
from sapper.formats.pictures._network import BLANK, FLAG, MARK, MINE, normalised
from sapper.formats.pictures._rules import Sides, changed, clash, clues_of, count_clashes, filled_in
from sapper.position import COVERED

# A name that is so many times less likely than the best, as a logarithm, is still a rival.
_RIVAL = 3.5
_LONG_SHOT = 9.0
_MOST_CLASHES = 12
# Symbols that differ by this share of their ink are not the same number.
_STRANGERS = 0.7
# So many like marks are a pattern too.
_PATTERN = 8
_LONE = 20
_NINE = 9
_SURE = np.log(0.8)


class Named(NamedTuple):
    """`mended` counts the cells that had to be covered up before the numbers fitted."""

    clues: Numbers
    flags: Mask
    mines: Mask
    doubtful: Mask
    mended: int


class Namer:
    """Holds the likeliest symbol of each cell, and the kinds of cell that are not blank."""

    def __init__(self, extent: Extent) -> None:
        self.raised = extent.guesses.is_raised
        self.rims = _looks.rims(extent.tiles)
        self.own = extent.guesses.symbols
        self.scores = self.own.copy()
        inked = self.own[..., BLANK] < np.log(0.9)
        inks = _looks.inks(extent.tiles[inked])
        self.kinds = []
        for members in _looks.kinds_of(inks):
            twins = np.zeros_like(inked)
            twins.flat[np.flatnonzero(inked)[members]] = True
            # A cell that is sure of another name is no twin after all.
            shared = self._pooled(twins).argmax()
            names = np.where(self.own.max(axis=2) > _SURE, self.own.argmax(axis=2), shared)
            self.kinds += [twins & (names == name) for name in np.unique(names[twins])]
        for kind in self.kinds:
            self.scores[kind] = self._pooled(kind)
        self.inks = np.array([inks[kind[inked]].mean(axis=0) for kind in self.kinds])
        self.symbols = self.scores.argmax(axis=2)
        # A mark that is barely there is the pattern on a blank tile.
        faint = (self.symbols == MARK) & (self.scores[..., BLANK] > self.scores[..., MARK] - 2)
        self.symbols[faint] = BLANK
        self.symbols[self._hints()] = MARK
        for kind in self.kinds:
            if kind.sum() >= _PATTERN:
                self.symbols[kind & (self.symbols == MARK)] = BLANK
        # A dialog or a large pointer hides these cells.
        is_cell = extent.guesses.is_cell
        self.hidden = (is_cell < -1) & (np.mean(is_cell > 1) > 0.6) & self._unusual(is_cell > 1)
        self.symbols[self.hidden] = MARK
        self.first_names = self.symbols

    def _unusual(self, plain: Mask) -> Mask:
        unusual: Mask = np.logical_not(plain)
        unusual[~plain] = _looks.nearest(self.rims[~plain], self.rims[plain]) > 10
        return unusual

    def _pooled(self, cells: Mask) -> Floats:
        return normalised(np.log(np.exp(self.own[cells].clip(-20)).mean(axis=0)))

    def _hints(self) -> Mask:
        """Digits on tiles like those of the marks: a solver's percentages, on covered cells."""
        digits, marks = self.symbols < BLANK, self.symbols == MARK
        hints = np.zeros(digits.shape, bool)
        common = next((kind for kind in self.kinds if (kind & digits).any()), None)
        if marks.sum() >= 3 and common is not None:
            to_marks, to_numbers = (
                _looks.nearest(self.rims[digits], self.rims[others]) for others in (marks, common)
            )
            hints[digits] = 2 * to_marks + 4 < to_numbers
        return hints

    def name(self, sides: Sides) -> Named | None:
        """None if the numbers are too far from any position."""
        self.symbols = self.first_names
        renamed = self._rename_kinds(sides)
        zeros, doubtful = sort_blanks(self.symbols, self.rims, self.raised, sides)
        clues = clues_of(self.symbols, zeros)
        doubtful = doubtful | renamed | self.hidden | (self.symbols == _NINE)
        mended = int((self.symbols == _NINE).sum())
        while cells := clash(clues, sides):
            mended += 1
            if mended > min(1 + (clues > 0).sum() // 15, _MOST_CLASHES):
                return None
            suspects = self._suspects(clues, cells, sides)
            for cell in suspects:
                doubtful[cell] = True
            clues[suspects[0]] = COVERED
        doubtful |= self._lone(clues == COVERED)
        uncertain = self._uncertain(clues, sides)
        # Nothing should be proven from a wild guess.
        wild = uncertain & (self.symbols != BLANK) & (self.scores.max(axis=2) < _SURE)
        clues[wild] = COVERED
        flags, mines = ((self.symbols == symbol) & ~wild for symbol in (FLAG, MINE))
        # A zero opens its neighbours, so what seems covered there is only unreadable.
        unread = (clues == COVERED) & ~flags & (around(zeros & ~doubtful) > 0)
        clues = filled_in(clues, unread, sides)
        return Named(clues, flags, mines & ~unread, doubtful | uncertain | unread, mended)

    def _lone(self, covered: Mask) -> Mask:
        """The covered cells that look like no other: something may be hiding a number there."""
        lone = np.zeros(covered.shape, bool)
        for kind in self.kinds:
            if kind.sum() == 1:
                lone |= kind & (self.symbols >= MINE)
        blank = covered & (self.symbols == BLANK)
        if blank.sum() > 2:
            lone[blank] = _looks.nearest_other(self.rims[blank]) > _LONE
        return lone

    def _rivals(self, kind: Mask, reach: float) -> list[int]:
        scores, name = self.scores[kind][0], self.symbols[kind][0]
        ranked = np.argsort(-scores).tolist()
        return [rival for rival in ranked if rival != name and scores[rival] > scores[name] - reach]

    def _rename_kinds(self, sides: Sides) -> Mask:
        """Gives a kind another number where that ends clashes. Returns the cells to check."""
        doubtful = np.zeros(self.symbols.shape, bool)
        clashes = count_clashes(clues_of(self.symbols), sides, _MOST_CLASHES)
        for kind in self.kinds[:16]:
            if not clashes:
                break
            if kind.sum() < 2 or self.symbols[kind][0] >= BLANK:
                continue
            for rival in self._rivals(kind, _LONG_SHOT)[:2]:
                symbols = np.where(kind, rival, self.symbols)
                fewer = count_clashes(clues_of(symbols), sides, clashes)
                if fewer <= clashes - 2 and (rival < _NINE or rival in self._rivals(kind, _RIVAL)):
                    self.symbols, clashes = symbols, fewer
                    doubtful |= kind
        return doubtful

    def _trust(self, cell: Cell) -> float:
        """Grows with how sure the network is of a cell, and with the number of its twins."""
        own = self.own[cell]
        name = self.symbols[cell]
        twins = next((kind.sum() for kind in self.kinds if kind[cell]), 4)
        return float(min(own[name] - np.delete(own, name).max(), 8) + 2 * np.log(min(twins, 4)))

    def _suspects(self, clues: Numbers, cells: tuple[Cell, ...], sides: Sides) -> list[Cell]:
        """The open cells that may be behind a clash, the likeliest first."""
        height, width = clues.shape
        near = {other for cell in cells for other in (cell, *neighbours(cell, width, height))}
        ranked = sorted((cell for cell in near if clues[cell] != COVERED), key=self._trust)[:12]
        before = count_clashes(clues, sides, _MOST_CLASHES)
        cures = [
            cell
            for cell in ranked
            if count_clashes(changed(clues, cell, COVERED), sides, before) < before
        ] or sorted(cells, key=self._trust)
        return [cell for cell in cures if self._trust(cell) < self._trust(cures[0]) + _RIVAL]

    def _uncertain(self, clues: Numbers, sides: Sides) -> Mask:
        """The cells for which another name is both plausible and possible."""
        doubtful = np.zeros(clues.shape, bool)
        inks = self.inks
        names = np.array([self.symbols[kind][0] for kind in self.kinds])
        sizes = np.array([kind.sum() for kind in self.kinds])
        for kind, name, ink in zip(self.kinds, names.tolist(), inks, strict=True):
            rivals = self._rivals(kind, _RIVAL)
            usual = inks[np.where(names == name, sizes, 0).argmax()]
            if name < BLANK and _looks.unlike(ink, usual) > _STRANGERS:
                rivals = self._rivals(kind, _LONG_SHOT) or [MARK]
            if name < BLANK and kind.sum() > 2:
                # Were so many cells not numbers, they would hardly fit as numbers.
                rivals = [rival for rival in rivals if rival < _NINE]
            for rival in rivals:
                if rival < _NINE:
                    possible = clash(changed(clues, kind, rival), sides) is None
                else:
                    possible = name < BLANK or FLAG in (name, rival)
                if possible and rival != _NINE:
                    doubtful |= kind
                    break
        return doubtful
