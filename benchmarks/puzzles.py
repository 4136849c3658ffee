"""Puzzles.

Processor time on one core. The SAT loop gives each number a switch, forbids the true layout, and
switches numbers off in random order while CaDiCaL finds no other layout. It is handed Sapper's
layouts, and neither side rates its puzzle unless the row says so. A lattice has a number on every
second cell of every second row, and no total.
"""

import random
import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations, cycle, islice
from statistics import mean, median
from typing import Any

import numpy as np
from pysat.solvers import Solver

import sapper
from benchmarks._report import table
from sapper import Board, Position, Puzzle, Spec, Topology

SEED = 2027
CHECKED = 10_000


def seconds_each(call: Callable[[Any], object], inputs: Iterable[Any]) -> list[float]:
    times = []
    for item in inputs:
        start = time.process_time()
        call(item)
        times.append(time.process_time() - start)
    return times


def variable(topology: Topology, cell: tuple[int, int]) -> int:
    return 1 + cell[0] * topology.width + cell[1]


def clue_clauses(topology: Topology, cell: tuple[int, int], number: int) -> list[list[int]]:
    around = [variable(topology, near) for near in topology.neighbours(cell)]
    at_most = [[-each for each in group] for group in combinations(around, number + 1)]
    at_least = [list(group) for group in combinations(around, len(around) - number + 1)]
    return [[-variable(topology, cell)], *at_most, *at_least]


def another_layout(board: Board) -> list[int]:
    topology = board.topology
    return [variable(topology, cell) * (-1 if board.mines[cell] else 1) for cell in topology.cells]


def sat_loop(board: Board) -> int:
    """The numbers that are left."""
    topology, numbers = board.topology, board.numbers
    safe = [cell for cell in topology.cells if not board.mines[cell]]
    random.Random(SEED).shuffle(safe)
    switches = [board.mines.size + variable(topology, cell) for cell in safe]
    with Solver("cadical153", [another_layout(board)]) as solver:
        for cell, switch in zip(safe, switches, strict=True):
            for clause in clue_clauses(topology, cell, int(numbers[cell])):
                solver.add_clause([-switch, *clause])
        kept = 0
        for place, switch in enumerate(switches):
            is_needed = solver.solve(switches[place + 1 :])
            solver.add_clause([switch if is_needed else -switch])
            kept += is_needed
    return kept


def solver_for(position: Position) -> Any:
    solver, topology = Solver("minisat22"), position.topology
    for cell in topology.cells:
        if position.clues[cell] >= 0:
            solver.append_formula(clue_clauses(topology, cell, int(position.clues[cell])))
    return solver


def has_one_solution(made: Puzzle) -> bool:
    differs = another_layout(made.board)
    with solver_for(made.position) as solver:
        fits = solver.solve([-each for each in differs])
        solver.add_clause(differs)
        return bool(fits and not solver.solve())


def certain_by_sat(position: Position) -> set[int]:
    """Finds a layout, and tries to change each cell that no layout so far has changed."""
    with solver_for(position) as solver:
        solver.solve()
        certain = set(solver.get_model())
        for fact in sorted(certain):
            if fact in certain and solver.solve([-fact]):
                certain &= set(solver.get_model())
    return certain


def lattice(side: int, density: float, seed: int) -> Position:
    mines = np.random.default_rng(seed).random((side, side)) < density
    mines[1::2, 1::2] = False
    clues = np.full((side, side), -1)
    clues[1::2, 1::2] = Board(mines).numbers[1::2, 1::2]
    return Position(clues)


def certain_by_sapper(position: Position) -> set[int] | None:
    try:
        found = sapper.analyze(position)
    except sapper.BudgetExceeded:
        return None
    number = partial(variable, position.topology)
    safe = [*found.safe, *map(tuple, np.argwhere(position.clues >= 0).tolist())]
    return {*map(number, found.mines), *(-number(cell) for cell in safe)}


def every_topology() -> list[Spec]:
    names = sapper.TOPOLOGIES
    grids = [Topology(name, 10, 8, wrap) for name in names for wrap in (False, True)]
    grids += [Topology(name, 10, 8, holes=[(0, 0), (3, 4), (3, 5)]) for name in names]
    links = [[(cell + step) % 60 for step in (1, 7, 18, -1, -7, -18)] for cell in range(60)]
    grids.append(Topology.from_neighbours(links))
    bricks = [(2 * column + row % 2, row) for row in range(8) for column in range(8)]
    corners = (0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1)
    grids.append(Topology.from_polygons([[(x + a, y + b) for a, b in corners] for x, y in bricks]))
    return [Spec(grid.width, grid.height, grid.size // 4, grid) for grid in grids]


def make(spec: str, rating: int | None, index: int) -> Puzzle:
    return sapper.puzzle(spec, rating=rating, seed=SEED, index=index)


def milliseconds(times: list[float]) -> str:
    return f"{1000 * mean(times):,.1f} ms (median {1000 * median(times):,.1f})"


def main(share: float = 1) -> None:
    """`share` is for a short trial."""
    some, few = range(max(2, round(100 * share))), range(max(2, round(20 * share)))
    plain = partial(make, "20x20/120", None)
    ours, theirs = seconds_each(plain, some), seconds_each(sat_loop, [plain(i).board for i in some])
    rated = seconds_each(lambda index: plain(index).grade, some)
    rows = [
        ["A 20x20/120 puzzle", len(some), milliseconds(ours), milliseconds(theirs)],
        ["The same, with its grade", len(some), milliseconds(rated), ""],
    ]
    for words in "", " wrap":  # Cells near an edge cost less, and a small board has more of them.
        smaller = seconds_each(partial(make, f"20x20/120{words}", None), some)
        larger = seconds_each(partial(make, f"80x50/1200{words}", None), some)
        times = f"{milliseconds(larger)}: {mean(larger) / mean(smaller):.1f} times as long"
        rows.append([f"Ten times the cells: 80x50/1200{words}", len(some), times, ""])
    for rating in range(1, 11):
        ours = seconds_each(partial(make, "12x12/40", rating), some)
        rows.append([f"A 12x12/40 puzzle rated {rating}", len(some), milliseconds(ours), ""])
    for density in 0.2, 0.35, 0.5:
        positions = [lattice(40, density, SEED + seed) for seed in few]
        answers = list(map(certain_by_sapper, positions))
        pairs = zip(answers, map(certain_by_sat, positions), strict=True)
        same = f"; {sum(a == b for a, b in pairs)} the same, {answers.count(None)} over the budget"
        ours = seconds_each(certain_by_sapper, positions)
        theirs = seconds_each(certain_by_sat, positions)
        work = f"The certain cells of a 40x40 lattice, {density:.0%} mines"
        rows.append([work, len(few), milliseconds(ours) + same, milliseconds(theirs)])
    count, specs = round(CHECKED * share), every_topology()
    wishes = islice(zip(cycle(specs), cycle([None, (1, 3), (1, 6), (1, 9)])), count)
    sound = sum(
        has_one_solution(sapper.puzzle(spec, rating=rating, seed=SEED, index=index))
        for index, (spec, rating) in enumerate(wishes)
    )
    work = f"Puzzles on {len(specs)} topologies, checked by Minisat"
    rows.append([work, count, f"{sound:,} have one solution", ""])
    table(["Work", "Runs", "Sapper", "SAT solver"], rows)
