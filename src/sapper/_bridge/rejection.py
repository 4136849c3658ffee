"""Tells from a spec alone whether rejection will be quick. docs/generators.md has examples.

On a plain board a formula tells. On any other a few boards are dealt, always from the same seed.
"""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from sapper._base import Cell
from sapper._bridge.engine import PLAYER_BUDGET, Engine
from sapper._bridge.starts import default_start
from sapper._core import COMPLETE, BoardSource, Dealer, PlainPlayer, Referee
from sapper.spec import Spec

# For each difficulty: the logic that clears its boards, and the method that they need.
LOGIC = {None: COMPLETE, "easy": ("single",), "medium": ("single", "subset"), "hard": COMPLETE}
NEEDED = {None: "start", "easy": "start", "medium": "subset", "hard": "count"}
# Quick is this many cells dealt for a board, which is a few milliseconds, or else this many deals.
_QUICK_CELLS = 100_000
_QUICK_DEALS = 5
# By breadth: the boards on which rejection is quick with any number of mines.
_TINY_CELLS = {1: 20, 2: 20, 3: 27, 4: 36}
_TRIAL_BOARDS = 3


def rejection_is_quick(spec: Spec, difficulty: str | None) -> bool:
    if not spec.topology.is_plain:
        return _is_quick_on_trial(spec, difficulty)
    breadth = min(spec.width, spec.height)
    if spec.cells <= _TINY_CELLS[min(breadth, 4)] or not spec.mines:
        return True
    if breadth < 3:
        # Only the total can see past a mine in a single row; in two rows, nothing sees past one.
        return breadth == 1 and spec.mines <= 2 and difficulty in (None, "hard")
    return _log_deals(spec, difficulty) <= math.log(max(_QUICK_DEALS, _QUICK_CELLS / spec.cells))


@lru_cache(64)
def _is_quick_on_trial(spec: Spec, difficulty: str | None) -> bool:
    topology, area = spec.topology, spec.width * spec.height
    start = default_start(topology, "no-guess")
    if _QUICK_DEALS * area > _QUICK_CELLS or spec.mines >= spec.cells - len(
        topology.neighbours(start)
    ):
        return False
    with Engine.borrow(topology) as engine:
        return _deals_in_time(engine, spec, difficulty, start)


def _deals_in_time(engine: Engine, spec: Spec, difficulty: str | None, start: Cell) -> bool:
    checker = Referee(engine.field, PlainPlayer(engine.logic(LOGIC[difficulty], PLAYER_BUDGET)))
    dealer = Dealer(engine.grid, spec.mines, engine.meter)
    source = BoardSource(dealer, "no-guess", checker, NEEDED[difficulty], None)
    source.max_attempts = _QUICK_CELLS // spec.cells
    layouts: Any = np.empty((_TRIAL_BOARDS, spec.width * spec.height), np.uint8)
    return source.fill(layouts, 0, 0, *start)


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
