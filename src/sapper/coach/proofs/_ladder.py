"""Ranks the certain cells by how hard they are to prove.

The core climbs the easy rungs: all that single clues prove, then all that pairs add. Where both
run out, one hard reason makes a rung of its own, and the easy ones start again.
"""

from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from sapper._base import COVERED, NUMBERLESS, Cell, Cells, Mask, cells_of
from sapper._core import Facts, Reason, add_rung
from sapper.coach.proofs._reasons import hard_reason
from sapper.coach.proofs._trial import Trial, loaded
from sapper.coach.proofs._view import View
from sapper.topology import Patch

GIVEN = 0
OBVIOUS = 1  # The first rung is always that of single clues.
UNPROVEN = np.iinfo(np.int32).max
SINGLE, PAIRS = ("single",), ("single", "subset")
# The clues around a cell that are searched, in turn, for a proof without the total.
_NEIGHBOURHOODS = (48, 256, 2048)
_ACROSS = 64


class Given:
    """The cells that need no proof, as the arrays from which a ladder starts."""

    def __init__(self, mines: Mask) -> None:
        self.mines = mines.copy()
        self.rank = np.where(mines, np.int32(GIVEN), np.int32(UNPROVEN))

    def add(self, safe: Cells, mines: Cells) -> None:
        for cell in safe + mines:
            self.rank[cell] = GIVEN
        for cell in mines:
            self.mines[cell] = True


class Ladder:
    """`rank` holds each cell's rung, and `rungs` how the cells of each were proven."""

    def __init__(self, view: View, given: Given) -> None:
        self.view = view
        self.rank, self.mines = given.rank.copy(), given.mines.copy()
        self.rungs: list[Reason | tuple[str, ...]] = [()]
        self._patch: Patch | None = None

    def focus(self, cell: Cell | None) -> None:
        """Keeps the easy rungs to a patch around a cell, or lets them take in the whole board."""
        board = self.view.position.topology
        is_small = max(board.height, board.width) <= _ACROSS
        self._patch = Patch.around(board, [cell], _ACROSS) if cell and not is_small else None

    def is_undecided(self, cell: Cell) -> bool:
        return bool(self.rank.item(cell) == UNPROVEN)

    def facts(self, cells: Iterable[Cell], highest: int = UNPROVEN - 1) -> Facts:
        return {c: self.mines.item(c) for c in cells if self.rank.item(c) <= highest}

    def lowest(self, goals: Mask) -> Mask:
        """The goals on the lowest rung that has any."""
        rung = self.rank.min(where=goals, initial=UNPROVEN - 1)
        lowest: Mask = goals & (self.rank == rung)
        return lowest

    def climb_easily(self, goals: Mask | Cell) -> bool:
        """Adds the easy rungs, as far as it takes to reach a goal. Says whether they did."""
        for methods in (SINGLE, PAIRS):
            if self._reaches(goals):
                return True
            self._add_easy_rung(methods)
        return self._reaches(goals)

    def climb_near(self, cells: Sequence[Cell], goals: Mask) -> bool:
        """Reaches a goal by the clues around some goals, if that can be done without the total."""
        for size in _NEIGHBOURHOODS:
            clues = list(islice(self.view.linked(cells, self.is_undecided), size))
            truth = self._truth(clues, False)
            if any(cell in truth for cell in cells):
                return self._climb(clues, truth, list(truth), cells, goals, False)
            if len(clues) < size:
                break
        return False

    def climb_by_total(self, cells: Sequence[Cell], goals: Mask) -> bool:
        """Reaches a goal by all the clues and the total, which must prove `cells`."""
        position = self.view.position
        undecided = position.covered & (self.rank == UNPROVEN)
        clues = cells_of((position.topology.around(undecided) > 0) & (position.clues >= 0))
        truth, local = self._truth(clues, True), self._truth(clues, False)
        return self._climb(clues, truth, [c for c in truth if c not in local], cells, goals, True)

    def _climb(
        self,
        clues: Sequence[Cell],
        truth: Facts,
        aims: list[Cell],
        cells: Sequence[Cell],
        goals: Mask,
        uses_total: bool,
    ) -> bool:
        row, column = cells[0]
        aims.sort(key=lambda aim: (not goals[aim], abs(aim[0] - row) + abs(aim[1] - column)))
        while aims := list(filter(self.is_undecided, aims)):
            facts = self._facts_for(clues, uses_total)
            self._add_rung(hard_reason(self.view, clues, facts, truth, aims, uses_total))
            if self.climb_easily(goals) or (uses_total and self.climb_near(cells, goals)):
                return True
        return False

    def _truth(self, clues: Sequence[Cell], uses_total: bool) -> Facts:
        if not clues and not uses_total:
            return {}
        facts = self._facts_for(clues, uses_total)
        return Trial(self.view, clues, facts, uses_total).consequences(clues)

    def _facts_for(self, clues: Sequence[Cell], uses_total: bool) -> Facts:
        return self.facts(self.view.covered if uses_total else self.view.cells_around(clues))

    def _reaches(self, goals: Mask | Cell) -> bool:
        if isinstance(goals, tuple):
            return not self.is_undecided(goals)
        return bool(np.count_nonzero(self.rank[goals] != UNPROVEN))

    def _add_rung(self, reason: Reason) -> None:
        for proven in filter(self.is_undecided, reason.cells):
            self.rank[proven], self.mines[proven] = len(self.rungs), reason.cells[proven]
        self.rungs.append(reason)

    def _add_easy_rung(self, methods: tuple[str, ...]) -> None:
        position, patch = self.view.position, self._patch
        topology, grid, rank, mines = position.topology, position.clues, self.rank, self.mines
        if patch:
            index, topology = patch.index, patch.topology
            grid, rank, mines = grid[index].copy(), rank[index], mines[index]
            # A clue on the rim has neighbours out of sight.
            grid[patch.rim() & (grid != COVERED)] = NUMBERLESS
        with loaded(self.view, topology, grid, methods) as logic:
            add_rung(logic, rank, mines.view(np.uint8), UNPROVEN, len(self.rungs))
        if patch:  # Across a seam they are copies.
            self.rank[index], self.mines[index] = rank, mines
        self.rungs.append(methods)
