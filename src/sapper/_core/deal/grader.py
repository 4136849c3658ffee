"""Measures a board: the logic that it needs, and the clicks."""

from typing import Any

import cython
from cython import int as i32
from cython import longlong as i64
from cython.cimports.sapper._core.base.terms import (
    BY_COUNT,
    BY_SINGLE,
    BY_START,
    BY_SUBSET,
    GROUP_STEP,
    PAIR_STEP,
    SAFE,
    SINGLE_STEP,
    TOTAL_STEP,
)

from sapper._core.game.minefield import Minefield
from sapper._core.game.referee import Referee

STEP_KINDS = ("single", "pair", "group", "total")


def count_steps(referee: Referee, start: i32) -> dict[str, int]:
    """Plays the field as far as it can with no guess, and counts the steps of each kind."""
    steps = cython.declare("long long[4]", [0, 0, 0, 0])
    with cython.nogil:
        referee.known.reset(referee.field.mines)
        referee.open(start, BY_START)
        while referee.field.safe_left:
            if referee.known.proven.size:
                cell: i32 = referee.known.proven.pop()
                if referee.known.state[cell] == SAFE:
                    referee.open(cell, referee.known.proven_by[cell])
                    referee.known.meter.spend(16)
            elif not _take_step(referee, steps):
                break
        steps[SINGLE_STEP] = referee.known.decided_by[BY_SINGLE]
    return {kind: steps[index] for index, kind in enumerate(STEP_KINDS)}


def _take_step(referee: Referee, steps: Any) -> bool:
    """Tells the logic the total of mines only once it is stuck without it."""
    by_pairs: i64 = referee.known.decided_by[BY_SUBSET]
    by_groups: i64 = referee.known.decided_by[BY_COUNT]
    referee.known.meter.progress = 1 - referee.known.undecided / (referee.known.grid.cells + 0.0)
    referee.known.total = -1
    news: i32 = referee.player.logic.step()
    referee.known.total = referee.field.mines
    steps[PAIR_STEP] += referee.known.decided_by[BY_SUBSET] > by_pairs
    steps[GROUP_STEP] += referee.known.decided_by[BY_COUNT] > by_groups
    if not news:
        news = referee.player.logic.step()
        steps[TOTAL_STEP] += news > 0
    return news > 0


def count_bbbv(field: Minefield) -> i32:
    """The 3BV of a field just laid: a click for each opening, and one for each safe cell left."""
    openings: i32 = 0
    cell: i32
    for cell in range(field.grid.size):
        if field.content[cell] == 0:
            field.open(cell)
            openings += 1
            field.meter.spend(64)
    return openings + field.safe_left
