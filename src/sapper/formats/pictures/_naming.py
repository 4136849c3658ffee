"""Names every cell, by its looks and by what the numbers allow, and says which to check."""

import math
from typing import NamedTuple

import numpy as np

from sapper._base import COVERED, Cell, Cells, Mask, Numbers, cells_of
from sapper.formats._squares import around
from sapper.formats.pictures._blanks import sort_blanks
from sapper.formats.pictures._kinds import OTHER_TILE, SURE, Appearance, Kind
from sapper.formats.pictures._looks import nearest_other, unlike
from sapper.formats.pictures._missed_zeros import may_be_zeros
from sapper.formats.pictures._network import BLANK, FLAG, MARK, MINE, normalised
from sapper.formats.pictures._rules import (
    Sides,
    changed,
    clash,
    clues_of,
    count_clashes,
    filled_in,
    proven,
)
from sapper.topology import plain

# A name that is so many times less likely than the best, as a logarithm, is still a rival.
_RIVAL = 3.5
_LONE_RIVAL = 5.0
_CLOSE_RIVAL = 1.5
_LONG_SHOT = 9.0
_VERY_SURE = np.log(0.95)
# Symbols that differ by this share of their ink are not the same number.
_STRANGERS = 0.7
_MOST_CLASHES = 12
_MOST_RENAMED = 10
_NINE = 9


class Named(NamedTuple):
    """`mended` counts the cells that had to be covered up before the numbers fitted."""

    clues: Numbers
    flags: Mask
    mines: Mask
    doubtful: Mask
    mended: int

    @property
    def doubts(self) -> Mask:
        """The doubtful cells that may hold numbers."""
        return self.doubtful & ~self.flags & ~self.mines


def name_cells(looks: Appearance, sides: Sides) -> Named | None:
    """None if the numbers are too far from any position."""
    return _Namer(looks, sides).named()


class _Namer:
    def __init__(self, looks: Appearance, sides: Sides) -> None:
        self.looks, self.sides = looks, sides
        self.symbols, self.doubtful = looks.symbols.copy(), looks.hidden.copy()
        self.firsts = np.array([kind.cells.argmax() for kind in looks.kinds], np.intp)

    def named(self) -> Named | None:
        self._rename_kinds()
        if count_clashes(clues_of(self.symbols), self.sides, _MOST_CLASHES) > self._mendable():
            return None
        zeros, unsure = sort_blanks(self.symbols, self.looks, self.sides)
        clues = clues_of(self.symbols, zeros)
        self.doubtful |= unsure | (self.symbols == _NINE)
        mended = int((self.symbols == _NINE).sum())
        while mended <= self._mendable() and (cells := clash(clues, self.sides)):
            suspects = self._suspects(clues, cells)
            self.doubtful[tuple(np.transpose(suspects))] = True
            clues[suspects[0]] = COVERED
            mended += 1
        if mended > self._mendable():
            return None
        self._doubt_lone_cells(clues == COVERED)
        for kind in self.looks.kinds:
            if self._has_rival(kind, clues):
                self.doubtful |= kind.cells
                # Nothing should be proven from a wild guess.
                if self._is_wild_guess(kind, clues):
                    clues[kind.cells], self.symbols[kind.cells] = COVERED, MARK
        self._doubt_outvoted_cells(clues)
        self._doubt_false_mines(clues)
        self.doubtful |= may_be_zeros(self.looks, self.symbols, clues, self.sides)
        self.doubtful &= ~(self.looks.stands_up & (self.symbols == BLANK) & (clues == COVERED))
        # A zero opens its neighbours, so what seems covered there is likely just unreadable.
        unread = (clues == COVERED) & (around(zeros & ~self.doubtful) > 0)
        for kind in self.looks.kinds:
            if (kind.cells & unread).sum() > max(kind.size / 10, 1):
                self.doubtful |= kind.cells
        flags, mines = self.symbols == FLAG, (self.symbols == MINE) & ~unread
        clues = self._with_likely_digits(filled_in(clues, unread & ~flags, self.sides))
        return Named(clues, flags, mines, self.doubtful | unread, mended)

    def _with_likely_digits(self, clues: Numbers) -> Numbers:
        """Doubtful digits that were covered up get the likeliest name that fits a whole board."""
        for kind in self.looks.kinds:
            cells = kind.cells & self.doubtful & (clues == COVERED)
            if cells.any() and np.logaddexp.reduce(kind.scores[1:_NINE]) > SURE:
                names = np.argsort(-kind.scores[1:_NINE])[:3] + 1
                trials = (changed(clues, cells, name) for name in names.tolist())
                clues = next((each for each in trials if clash(each) is None), clues)
        return clues

    def _mendable(self) -> int:
        return min(1 + int((self.symbols < BLANK).sum()) // 15, _MOST_CLASHES - 1)

    def _name(self, kind: Kind) -> int:
        return int(self.symbols.flat[kind.cells.argmax()])

    def _rivals(self, kind: Kind, reach: float) -> list[int]:
        """The likeliest first."""
        name, least = self._name(kind), kind.scores.max() - reach
        ranked = np.argsort(-kind.scores).tolist()
        return [
            rival for rival in ranked if rival not in (name, _NINE) and kind.scores[rival] > least
        ]

    def _is_stranger(self, kind: Kind) -> bool:
        """Whether another kind, which looks quite different, has a better claim to its name."""
        name, kinds = self._name(kind), self.looks.kinds
        namesakes = [kinds[at] for at in np.flatnonzero(self.symbols.flat[self.firsts] == name)]
        usual = max(namesakes, key=lambda other: math.log(other.size) + 3 * other.scores[name])
        return usual is not kind and bool(unlike(kind.ink, usual.ink) > _STRANGERS)

    def _is_wild_guess(self, kind: Kind, clues: Numbers) -> bool:
        name = self._name(kind)
        if name == BLANK or kind.scores.max() >= SURE:
            return False
        # On the tile of an open cell, a digit has only the other digits for rivals.
        to_open, to_covered = (
            np.median(self.looks.distance(kind.cells, others & ~kind.cells))
            for others in (clues > 0, clues == COVERED)
        )
        is_open = name < BLANK and 1.3 * to_open < to_covered
        return not (is_open and normalised(kind.scores[:BLANK])[name] > _VERY_SURE)

    def _rename_kinds(self) -> None:
        """Gives a kind another name where that ends more clashes than its looks are worth."""

        def clashes_if(kind: Kind, name: int) -> int:
            return count_clashes(clues_of(np.where(kind.cells, name, self.symbols)), self.sides, 6)

        clashes = count_clashes(clues_of(self.symbols), self.sides, 6)
        for kind in self.looks.kinds[:_MOST_RENAMED]:
            if clashes < 2 or kind.size < 2 or (name := self._name(kind)) >= BLANK:
                continue
            trials = []
            for rival in self._rivals(kind, _LONG_SHOT)[:3]:
                price = (kind.scores[name] - kind.scores[rival]) / 4
                # Covering cells up ends clashes too easily to prove much.
                if rival >= BLANK and not self._is_stranger(kind):
                    price += kind.size / 3
                left = clashes_if(kind, rival)
                trials.append((left + price, left, rival))
            if trials and min(trials)[0] <= clashes - 1.5:
                _, clashes, self.symbols[kind.cells] = min(trials)
                self.doubtful |= kind.cells & (kind.size < 5 or clashes > 0)

    def _trust(self, cell: Cell) -> float:
        """Grows with how sure the network is of a cell, and with the number of its twins."""
        scores, name = self.looks.scores[cell], self.symbols[cell]
        twins = next((kind.size for kind in self.looks.kinds if kind.cells[cell]), 4)
        lead = scores[name] - np.delete(scores, name).max()
        return float(min(lead, 8) + 2 * np.log(min(twins, 4)))

    def _suspects(self, clues: Numbers, cells: Cells) -> list[Cell]:
        """The open cells that may be behind a clash, the likeliest first."""
        height, width = clues.shape
        near = {other for cell in cells for other in (cell, *plain(width, height).neighbours(cell))}
        ranked = sorted((cell for cell in sorted(near) if clues[cell] != COVERED), key=self._trust)
        # Clashes elsewhere have other causes, and counting them all is slow.
        close = np.zeros(clues.shape, bool)
        close[tuple(np.transpose(cells))] = True
        for _ in range(3):
            close |= around(close) > 0
        clues = changed(clues, ~close, COVERED)
        before = count_clashes(clues, self.sides, _MOST_CLASHES)
        cures: list[Cell] = []
        for cell in ranked[:12]:
            if cures and self._trust(cell) >= self._trust(cures[0]) + _RIVAL:
                break
            if count_clashes(changed(clues, cell, COVERED), self.sides, before) < before:
                cures.append(cell)
        return cures or sorted(cells, key=self._trust)

    def _doubt_lone_cells(self, covered: Mask) -> None:
        """A covered cell that looks like no other may be something that hides a number."""
        blank = covered & (self.symbols == BLANK)
        if blank.sum() > 2:
            self.doubtful[blank] |= nearest_other(self.looks.grounds[blank]) > OTHER_TILE
        # Players flag beside numbers, but confetti falls anywhere.
        odd = (self.symbols >= MINE) | ((self.symbols == FLAG) & (around(~covered) == 0))
        for kind in self.looks.kinds:
            if kind.size == 1:
                self.doubtful |= kind.cells & odd
            if kind.size <= 2 and kind.scores[FLAG] < _VERY_SURE:
                self.doubtful |= kind.cells & (self.symbols == FLAG)

    def _doubt_outvoted_cells(self, clues: Numbers) -> None:
        """A cell that took its twins' name, though by itself it shows another number."""
        own = self.looks.scores.argmax(axis=2)
        self.doubtful |= (own != self.symbols) & (own < _NINE) & (clues > 0)

    def _doubt_false_mines(self, clues: Numbers) -> None:
        """If the numbers prove a shown mine safe, its twins may be something else too."""
        if not (self.symbols == MINE).any():
            return
        safe, _ = proven(clues, self.sides)
        for kind in self.looks.kinds:
            if self._name(kind) == MINE and safe.intersection(cells_of(kind.cells)):
                self.doubtful |= kind.cells

    def _has_rival(self, kind: Kind, clues: Numbers) -> bool:
        """Whether another name is both plausible and possible."""
        name, rivals = self._name(kind), self._rivals(kind, _RIVAL)
        is_stranger = name not in (BLANK, MINE, MARK) and self._is_stranger(kind)
        if name == FLAG and any(rival < BLANK for rival in self._rivals(kind, _CLOSE_RIVAL)):
            return True
        if name == FLAG and kind.size > 2:
            rivals = [rival for rival in rivals if rival < BLANK]
        elif name == FLAG and is_stranger:
            return True
        elif name < BLANK:
            if is_stranger:
                rivals = self._rivals(kind, _LONG_SHOT) or [MARK]
            elif (self.symbols == name).sum() == 1:
                # No twin bears it out.
                rivals += [rival for rival in self._rivals(kind, _LONE_RIVAL) if rival < BLANK]
            if kind.size > 2:
                # Were so many cells not numbers, they would hardly fit as numbers.
                rivals = [rival for rival in rivals if rival < BLANK]
        elif name == MARK and kind.size > 2:
            # Hints, if their tiles are not those of the numbers.
            tiles = self.looks.distance(kind.cells, self.symbols < BLANK)
            rivals = rivals if np.median(tiles) < OTHER_TILE else []
        return any(
            clash(changed(clues, kind.cells, rival), self.sides) is None
            if rival < BLANK
            else name < BLANK or FLAG in (name, rival)
            for rival in rivals
        )
