"""Tells from a spec alone whether rejection will be quick. docs/generators.md has examples."""

import math

from sapper.spec import Spec

# Quick is this many cells dealt for a board, which is a few milliseconds, or else this many deals.
_QUICK_CELLS = 100_000
_QUICK_DEALS = 5
# By breadth: the boards on which rejection is quick with any number of mines.
_TINY_CELLS = {1: 20, 2: 20, 3: 27, 4: 36}


def rejection_is_quick(spec: Spec, difficulty: str | None) -> bool:
    breadth = min(spec.width, spec.height)
    if spec.cells <= _TINY_CELLS[min(breadth, 4)] or not spec.mines:
        return True
    if breadth < 3:
        # Only the total can see past a mine in a single row; in two rows, nothing sees past one.
        return breadth == 1 and spec.mines <= 2 and difficulty in (None, "hard")
    return _log_deals(spec, difficulty) <= math.log(max(_QUICK_DEALS, _QUICK_CELLS / spec.cells))


def _log_deals(spec: Spec, difficulty: str | None) -> float:
    """The logarithm of the deals that a board takes: a rough fit to measured rates."""
    density = spec.mines / spec.cells
    along_edges = 13 * (spec.width + spec.height) * density**4
    at_the_start = (density / 0.21) ** 5 * min(1, math.sqrt(spec.cells / 200))
    in_a_corridor = spec.mines * density * (3 / min(spec.width, spec.height)) ** 3
    guesses = along_edges + at_the_start + in_a_corridor
    if difficulty == "easy":
        return 3 * guesses
    if difficulty is not None:  # Most sparse boards are easy.
        return guesses + math.log(max(2, 0.1 / density**2))
    return guesses
