"""Solving and analysing large positions, and giving up on those that are too wide."""

import math

import numpy as np

import sapper
from benchmarks._measure import peak_bytes, timed
from benchmarks._positions import half_played, lattice, threes
from benchmarks._report import Line, duration, targets

# The second has ten times the cells of the first, and no target.
SIDES = 1_000, 3_163


def against(limit: float, side: int, work: str, seconds: float) -> Line:
    measured = f"{duration(seconds)}, {seconds / side**2 * 1e9:.0f} ns a cell"
    if side == SIDES[0]:
        return Line(work, f"{limit} s", measured, seconds <= limit)
    return Line(work, "", measured, None)


def solving(side: int) -> Line:
    board = sapper.generate(sapper.Spec(side, side, side * side // 5), "no-guess", seed=1)
    solution, seconds = timed(sapper.solve, board)
    assert solution.won
    assert not solution.guesses
    return against(2, side, f"`solve`, {board.spec}, no-guess", seconds)


def analysing(side: int) -> Line:
    position = half_played(side)
    analysis, seconds = timed(sapper.analyze, position)
    assert abs(math.fsum(analysis.mine_probability[position.covered]) - position.mines) < 1e-6
    return against(5, side, f"`analyze`, {side}x{side}, half open, 20% mines", seconds)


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
    return Line(work, "ends within 10 s", measured, seconds <= 10)


def main() -> None:
    blocks = np.tile(threes(12, 12), (80, 80))
    targets(
        [
            *map(solving, SIDES),
            *map(analysing, SIDES),
            giving_up(sapper.Position(threes(30, 16), 140), "a lattice of 3s"),
            giving_up(lattice(1_000, 1_000), "a lattice of clues"),
            giving_up(sapper.Position(blocks, 280_000), "6,400 small lattices"),
        ]
    )
