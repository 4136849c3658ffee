"""Asks the core what follows from some of a position's clues."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from sapper._base import COVERED, NUMBERLESS, Cell, Cells, Numbers, mask_of
from sapper._bridge import PLAYER_BUDGET, Engine
from sapper._core import COMPLETE, Facts, Logic
from sapper.coach.proofs._view import View
from sapper.errors import BudgetExceeded, ImpossiblePosition
from sapper.topology import Patch, Topology

_WORK_A_CALL = 20_000


class Trial:
    """A patch around `clues`, in which `facts` are given. With the total, it is the whole board."""

    def __init__(self, view: View, clues: Sequence[Cell], facts: Facts, uses_total: bool) -> None:
        self._view = view
        self._total = -1
        board = view.position.topology
        self._patch = patch = Patch.whole(board) if uses_total else Patch.around(board, clues)
        self._place = patch.place
        if uses_total:
            undecided = view.position.covered & ~mask_of(view.position.clues, facts)
            self._blank = np.where(undecided, np.int8(COVERED), np.int8(NUMBERLESS))
            self._total = view.mines_left(facts)
        else:
            self._blank = np.full((patch.topology.height, patch.topology.width), NUMBERLESS, "i1")
        self._needs = {}
        for clue in clues:
            cells, self._needs[clue] = view.remaining(clue, facts)
            for cell in cells:
                self._blank[self._place(cell)] = COVERED
        # To the core, a negative number would be a covered cell or an unknown total.
        self._overdrawn = min([*self._needs.values(), self._total if uses_total else 0]) < 0

    def proves(self, clues: Iterable[Cell], cells: Iterable[Cell]) -> bool:
        safe, mines, too_hard = self._exhaust(clues)
        proven = set(safe + mines).issuperset(map(self._place, cells))
        if too_hard and not proven:
            raise BudgetExceeded("the frontier is too wide to find a proof within the budget")
        return proven

    def fits(self, clues: Iterable[Cell]) -> bool:
        """Whether some layout may meet the clues and the facts."""
        if self._overdrawn:
            return False
        try:
            self._exhaust(clues)
        except ImpossiblePosition:
            return False
        return True

    def consequences(self, clues: Iterable[Cell]) -> Facts:
        """What the clues prove, as far as the budget reaches."""
        safe, mines, _ = self._exhaust(clues)
        return {
            self._patch.cell(place): mine
            for places, mine in ((safe, False), (mines, True))
            for place in places
        }

    def _exhaust(self, clues: Iterable[Cell]) -> tuple[Cells, Cells, bool]:
        grid = self._blank.copy()
        for clue in clues:
            grid[self._place(clue)] = self._needs[clue]
        with loaded(self._view, self._patch.topology, grid, COMPLETE, self._total) as logic:
            logic.exhaust()
            return *logic.known.proofs(), logic.too_hard


@contextmanager
def loaded(
    view: View, topology: Topology, grid: Numbers, methods: tuple[str, ...], total: int = -1
) -> Iterator[Logic]:
    """The core's logic on a grid. Its work is charged to the view, and a clash is an error."""
    with Engine.borrow(topology) as engine:
        before = engine.meter.spent
        engine.known.load_bytes(grid.tobytes(), total)
        logic = engine.logic(methods, PLAYER_BUDGET)
        yield logic
        if logic.impossible:
            raise ImpossiblePosition("no layout fits the clues")
        view.spend(engine.meter.spent - before + _WORK_A_CALL)
