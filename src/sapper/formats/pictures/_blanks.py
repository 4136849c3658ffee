"""Tells the covered cells from the zeros, though both are blank and any skin may swap their looks.

A zero touches no covered cell, so a patch of blank cells is all of one kind. Each large patch is
tried as the model of a zero, and the rules and the looks together choose between the outcomes.
"""

import math
from typing import NamedTuple

import numpy as np

from sapper._base import Mask
from sapper.formats._squares import around
from sapper.formats.pictures._grid import Floats
from sapper.formats.pictures._kinds import OTHER_TILE, Appearance
from sapper.formats.pictures._looks import MOST_COMPARED, nearest
from sapper.formats.pictures._network import BLANK, FLAG, MINE
from sapper.formats.pictures._regions import Patch, patches_of
from sapper.formats.pictures._rules import Sides, Symbols, clues_of, count_clashes, room_for_mines

_MODELS = 4
# The share of a patch's shore that may be at odds with its being zeros, through other misreadings.
_TOLERATED = 0.25
_CLOSE_CALL = 1.0
_CLASH = 2.5
_FAR = 90
_FLOOR = 2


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
        clues = clues_of(symbols)
        self.spare_room = np.where(clues > 0, room_for_mines(clues, sides) - clues, -1)
        self.patches = [part for patch in patches_of(self.blank) for part in self.parted(patch)]
        self.patches.sort(key=lambda patch: -patch.size)
        self.odds_alone = [self.at_odds(patch, self.none) for patch in self.patches]

    def at_odds(self, patch: Patch, zeros: Mask) -> float:
        """The share of the patch's shore that speaks against adding it to the zeros."""
        window, cells = patch
        spare = self.spare_room[window] - around(zeros[window])
        lacking = (spare >= 0) & (around(cells) > spare)
        touched = around(lacking | (self.blank[window] & ~cells & ~zeros[window])) > 0
        against, shore = self.mined[window] | touched, around(~cells) > 0
        return int((cells & against).sum()) / max(int((cells & shore).sum()), 1)

    def fits(self, at: int, zeros: Mask) -> bool:
        """Whether the patch with this index can be added to the zeros."""
        patch = self.patches[at]
        is_near = zeros[patch.window].any()
        return (self.at_odds(patch, zeros) if is_near else self.odds_alone[at]) <= _TOLERATED

    def parted(self, patch: Patch) -> list[Patch]:
        """Parts zeros from covered cells that a hidden number or a held-down cell joins them to."""
        if patch.size < 8 or not self.at_odds(patch, self.none):
            return [patch]
        looks = patch.of(self.rims)
        first = looks.mean(axis=0)
        poles = first, looks[np.argsort(nearest(looks, first[None]))[-max(len(looks) // 20, 2)]]
        far = np.zeros(len(looks), bool)
        for _ in range(4):
            far = nearest(looks, poles[1][None]) < nearest(looks, poles[0][None])
            if far.all() or not far.any():
                return [patch]
            poles = looks[~far].mean(axis=0), looks[far].mean(axis=0)
        half, rest = self.none.copy(), self.none.copy()
        half[patch.window][patch.cells], rest[patch.window][patch.cells] = far, ~far
        touching = (half & (around(rest) > 0)).sum() + (rest & (around(half) > 0)).sum()
        gap = nearest(poles[0][None], poles[1][None])[0]
        spread = np.median(nearest(looks, np.stack(poles)))
        if gap < 2 * spread + 3 or touching > min(half.sum(), rest.sum(), 16):
            return [patch]
        return patches_of(half) + patches_of(rest)

    def outcome(self, chosen: Patch) -> Blanks:
        """What follows if this patch is zeros."""
        model, covered, undecided = self.none.copy(), self.none.copy(), {}
        chosen.add_to(model)
        for at, patch in enumerate(self.patches):
            if patch is not chosen and not self.fits(at, model):
                patch.add_to(covered)
            elif patch is not chosen:
                undecided[at] = patch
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
        pending = self.blank & ~model & ~covered

        def apart(others: Mask, looks: Floats = looks, cells: Mask = pending) -> Floats:
            """With a floor that keeps noise from deciding a comparison."""
            found = np.zeros(cells.shape, np.float32)
            found[cells] = nearest(looks[cells], looks[others]) + _FLOOR
            return found

        # Where the light changes across the board, the nearest model of a zero is often a number.
        gap, to_numbers = (
            chosen.median(apart(each, cells=model)) for each in (like_covered, self.numbers)
        )
        from_zeros = apart(model | self.numbers if to_numbers < gap / 2 else model)
        from_covered, colour_from_covered = apart(like_covered), apart(like_covered, self.grounds)
        zeros, colour_from_zeros = model.copy(), apart(model, self.grounds)
        for at, patch in undecided.items():
            to_zero, to_covered = patch.median(from_zeros), min(patch.median(from_covered), _FAR)
            if to_zero < (0.6 if patch.size < 3 else 1) * to_covered and self.fits(at, zeros):
                before = zeros.copy()
                patch.add_to(zeros)
                # A patch that is just like the model has nothing to add to it.
                is_new = patch.of(from_zeros).max() > _FLOOR + 1
                if is_new and np.count_nonzero(before) < MOST_COMPARED:
                    from_zeros = np.minimum(from_zeros, apart(zeros & ~before))
                    colour_from_zeros = np.minimum(
                        colour_from_zeros, apart(zeros & ~before, self.grounds)
                    )
            # The board's frame can pass for a border, so the colour has a say too.
            elif to_zero < 1.3 * to_covered or (
                patch.median(colour_from_zeros) < 0.6 * patch.median(colour_from_covered)
            ):
                patch.add_to(doubtful)
        joined = zeros & (around(self.blank & ~zeros) > 0)
        return Blanks(zeros & ~joined, doubtful | joined)

    def without_zeros(self) -> Blanks:
        """If every blank cell is covered, the large patches should look alike."""
        doubtful = self.none.copy()
        apart = np.zeros(doubtful.shape, np.float32)
        for largest in self.patches[:1]:
            apart[self.blank] = nearest(self.rims[self.blank], largest.of(self.rims))
        for patch in self.patches[1:]:
            if patch.size >= 4 and patch.median(apart) > 8:
                patch.add_to(doubtful)
        return Blanks(self.none, doubtful)

    def cost_of_clashes(self, blanks: Blanks, most: int) -> float:
        return _CLASH * min(
            count_clashes(clues_of(self.symbols, blanks.zeros), self.sides, most), 12
        )

    def cost_of_looks(self, blanks: Blanks) -> float:
        zeros, covered = blanks.zeros, self.blank & ~blanks.zeros
        cost = min((zeros & self.mined).sum(), 6) + min(0.5 * blanks.doubtful.sum(), 3)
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
    for patch, odds in zip(sorter.patches, sorter.odds_alone, strict=True):
        is_wanted = len(outcomes) <= _MODELS and odds <= 0.5
        if is_wanted and not any(patch.of(outcome.zeros).any() for outcome in outcomes):
            outcomes.append(sorter.outcome(patch))
    costs, least = [sorter.cost_of_looks(outcome) for outcome in outcomes], math.inf
    for at in np.argsort(costs).tolist():
        # Counting clashes is slow, so it stops once an outcome has lost.
        to_lose = math.ceil(min((least + _CLOSE_CALL - costs[at]) / _CLASH, 8))
        costs[at] += sorter.cost_of_clashes(outcomes[at], to_lose)
        least = min(least, costs[at])
    zeros, doubtful = outcomes[int(np.argmin(costs))]
    for rival, cost in zip(outcomes, costs, strict=True):
        if cost < min(costs) + _CLOSE_CALL:
            doubtful = doubtful | ((rival.zeros != zeros) & ~rival.doubtful)
    return Blanks(zeros, doubtful)
