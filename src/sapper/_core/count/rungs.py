"""Ranks cells by the logic that proves them, for the coach's proofs."""

from cython import int as i32
from cython.cimports.sapper._core.base.terms import BY_START, MINE, SAFE

from sapper._core.base.buffers import Buffer
from sapper._core.count.logic import Logic


def add_rung(logic: Logic, ranks: Buffer[int], mines: Buffer[int], unranked: i32, rung: i32) -> i32:
    """Takes the ranked cells of the loaded position as known, and ranks all that then follows.

    `mines` says which of the ranked cells are mines. Both arrays go by row and column.
    """
    known, grid = logic.known, logic.known.grid
    row: i32
    column: i32
    first: i32
    for row in range(grid.height):
        first = grid.cell(row, 0)
        for column in range(grid.width):
            if ranks[row, column] != unranked:
                known.prove(first + column, mines[row, column] != 0, BY_START)
    logic.exhaust()
    for row in range(grid.height):
        first = grid.cell(row, 0)
        for column in range(grid.width):
            state: i32 = known.state[first + column]
            if state in (MINE, SAFE) and ranks[row, column] == unranked:
                ranks[row, column], mines[row, column] = rung, state == MINE
    return 0
