"""What a person can tell from one clue at a time: that some cells hold at least so many mines.

"At most so many mines" is kept as "at least so many safe cells", so that one rule serves both.
The rule is this. If separate parts of a clue's cells hold so many of one kind, then the rest of its
cells must hold so many of the other. The total of mines is one more clue, which touches every cell.
A set of cells is the bits of an integer.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

_MOST_PARTS_OF_A_CLUE = 3
_TALLIES_KEPT = 64


class Rule(NamedTuple):
    """`cells` hold just `need` mines, as a `clue` says. Clues count from 1, and 0 is the total."""

    clue: int
    cells: int
    need: int

    def count(self, mine: bool) -> int:
        return self.need if mine else self.cells.bit_count() - self.need


@dataclass(eq=False, slots=True)
class Bound:
    """At least `count` of `cells` are mines, or are safe: `rule` says so, with `parts` taken off.

    `length` is how many rules it took.
    """

    mine: bool
    cells: int
    count: int
    rule: Rule
    parts: tuple["Part", ...] = ()
    length: int = 1

    @property
    def settles(self) -> bool:
        return 0 < self.count == self.cells.bit_count()

    @property
    def breaks(self) -> bool:
        return self.count > self.cells.bit_count()

    def within(self, cells: int) -> "Part":
        return Part(self, self.cells & cells, self.count - (self.cells & ~cells).bit_count())


class Part(NamedTuple):
    """What a bound says of some of its cells, however the others fall."""

    bound: Bound
    cells: int
    amount: int


def next_finding(rules: Sequence[Rule], goals: int, spend: Callable[[int], None]) -> Bound | None:
    """A short chain of bounds that breaks a rule, or else settles cells, `goals` if it can."""
    clues = [rule for rule in rules if rule.clue]
    total = next((rule for rule in rules if not rule.clue), None)
    best: dict[tuple[bool, int], Bound] = {}
    new = [Bound(mine, r.cells, r.count(mine), r) for r in rules for mine in (True, False)]
    while new:
        spend(len(new))
        if found := _most_telling(new, goals):
            return found
        fresh = _keep_better(best, (bound for bound in new if bound.rule.clue))
        touched = [rule for rule in clues if any(rule.cells & bound.cells for bound in fresh)]
        new = []
        for mine in (True, False):
            bounds = [bound for bound in best.values() if bound.mine == mine]
            spend(len(touched) * len(bounds) // 4)
            for rule in touched:
                new += _from_clue(rule, bounds)
            if total and fresh and bounds:
                new.append(_from_total(total, bounds, goals, spend))
    return None


def _most_telling(bounds: list[Bound], goals: int) -> Bound | None:
    return min(
        (bound for bound in bounds if bound.settles or bound.breaks),
        key=lambda b: (not b.breaks, not b.cells & goals, b.length, not b.mine),
        default=None,
    )


def _keep_better(best: dict[tuple[bool, int], Bound], bounds: Iterable[Bound]) -> list[Bound]:
    """Adds to `best` the bounds that say more than it did, and returns them."""
    kept = []
    for bound in sorted(bounds, key=lambda bound: bound.length):
        known = best.get((bound.mine, bound.cells))
        if bound.count > (known.count if known else 0):
            best[bound.mine, bound.cells] = bound
            kept.append(bound)
    return kept


def _rest_of(rule: Rule, parts: Sequence[Part]) -> Bound:
    mine = parts[0].bound.mine
    rest = rule.cells & ~sum(part.cells for part in parts)
    left = rule.count(mine) - sum(part.amount for part in parts)
    length = 1 + sum(part.bound.length for part in parts)
    return Bound(not mine, rest, rest.bit_count() - left, rule, tuple(parts), length)


def _strongest(parts: Iterable[Part]) -> list[Part]:
    """For each set of cells, the part that says most of it."""
    telling = (part for part in parts if part.amount > 0)
    weakest_first = sorted(telling, key=lambda part: (part.amount, -part.bound.length))
    return list({part.cells: part for part in weakest_first}.values())


def _from_clue(rule: Rule, bounds: list[Bound]) -> Iterator[Bound]:
    others = (bound for bound in bounds if bound.cells & rule.cells and bound.rule is not rule)
    parts = _strongest(bound.within(rule.cells) for bound in others)
    for size in range(1, _MOST_PARTS_OF_A_CLUE + 1):
        for chosen in combinations(parts, size):
            if not any(one.cells & other.cells for one, other in combinations(chosen, 2)):
                yield _rest_of(rule, chosen)


def _from_total(
    total: Rule, bounds: list[Bound], goals: int, spend: Callable[[int], None]
) -> Bound:
    """Takes off the total the separate parts that add up to the most."""
    whole = [bound.within(bound.cells) for bound in bounds]
    clues = [bound.cells for bound in bounds if not bound.parts]
    cut = [bound.within(~cells) for bound in bounds for cells in clues if bound.cells & cells]
    parts = _heaviest_apart(_strongest(whole + cut), goals, spend)
    # To break the total it is enough to pass it by one.
    spare = sum(part.amount for part in parts) - total.count(bounds[0].mine) - 1
    for part in sorted(parts, key=lambda part: -part.bound.length):
        if part.amount <= spare:
            parts.remove(part)
            spare -= part.amount
    return _rest_of(total, parts)


def _heaviest_apart(parts: list[Part], goals: int, spend: Callable[[int], None]) -> list[Part]:
    """Sweeps the parts in order. Two tallies are rivals if they bar the same later parts.

    Of equal tallies, the better leaves out more of the `goals`, and then is quicker to tell.
    """
    parts.sort(key=lambda part: part.cells & -part.cells)
    later = [0]
    for part in reversed(parts):
        later.append(later[-1] | part.cells)
    tallies: dict[int, tuple[tuple[int, int, int], tuple[Part, ...]]] = {0: ((0, 0, 0), ())}
    for part, ahead in zip(parts, reversed(later[:-1]), strict=True):
        spend(len(tallies))
        covers = (part.cells & goals).bit_count()
        effort = part.bound.length + (part.cells != part.bound.cells)
        options = list(tallies.items())
        for used, ((amount, spared, ease), chosen) in tallies.items():
            if not used & part.cells:
                worth = amount + part.amount, spared - covers, ease - effort
                options.append((used | part.cells, (worth, (*chosen, part))))
        options.sort(key=lambda option: option[1][0], reverse=True)
        tallies = {}
        for used, tally in options:
            if len(tallies) < _TALLIES_KEPT:
                tallies.setdefault(used & ahead, tally)
    return list(tallies[0][1])
