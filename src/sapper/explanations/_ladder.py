"""Ranks the certain cells by how hard they are to prove.

The core climbs the easy rungs: all that single clues prove, then all that pairs add. Where both
run out, one hard reason makes a rung of its own, and the easy ones start again.
"""

from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from sapper._arrays import Mask, cells_of
from sapper._checks import Cell
from sapper._clash import WITHHELD, impossible
from sapper._engine import Engine
from sapper.explanations._reasons import Reason, hard_reason
from sapper.explanations._trial import Trial
from sapper.explanations._view import Facts, View, mask_of

GIVEN = 0
UNPROVEN = np.iinfo(np.int32).max
SINGLE, PAIRS = ("single",), ("single", "subset")
# The clues around a cell that are searched, in turn, for a proof without the total.
_NEIGHBOURHOODS = (48, 256, 2048)


class Ladder:
    """`rank` holds each cell's rung, and `rungs` how the cells of each were proven."""

    def __init__(self, view: View, safe: Mask, mines: Mask, trust_flags: bool = False) -> None:
        """Starts from cells that need no proof."""
        self.view = view
        self.mines = mines.copy()
        self.rank = np.where(safe | mines, np.int32(GIVEN), np.int32(UNPROVEN))
        self.rungs: list[Reason | tuple[str, ...]] = [()]
        self._trust_flags = trust_flags

    def is_undecided(self, cell: Cell) -> bool:
        return bool(self.rank.item(cell) == UNPROVEN)

    def facts(self, cells: Iterable[Cell], highest: int = UNPROVEN - 1) -> Facts:
        return {c: self.mines.item(c) for c in cells if self.rank.item(c) <= highest}

    def lowest(self, goals: Mask) -> Mask:
        """The goals on the lowest rung that has any."""
        rung = self.rank.min(where=goals, initial=UNPROVEN - 1)
        lowest: Mask = goals & (self.rank == rung)
        return lowest

    def climb_easily(self, goals: Mask) -> bool:
        """Adds the easy rungs, as far as it takes to reach a goal. Says whether they did."""
        for methods in (SINGLE, PAIRS):
            if self.lowest(goals).any():
                return True
            self._add_easy_rung(methods)
        return bool(self.lowest(goals).any())

    def climb_near(self, cell: Cell, goals: Mask) -> bool:
        """Reaches a goal by the clues around `cell`, if they prove that cell without the total."""
        for size in _NEIGHBOURHOODS:
            clues = list(islice(self.view.linked([cell], self.is_undecided), size))
            if clues and cell in self._truth(clues, False):
                return self._climb(clues, cell, goals, False)
            if len(clues) < size:
                break
        return False

    def climb_far(self, cell: Cell, goals: Mask, uses_total: bool) -> bool:
        """Reaches a goal by all the clues, which prove `cell`."""
        undecided = np.pad(self.view.position.covered & (self.rank == UNPROVEN), 1)
        rows = undecided[:-2] | undecided[1:-1] | undecided[2:]
        touched = rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:]
        return self._climb(cells_of(touched & ~self.view.position.covered), cell, goals, uses_total)

    def _climb(self, clues: Sequence[Cell], cell: Cell, goals: Mask, uses_total: bool) -> bool:
        truth = self._truth(clues, uses_total)
        if cell not in truth:
            return False
        # A cell that the clues prove alone is no aim for the total.
        local = self._truth(clues, False) if uses_total and clues else {}
        aims = [aim for aim in truth if aim not in local]
        aims.sort(key=lambda aim: (not goals[aim], abs(aim[0] - cell[0]) + abs(aim[1] - cell[1])))
        while True:
            facts = self._facts_for(clues, uses_total)
            aims = [aim for aim in aims if aim not in facts]
            reason = hard_reason(self.view, clues, facts, truth, aims, uses_total)
            for proven in filter(self.is_undecided, reason.cells):
                self.rank[proven], self.mines[proven] = len(self.rungs), truth[proven]
            self.rungs.append(reason)
            if self.climb_easily(goals) or (uses_total and self.climb_near(cell, goals)):
                return True

    def _truth(self, clues: Sequence[Cell], uses_total: bool) -> Facts:
        facts = self._facts_for(clues, uses_total)
        return Trial(self.view, clues, facts, uses_total).consequences(clues)

    def _facts_for(self, clues: Sequence[Cell], uses_total: bool) -> Facts:
        if uses_total:
            return self.facts(cells_of(self.view.position.covered & (self.rank != UNPROVEN)))
        return self.facts(cell for clue in clues for cell in self.view.touching(clue))

    def _add_easy_rung(self, methods: tuple[str, ...]) -> None:
        position = self.view.position
        known = position.covered & (self.rank != UNPROVEN)
        with Engine.borrow(position.width, position.height) as engine:
            logic = engine.logic(methods)
            engine.known.load(np.where(known & ~self.mines, np.int8(WITHHELD), position.clues), -1)
            for mine in cells_of(self.mines):
                engine.known.trust(engine.grid.cell(*mine))
            logic.exhaust()
            if logic.impossible:
                raise impossible(engine, logic, position, self._trust_flags)
            safe, mines = (mask_of(position, cells) for cells in engine.known.proofs())
        self.rank[(safe | mines) & ~known] = len(self.rungs)
        self.mines |= mines
        self.rungs.append(methods)
