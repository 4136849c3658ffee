"""Exact probabilities for a stack of positions."""

from collections.abc import Sequence
from contextlib import closing
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sapper._base import (
    COVERED,
    NUMBERLESS,
    Mask,
    Numbers,
    Probabilities,
    board_size,
    brief,
    cores_at_hand,
    grid_of,
    map_in_order,
    number_of_jobs,
    one_of,
    require_memory,
    whole_number,
)
from sapper._bridge import ANALYSIS_BUDGET, count_chances
from sapper.errors import BudgetExceeded, ImpossiblePosition, InvalidSpec
from sapper.position import Position
from sapper.solver._analysis import analyze
from sapper.solver._deduction import require_exact
from sapper.topology import Topology, fitted

# A task counts about this many cells: enough to outweigh its cost, and soon done.
_TASK_CELLS = 250_000


def probabilities(
    clues: ArrayLike | Sequence[Position],
    mines: ArrayLike | None = None,
    *,
    jobs: int | None = None,
    errors: str = "raise",
    budget: int = ANALYSIS_BUDGET,
    topology: Topology | str | None = None,
) -> Probabilities:
    """`analyze(...).mine_probability` for each of many positions, on all cores.

    `clues` are by `[position, row, column]`, with -1 on covered cells, and `mines` is the total of
    mines: one number, or one for each position. A list of `Position`s brings its own totals and
    `topology`. The result has the shape of the clues, with NaN on open cells.

    The first position that is impossible or too hard to count raises the error that `analyze`
    would. With `errors="nan"` it is filled with NaN instead.
    """
    one_of(errors, ("raise", "nan"), "choice of errors")
    budget = whole_number(budget, "the budget", 1, 400_000_000)
    jobs = cores_at_hand() if jobs is None else number_of_jobs(jobs)
    given: Any = clues
    if isinstance(clues, Sequence) and clues and all(isinstance(p, Position) for p in clues):
        topology = fitted(topology or given[0].topology, given[0].width, given[0].height)
        for position in given:
            if position.topology != topology:
                raise InvalidSpec("the positions differ in size or in topology")
            require_exact(position, "a stack of probabilities")
        mines = [position.mines for position in given] if mines is None else mines
        given = [position.clues for position in given]
    stack, topology = _stack_of(given, topology)
    totals = _totals(mines, stack)
    chances = np.empty(stack.shape)

    def count(part: slice, _stop: Event) -> Mask:
        return count_chances(topology, stack[part], totals[part], budget, chances[part]).exact

    size = max(1, _TASK_CELLS // (stack.shape[1] * stack.shape[2]))
    parts = [slice(first, first + size) for first in range(0, len(stack), size)]
    with closing(map_in_order(count, parts, max(1, min(jobs, len(parts))))) as results:
        for part, exact in results:
            for index in (part.start + np.flatnonzero(~exact)).tolist():
                chances[index] = np.nan
                if errors == "raise":
                    position = Position(stack[index], int(totals[index]), topology=topology)
                    _raise_for(index, position, budget)
    return chances


def _stack_of(clues: Any, topology: Topology | str | None) -> tuple[Numbers, Topology]:
    try:
        stack = np.asarray(clues)
    except ValueError:
        raise InvalidSpec("the positions differ in size") from None
    if stack.ndim != 3:
        advice = "give no planes or channels" if stack.ndim > 3 else "put one position in a list"
        found = f"of shape {stack.shape}" if stack.ndim else f"a {type(clues).__name__}"
        raise InvalidSpec(
            f"the clues must be a stack, by [position, row, column], not {found}: {advice}"
        )
    require_memory(*board_size(stack.shape[2], stack.shape[1]), 9 * len(stack))
    topology = fitted(topology, stack.shape[2], stack.shape[1])
    most, is_whole = topology.most_neighbours, stack.dtype.kind in "iu"
    shown = np.where(topology.exists, stack, COVERED) if topology.has_holes else stack
    if stack.size and not (is_whole and COVERED <= shown.min() <= shown.max() <= most):
        for index, grid in enumerate(shown):
            grid_of(grid, f"the clues of position {index}", COVERED, most)
    if topology.has_holes:
        stack = np.where(topology.exists, shown.astype(np.int8), NUMBERLESS)
    return np.ascontiguousarray(stack, np.int8), topology


def _totals(mines: ArrayLike | None, stack: Numbers) -> NDArray[np.intc]:
    totals = np.asarray(mines)
    if totals.dtype.kind not in "iu" or totals.shape not in ((), (len(stack),)):
        raise InvalidSpec(
            "probabilities need the total of mines: one whole number, "
            f"or one for each of the {len(stack):,} positions, not {brief(mines)}"
        )
    cells = stack.shape[1] * stack.shape[2]
    if totals.size:
        whole_number(int(totals.min()), "the number of mines")
        whole_number(int(totals.max()), "the number of mines", most=cells)
    return np.full(len(stack), totals, np.intc)


def _raise_for(index: int, position: Position, budget: int) -> None:
    """`analyze` knows how to name the cause."""
    try:
        analyze(position, budget=budget)
    except (ImpossiblePosition, BudgetExceeded) as error:
        error.args = (f"position {index}: {error}",)
        raise
