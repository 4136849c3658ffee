"""An oracle for positions too large for the brute force: exact counts in big integers.

It shares no code with the engine. Flags are taken to be mines, and `safe` cells to be safe.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from math import comb

import brute
import numpy as np


class Exact:
    def __init__(self, position, safe=()):
        flags = set(position.flags)
        self.covered = set(brute.covered_cells(position)) - flags - set(safe)
        self.rules = [
            (cells & self.covered, number - len(cells & flags))
            for cells, number in brute.constraints(position)
        ]
        self.rules_of = defaultdict(list)
        for rule, (cells, _) in enumerate(self.rules):
            for cell in cells:
                self.rules_of[cell].append(rule)
        self.region_of = {}
        for cell in sorted(self.rules_of):
            if cell not in self.region_of:
                region = self._region_around(cell)
                self.region_of.update(dict.fromkeys(region, region))
        self.counts = {region: self._count(region) for region in set(self.region_of.values())}
        self.product = np.ones(1, object)
        for counts in self.counts.values():
            self.product = np.convolve(self.product, np.array(counts, object))
        self.outside = len(self.covered) - len(self.region_of)
        self.mines = position.mines - len(flags)
        self.outside_ways = [
            comb(self.outside, self.mines - used) if used <= self.mines else 0
            for used in range(len(self.product))
        ]
        self.layouts = self.product.dot(self.outside_ways)
        self._rest = cache(self._rest)

    def _region_around(self, seed):
        region = [seed]
        seen = {seed}
        for cell in region:
            for rule in self.rules_of[cell]:
                region += sorted(self.rules[rule][0] - seen)
                seen |= self.rules[rule][0]
        return tuple(sorted(region, key=lambda cell: cell[::-1]))

    def _count(self, region, mined=None):
        """Layouts by their number of mines. Inside, they are the digits of one long integer."""
        bits = len(region) + 1
        room = Counter(rule for cell in region for rule in self.rules_of[cell])
        states = {frozenset(): 1}
        for cell in region:
            room.subtract(self.rules_of[cell])
            following = defaultdict(int)
            for state, ways in states.items():
                for mine in (1,) if cell == mined else (0, 1):
                    needs = dict(state)
                    for rule in self.rules_of[cell]:
                        needs[rule] = needs.get(rule, self.rules[rule][1]) - mine
                        if not 0 <= needs[rule] <= room[rule]:
                            break
                        if not room[rule]:
                            del needs[rule]
                    else:
                        following[frozenset(needs.items())] += ways << bits * mine
            states = following
        ways = sum(states.values())
        return tuple(ways >> at & 2**bits - 1 for at in range(0, ways.bit_length(), bits)) or (0,)

    def _rest(self, counts):
        """For each number of mines in a region with these counts, the layouts of all else."""
        fewest = next(mines for mines, ways in enumerate(counts) if ways)
        remainder, others = list(self.product[fewest:]), []
        for at in range(len(self.product) - len(counts) + 1):  # Long division.
            others.append(remainder[at] // counts[fewest])
            for offset, ways in enumerate(counts[fewest:]):
                remainder[at + offset] -= others[-1] * ways
        return [dot(others, self.outside_ways[mines:]) for mines in range(len(counts))]

    def probability(self, cell):
        if region := self.region_of.get(cell):
            mined = dot(self._count(region, cell), self._rest(self.counts[region]))
            return Fraction(mined, self.layouts)
        ways = [ways * (self.mines - used) for used, ways in enumerate(self.outside_ways)]
        return Fraction(dot(self.product, ways), self.layouts * self.outside)


def dot(left, right):
    return sum(a * b for a, b in zip(left, right, strict=False) if a)
