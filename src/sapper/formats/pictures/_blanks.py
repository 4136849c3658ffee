"""Tells the covered cells from the zeros, though both are blank and any skin may swap their looks.

A zero touches no covered cell, so a patch of blank cells is all of one kind. Each large patch is
tried as the model of a zero, and the rules and the looks together choose between the outcomes.
"""

from typing import NamedTuple

import numpy as np

from sapper._base import Mask
from sapper.formats._squares import around
from sapper.formats.pictures._grid import Floats
from sapper.formats.pictures._kinds import OTHER_TILE, Appearance
from sapper.formats.pictures._looks import nearest
from sapper.formats.pictures._network import BLANK, FLAG, MINE
from sapper.formats.pictures._regions import connected
from sapper.formats.pictures._rules import Sides, Symbols, clues_of, count_clashes, short

_MODELS = 4
# The share of a patch's shore that may be at odds with its being zeros, through other misreadings.
_TOLERATED = 0.25
_CLOSE_CALL = 1.0
_FAR = 90


class Blanks(NamedTuple):
    zeros: Mask
    doubtful: Mask


class _Sorter:
    def __init__(self, symbols: Symbols, looks: Appearance, sides: Sides) -> None:
        self.symbols, self.sides = symbols, sides
        self.rims, self.grounds, self.distance = looks.rims, looks.grounds, looks.distance
        self.blank, self.numbers, self.flags = symbols == BLANK, symbols < BLANK, symbols == FLAG
        self.stands_up = looks.stands_up
        self.mined = around(self.flags | (symbols == MINE)) > 0
        self.none = np.zeros_like(self.blank)
        # In most skins a zero is a number's tile with no number, and only covered cells are raised.
        self.unlike_open = np.zeros(symbols.shape, np.float32)
        self.unlike_open[self.blank] = 1.5 * np.log(self.distance(self.blank, self.numbers) + 3)
        self.unlike_open += 0.4 * looks.raised.clip(-3, 3)
        groups = connected(self.blank)
        patches = [groups == group for group in range(1, groups.max() + 1)]
        self.patches = [part for patch in patches for part in self.parted(patch)]
        self.patches.sort(key=np.count_nonzero, reverse=True)

    def at_odds(self, patch: Mask, zeros: Mask) -> float:
        """The share of the patch's shore that speaks against adding it to the zeros."""
        lacking = short(clues_of(self.symbols, zeros | patch), self.sides)
        lacking &= ~short(clues_of(self.symbols, zeros), self.sides)
        against = self.mined | (around(lacking | (self.blank & ~patch & ~zeros)) > 0)
        return float((patch & against).sum() / max((patch & (around(~patch) > 0)).sum(), 1))

    def parted(self, patch: Mask) -> list[Mask]:
        """Parts zeros from covered cells that a hidden number or a held-down cell joins them to."""
        if patch.sum() < 8 or not self.at_odds(patch, self.none):
            return [patch]
        looks = self.rims[patch]
        first = looks.mean(axis=0)
        poles = first, looks[np.argsort(nearest(looks, first[None]))[-max(len(looks) // 20, 2)]]
        far = np.zeros(len(looks), bool)
        for _ in range(4):
            far = nearest(looks, poles[1][None]) < nearest(looks, poles[0][None])
            if far.all() or not far.any():
                return [patch]
            poles = looks[~far].mean(axis=0), looks[far].mean(axis=0)
        half = patch.copy()
        half[patch] = far
        rest = patch & ~half
        touching = (half & (around(rest) > 0)).sum() + (rest & (around(half) > 0)).sum()
        gap = nearest(poles[0][None], poles[1][None])[0]
        spread = np.median(nearest(looks, np.stack(poles)))
        if gap < 2 * spread + 3 or touching > min(half.sum(), rest.sum(), 16):
            return [patch]
        groups = [connected(half), connected(rest)]
        return [each == group for each in groups for group in range(1, each.max() + 1)]

    def outcome(self, model: Mask) -> Blanks:
        """What follows if this patch is zeros."""
        zeros, covered = model.copy(), self.none.copy()
        undecided = []
        for patch in self.patches:
            if patch is not model and self.at_odds(patch, model) > _TOLERATED:
                covered |= patch
            elif patch is not model:
                undecided.append(patch)
        # A cell that is held down is covered, but is no model of a covered cell.
        like_covered = covered.copy()
        if covered.any():
            unlike_zero = self.distance(covered, model)
            like_covered[covered] = unlike_zero >= 0.4 * np.median(unlike_zero)
        doubtful = covered & ~like_covered
        if like_covered.sum() < 3:
            like_covered |= self.flags
        # Colours, where they differ, are surer than borders, which shift with uneven cells.
        by_colour = np.median(nearest(self.grounds[model], self.grounds[like_covered]))
        looks = self.grounds if OTHER_TILE < by_colour < 255 else self.rims

        def apart(cells: Mask, others: Mask, looks: Floats = looks) -> float:
            """The usual distance, with a floor that keeps noise from deciding a comparison."""
            return float(np.median(nearest(looks[cells], looks[others]))) + 2

        # Where the light changes across the board, the nearest model of a zero is often a number.
        gap = apart(model, like_covered)
        like_zero = self.numbers if apart(model, self.numbers) < gap / 2 else self.none
        for patch in undecided:
            to_zero = apart(patch, zeros | like_zero)
            to_covered = min(apart(patch, like_covered), _FAR)
            fits = self.at_odds(patch, zeros) <= _TOLERATED
            if fits and to_zero < (0.6 if patch.sum() < 3 else 1) * to_covered:
                zeros |= patch
            # The board's frame can pass for a border, so the colour has a say too.
            elif to_zero < 1.3 * to_covered or (
                apart(patch, zeros, self.grounds) < 0.6 * apart(patch, like_covered, self.grounds)
            ):
                doubtful |= patch
        joined = zeros & (around(self.blank & ~zeros) > 0)
        return Blanks(zeros & ~joined, doubtful | joined)

    def without_zeros(self) -> Blanks:
        """If every blank cell is covered, the large patches should look alike."""
        doubtful = self.none.copy()
        for patch in self.patches[1:]:
            if patch.sum() >= 4 and np.median(self.distance(patch, self.patches[0])) > 8:
                doubtful |= patch
        return Blanks(self.none, doubtful)

    def cost(self, blanks: Blanks) -> float:
        zeros, covered = blanks.zeros, self.blank & ~blanks.zeros
        cost = 2.5 * min(count_clashes(clues_of(self.symbols, zeros), self.sides, 8), 12)
        cost += min((zeros & self.mined).sum(), 6) + min(0.5 * blanks.doubtful.sum(), 3)
        # A covered cell that touches only numbers is seldom proven safe by them.
        cost -= min(0.15 * (self.numbers & (around(zeros) > 0)).sum(), 3)
        cost += 6 * (2 * (zeros & self.stands_up).sum() > zeros.sum())
        if zeros.any() and covered.any():
            cost += np.median(self.unlike_open[zeros]) - np.median(self.unlike_open[covered])
            cost += 4 * (np.median(self.distance(zeros, covered)) < 1.5)
        return float(cost)


def sort_blanks(symbols: Symbols, looks: Appearance, sides: Sides) -> Blanks:
    sorter = _Sorter(symbols, looks, sides)
    outcomes = [sorter.without_zeros()]
    if not sorter.numbers.any() or (symbols == 0).sum() > 2:  # Some games print their zeros.
        return outcomes[0]
    for patch in sorter.patches:
        tried = any((outcome.zeros & patch).any() for outcome in outcomes)
        if not tried and len(outcomes) <= _MODELS and sorter.at_odds(patch, sorter.none) <= 0.5:
            outcomes.append(sorter.outcome(patch))
    costs = [sorter.cost(outcome) for outcome in outcomes]
    zeros, doubtful = outcomes[int(np.argmin(costs))]
    for rival, cost in zip(outcomes, costs, strict=True):
        if cost < min(costs) + _CLOSE_CALL:
            doubtful = doubtful | ((rival.zeros != zeros) & ~rival.doubtful)
    return Blanks(zeros, doubtful)
