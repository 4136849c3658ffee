"""What each cell shows, by looks alone: its own, and those of its twins."""

from typing import NamedTuple

import numpy as np

from sapper._base import Mask
from sapper.formats.pictures import _looks
from sapper.formats.pictures._extent import Extent
from sapper.formats.pictures._grid import Floats
from sapper.formats.pictures._network import BLANK, MARK, normalised
from sapper.formats.pictures._rules import Symbols

SURE = np.log(0.8)
# Tiles whose rims are so far apart, in levels of colour, are of different sorts.
OTHER_TILE = 15
# So many like marks may be the pattern of a blank tile.
_PATTERN = 8
# As log-odds that a tile is raised.
CLEAR_RELIEF = 2


class Kind(NamedTuple):
    """Cells that show the same symbol, its mean ink, and the log-probability of each name."""

    cells: Mask
    size: int
    ink: Floats
    scores: Floats


class Appearance:
    """`symbols` has the likeliest name of each cell, and `kinds` sorts those that are not blank."""

    def __init__(self, extent: Extent) -> None:
        self.scores, is_cell, self.raised = extent.guesses
        self.cells, self.grounds, self.is_cell = extent.cells, extent.grounds, is_cell
        self.rims = _looks.rims(self.cells, self.grounds)
        self.inks = _looks.inks(self.cells, self.grounds)
        self.kinds = sorted(self._sorted(), key=lambda kind: -kind.size)
        self.symbols: Symbols = self.scores.argmax(axis=2)
        for kind in self.kinds:
            name = int(kind.scores.argmax())
            faint = name == MARK and kind.scores[BLANK] > kind.scores[MARK] - 2
            self.symbols[kind.cells] = BLANK if faint else name
        self._tell_hints_from_numbers()
        # Where the numbers lie flat, a raised tile is covered, whatever its colour or its light.
        numbers = self.raised[self.symbols < BLANK]
        is_flat = len(numbers) > 0 and np.quantile(numbers, 0.75) < -CLEAR_RELIEF
        self.stands_up = (self.raised > CLEAR_RELIEF) & (is_cell > 0) & is_flat
        # Behind a dialog or a large pointer.
        plain = is_cell > 1
        self.hidden = (is_cell < -1) & (plain.mean() > 0.6)
        self.hidden[self.hidden] = self.distance(self.hidden, plain) > OTHER_TILE / 2
        # With no lines between cells, a blank one may rightly show nothing but its colour.
        lines = np.abs(self.rims.reshape(*plain.shape, -1, 3) - self.grounds[:, :, None])
        if plain.any() and np.quantile(lines[plain].mean(axis=(1, 2)), 0.25) < 3:
            blank = self.hidden & (self.symbols == BLANK)
            self.hidden[blank] = _looks.nearest(self.grounds[blank], self.grounds[~self.hidden]) > 5
        self.symbols[self.hidden] = MARK

    def distance(self, cells: Mask, others: Mask) -> Floats:
        """From the tile of each cell to the most alike of the others, whatever is drawn on them."""
        return _looks.nearest(self.rims[cells], self.rims[others])

    def on_tiles_of(self, cells: Mask, these: Mask, others: Mask) -> Mask:
        """Those of the cells whose tiles are far more like these than like the others."""
        found = cells & these.any() & others.any()
        if found.any():
            found[found] = 2 * self.distance(found, these) + 2 < self.distance(found, others)
        return found

    def _pooled(self, cells: Mask) -> Floats:
        return normalised(np.log(np.exp(self.scores[cells].clip(-20)).mean(axis=0)))

    def _sorted(self) -> list[Kind]:
        inked = self.scores[..., BLANK] < np.log(0.9)
        inks = self.inks[inked]
        sure, own = self.scores.max(axis=2) > SURE, self.scores.argmax(axis=2)
        kinds = []
        for members in _looks.twins_among(inks):
            twins = np.zeros_like(inked)
            twins.flat[np.flatnonzero(inked)[members]] = True
            # A cell that is sure of another name is no twin after all.
            names = np.where(sure, own, self._pooled(twins).argmax())
            for name in np.unique(names[twins]):
                cells = twins & (names == name)
                ink = inks[cells[inked]].mean(axis=0)
                kinds.append(Kind(cells, int(cells.sum()), ink, self._pooled(cells)))
        return kinds

    def _tell_hints_from_numbers(self) -> None:
        """Solvers print percentages on covered cells, and some skins a pattern on every cell."""
        digits, marks = self.symbols < BLANK, self.symbols == MARK
        # Nearly every board shows ones, and few hints are a single 1.
        ones = [kind for kind in self.kinds if kind.scores[1] > SURE]
        numbers = ones[0].cells if ones else digits
        if marks.sum() >= 3:
            to_marks, to_numbers = self.distance(digits, marks), self.distance(digits, numbers)
            self.symbols[digits] = np.where(
                2 * to_marks + 4 < to_numbers, MARK, self.symbols[digits]
            )
        for kind in self.kinds:
            if kind.size >= _PATTERN and np.median(self.distance(kind.cells, numbers)) < OTHER_TILE:
                self.symbols[kind.cells & marks] = BLANK
