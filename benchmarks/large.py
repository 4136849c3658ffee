"""Large positions, and those that are too wide to count.

Each row is one call. A lattice has a clue on every other cell of every other row, which is very
hard to count: those rows show how soon `analyze` gives up, and the memory that it takes.
"""

import math

import numpy as np

import sapper
from benchmarks._measure import peak_bytes, timed
from benchmarks._positions import half_played, lattice, threes
from benchmarks._report import Line, duration, figures

# The second has ten times the cells of the first.
SIDES = 1_000, 3_163


def by_the_cell(side: int, work: str, seconds: float) -> Line:
    return Line(work, f"{duration(seconds)}, {seconds / side**2 * 1e9:.0f} ns a cell")


def solving(side: int) -> Line:
    board = sapper.generate(sapper.Spec(side, side, side * side // 5), "no-guess", seed=1)
    solution, seconds = timed(sapper.solve, board)
    assert solution.won
    assert not solution.guesses
    return by_the_cell(side, f"`solve`, {board.spec}, no-guess", seconds)


def analysing(side: int) -> Line:
    position = half_played(side)
    analysis, seconds = timed(sapper.analyze, position)
    assert abs(math.fsum(analysis.mine_probability[position.covered]) - position.mines) < 1e-6
    return by_the_cell(side, f"`analyze`, {side}x{side}, half open, 20% mines", seconds)


def outcome(position: sapper.Position) -> str:
    try:
        sapper.analyze(position)
    except sapper.BudgetExceeded as error:
        return f"`BudgetExceeded` with {len(error.safe) + len(error.mines):,} cells proven"
    return "counted"


def giving_up(position: sapper.Position, name: str) -> Line:
    ended, seconds = timed(outcome, position)
    measured = f"{ended}: {duration(seconds)}, {peak_bytes(outcome, position) / 1e6:,.0f} MB"
    work = f"`analyze`, {position.width}x{position.height}, {name}"
    return Line(work, measured)


def main() -> None:
    blocks = np.tile(threes(12, 12), (80, 80))
    figures(
        [
            *map(solving, SIDES),
            *map(analysing, SIDES),
            giving_up(sapper.Position(threes(30, 16), 140), "a lattice of 3s"),
            giving_up(lattice(1_000, 1_000), "a lattice of clues"),
            giving_up(sapper.Position(blocks, 280_000), "6,400 small lattices"),
        ]
    )
