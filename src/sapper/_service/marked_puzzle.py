"""The rules of marking a pencil puzzle's cells as safe or as mines."""

from collections.abc import Sequence

import numpy as np

from sapper._base import NUMBERLESS, Cell, Cells, Mask, cells_of, mask_of
from sapper._service import limits
from sapper.action import Action
from sapper.position import Position
from sapper.solver import Analysis


class MarkedPuzzle:
    """A puzzle after some moves. `moves` keeps those that had an effect, so the last can be undone.

    To open a cell marks it `safe`, and to flag it marks it as one of the `mines`. The same move
    takes the mark off again. Any move on a number marks the rest of its cells, if they are decided.
    """

    def __init__(self, puzzle: Position, moves: Sequence[str]) -> None:
        limits.check_moves(len(moves))
        self.puzzle = puzzle._but(flags=())
        self._covered = puzzle.covered
        self.safe, self.mines = np.zeros_like(self._covered), np.zeros_like(self._covered)
        actions = map(Action.parse, limits.until_stopped(moves))
        self.moves = [action for action in actions if self._make(action)]

    def _make(self, action: Action) -> bool:
        cell = self.puzzle.topology.checked(action.cell)
        if not self._covered[cell]:
            return self._fill_around(cell)
        if action.kind == "chord":
            return False
        marks, others = (
            (self.mines, self.safe) if action.kind == "flag" else (self.safe, self.mines)
        )
        marks[cell], others[cell] = not marks[cell], False
        return True

    def _fill_around(self, clue: Cell) -> bool:
        around = [cell for cell in self.puzzle.topology.neighbours(clue) if self._covered[cell]]
        blank = [cell for cell in around if not (self.safe[cell] or self.mines[cell])]
        need = int(self.puzzle.clues[clue]) - sum(bool(self.mines[cell]) for cell in around)
        if not blank or need not in (0, len(blank)):
            return False
        for cell in blank:
            (self.mines if need else self.safe)[cell] = True
        return True

    def broken_clues(self) -> Cells:
        """The numbers that have too many mines marked, or too few cells left for them."""
        clues, around = self.puzzle.clues, self.puzzle.topology.around
        least, most = around(self.mines), around(self._covered & ~self.safe)
        return cells_of((clues >= 0) & ((clues < least) | (clues > most)))

    def is_solved(self) -> bool:
        """It is enough to mark all the mines, or all the safe cells."""
        by_mines = self.mines.any() and self._fits(self.mines)
        by_safe = self.safe.any() and self._fits(self._covered & ~self.safe)
        return bool(by_mines or by_safe or not self._covered.any())

    def _fits(self, mines: Mask) -> bool:
        clues = self.puzzle.clues
        is_met = self.puzzle.topology.around(mines) == clues
        return bool(is_met[clues >= 0].all()) and self.puzzle.mines in (None, mines.sum())

    def wrong_marks(self, found: Analysis) -> Cells:
        safe, mines = mask_of(self.safe, found.safe), mask_of(self.safe, found.mines)
        return cells_of((self.mines & safe) | (self.safe & mines))

    def as_position(self, without: Cells) -> Position:
        """A safe cell is open with no number, and a mine is flagged."""
        kept = ~mask_of(self.safe, without)
        clues = self.puzzle.clues.copy()
        clues[self.safe & kept] = NUMBERLESS
        return self.puzzle._but(clues=clues, flags=cells_of(self.mines & kept))
