"""Counts a stack of positions without returning to Python."""

from typing import Any

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.libc.math import NAN
from cython.cimports.sapper._core.base.terms import MINE, SAFE, UNDECIDED

from sapper._core.base.buffers import Buffer
from sapper._core.count.logic import Logic
from sapper._core.deduce.knowledge import Knowledge


def count_many(
    logic: Logic,
    clues: Any,
    totals: Buffer[int],
    chances: Any,
    counted: Buffer[int],
) -> i32:
    """Writes each position's chances, with NaN on its open cells, and whether it was counted."""
    index: i32
    with cython.nogil:
        for index in range(clues.shape[0]):
            logic.known.load(clues[index], totals[index])
            while logic.step() and not logic.counted:
                pass
            counted[index] = logic.counted and not logic.impossible
            if counted[index]:
                logic.counter.write_chances(chances[index])
            else:
                _write_estimates(logic.known, chances[index])
            logic.known.meter.spend(logic.known.grid.cells)
    return 0


def _write_estimates(known: Knowledge, chances: Buffer[float]) -> i32:
    """What was proven, and on the other cells an even share of the mines that are left."""
    left: f64 = known.total - known.mines_found
    density: f64 = left / max(known.undecided, 1)
    row: i32
    column: i32
    for row in range(known.grid.height):
        for column in range(known.grid.width):
            state: i32 = known.state[known.grid.cell(row, column)]
            proven: f64 = 1 if state == MINE else 0 if state == SAFE else NAN
            chances[row, column] = density if state == UNDECIDED else proven
    return 0
