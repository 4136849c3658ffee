"""The rules of the three moves: open, flag and chord."""

from bisect import bisect_left, bisect_right

import numpy as np

from sapper._base import COVERED, Cell, Cells
from sapper._bridge.engine import new_field
from sapper.action import Action
from sapper.board import Board
from sapper.position import Position
from sapper.topology import Topology

_MOST_INSERTED = 1_000  # With more changes, sorting afresh is quicker.


class _Flags:
    """A set of `cells` that is quick to change, and quick to list in order after each change."""

    def __init__(self) -> None:
        self.cells: set[Cell] = set()
        self._sorted: list[Cell] = []
        self._listed: Cells = ()
        self._changed: set[Cell] = set()  # Since they were listed.

    def toggle(self, cell: Cell) -> None:
        self.cells ^= {cell}
        self._changed.add(cell)

    def in_order(self) -> Cells:
        if not self._changed:
            return self._listed
        if len(self._changed) > _MOST_INSERTED:
            self._sorted = sorted(self.cells)
        else:
            for cell in self._changed:
                place = slice(bisect_left(self._sorted, cell), bisect_right(self._sorted, cell))
                self._sorted[place] = [cell] if cell in self.cells else []
        self._listed = tuple(self._sorted)
        self._changed.clear()
        return self._listed


class Playfield:
    """A minefield and the flags on it. Games, replays and reviews all move through this.

    It checks nothing: a cell must be on the board, and the game must not be over.
    A spreading zero opens a flagged cell, unless `flags_stop_zeros`.
    """

    def __init__(self, topology: Topology, flags_stop_zeros: bool = False) -> None:
        self.topology = topology
        self.field = new_field(topology)
        self.flags = _Flags()
        self._flags_stop_zeros = flags_stop_zeros

    @classmethod
    def of(
        cls, board: Board, flags_stop_zeros: bool = False, position: Position | None = None
    ) -> "Playfield":
        """With the open cells and the flags of any `position`, which must fit the board."""
        playfield = cls(board.topology, flags_stop_zeros)
        playfield.lay(board, position)
        for flag in position.flags if position else ():
            playfield.flags.toggle(flag)
        return playfield

    def lay(self, board: Board, shown: Position | None = None) -> None:
        """Lays these mines, and covers every cell that is not `shown`. The flags stay."""
        self.field.lay(board.mines.reshape(-1).view(np.uint8))
        if shown is not None:
            self.field.uncover(~shown.covered)

    @property
    def exploded(self) -> Cell | None:
        return self.field.grid.locate(self.field.exploded) if self.field.exploded else None

    def position(self, mines: int) -> Position:
        clues, flags = self.field.clues(), self.flags.in_order()
        return Position._adopt(clues, mines, flags, (), (), self.topology)

    def number(self, cell: Cell) -> int:
        return self.field.shown_at(cell)

    def targets(self, action: Action) -> list[Cell]:
        """The cells that an action would open or flag, before any zero spreads; empty if idle."""
        cell = action.cell
        number = self.field.shown_at(cell)
        if action.kind == "chord":
            covered = self.field.covered_around(*cell)
            unflagged = [other for other in covered if other not in self.flags.cells]
            return unflagged if number == len(covered) - len(unflagged) else []
        if number != COVERED or (action.kind == "open" and cell in self.flags.cells):
            return []
        return [cell]

    def apply(self, action: Action, targets: list[Cell]) -> None:
        for cell in targets:
            if action.kind == "flag":
                self.flags.toggle(cell)
            else:
                self.open(cell)

    def play(self, action: Action) -> list[Cell]:
        """Makes a move, and returns its targets."""
        targets = self.targets(action)
        self.apply(action, targets)
        return targets

    def open(self, cell: Cell) -> None:
        if self._flags_stop_zeros:
            self.field.open_up_to(self.field.grid.cell(*cell), self.flags.cells)
            return
        self.field.open_at(cell)
        if self.flags.cells and self.field.revealed.size > 1:
            self._drop_uncovered_flags()

    def revealed(self) -> list[Cell]:
        """The cells that the last cell to be opened uncovered, itself included."""
        cells, locate = self.field.revealed, self.field.grid.locate
        return (
            [locate(cells.items[0])] if cells.size == 1 else [*map(locate, cells.array().tolist())]
        )

    def _drop_uncovered_flags(self) -> None:
        """Goes through the flags or the cells just revealed, whichever are fewer."""
        flags = self.flags.cells
        if len(flags) < self.field.revealed.size:
            uncovered = {flag for flag in flags if self.number(flag) != COVERED}
        else:
            uncovered = flags.intersection(self.revealed())
        for flag in uncovered:
            self.flags.toggle(flag)
