"""A game in progress: the only mutable object."""

import threading
from enum import StrEnum
from typing import Any

import numpy as np

from sapper import _checks
from sapper._arrays import Numbers, cells_of
from sapper._checks import Cell
from sapper._core.meter import Meter
from sapper._core.minefield import Minefield
from sapper._engine import new_grid
from sapper.board import Board
from sapper.dealing import Recipe, seed_or_new
from sapper.errors import IllegalMove, InvalidSpec
from sapper.position import COVERED, Position
from sapper.spec import Spec


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Game:
    """Turns moves on a board into positions. The mines are laid by the first `open`.

    A move that can have no effect, such as opening an open cell, does nothing. Any other move
    after the end of the game raises `IllegalMove`. A game can be copied and pickled.
    """

    def __init__(
        self,
        spec: Spec | str,
        generator: str = "classic",
        seed: int | None = None,
        *,
        method: str = "auto",
        difficulty: str | None = None,
    ) -> None:
        self._recipe = Recipe.checked(spec, generator, method, difficulty)
        self._recipe.check_start((0, 0))  # A corner leaves the most room.
        self._set_up(self._recipe.spec, seed_or_new(seed))

    @classmethod
    def from_board(cls, board: Board) -> "Game":
        """A game on this very board, with nothing open yet."""
        if not isinstance(board, Board):
            raise InvalidSpec(f"expected a Board, not {type(board).__name__}")
        game = cls.__new__(cls)
        game._set_up(board.spec, None)
        game._lay(board)
        return game

    def _set_up(self, spec: Spec, seed: int | None) -> None:
        self._spec = spec
        self._seed = seed
        self._field = Minefield(new_grid(spec.width, spec.height, 8), Meter())
        self._lock = threading.RLock()  # Two moves at once could corrupt the core's arrays.
        self._board: Board | None = None
        self._flags: set[Cell] = set()
        self._exploded: Cell | None = None
        self._position: Position | None = None

    def _lay(self, board: Board) -> None:
        self._field.lay(board.mines.reshape(-1).view(np.uint8))
        self._board = board

    @property
    def spec(self) -> Spec:
        return self._spec

    @property
    def seed(self) -> int | None:
        """The seed given or drawn; None for a game made from a board."""
        return self._seed

    @property
    def board(self) -> Board | None:
        """The secret, once the mines are laid."""
        return self._board

    @property
    def exploded(self) -> Cell | None:
        """The mine that ended the game. It stays covered in the position."""
        return self._exploded

    @property
    def status(self) -> Status:
        if self._exploded:
            return Status.LOST
        return Status.WON if self._board and not self._field.safe_left else Status.PLAYING

    @property
    def position(self) -> Position:
        with self._lock:
            if self._position is None:
                clues: Numbers = self._field.clues()
                self._position = Position._adopt(clues, self.spec.mines, tuple(sorted(self._flags)))
            return self._position

    def open(self, cell: Cell) -> Status:
        """Opens a cell, unless it is flagged. A zero opens its neighbours, flagged or not."""
        cell = self._on_board(cell)
        with self._lock:
            if cell not in self._flags and self._number(cell) == COVERED:
                self._require_playing()
                if self._board is None:
                    self._lay(self._recipe.deal(self._recipe.check_start(cell), self._seed or 0))
                self._uncover(cell)
            return self.status

    def flag(self, cell: Cell) -> Status:
        """Puts a flag on a covered cell, or takes it off."""
        cell = self._on_board(cell)
        with self._lock:
            if self._number(cell) == COVERED:
                self._require_playing()
                self._flags ^= {cell}
                self._position = None
            return self.status

    def chord(self, cell: Cell) -> Status:
        """Opens the other neighbours of an open cell that has as many flags as its number."""
        row, column = cell = self._on_board(cell)
        rows = range(max(row - 1, 0), min(row + 2, self._spec.height))
        columns = range(max(column - 1, 0), min(column + 2, self._spec.width))
        with self._lock:
            around = [(r, c) for r in rows for c in columns if self._number((r, c)) == COVERED]
            targets = [near for near in around if near not in self._flags]
            if targets and self._number(cell) == len(around) - len(targets):
                self._require_playing()
                for target in targets:
                    self._uncover(target)
            return self.status

    def _on_board(self, cell: Cell) -> Cell:
        return _checks.cell_on_board(cell, self._spec.width, self._spec.height)

    def _number(self, cell: Cell) -> int:
        return self._field.shown(self._field.grid.cell(*cell))

    def _require_playing(self) -> None:
        if self.status is not Status.PLAYING:
            raise IllegalMove(f"the game is over: it was {self.status}")

    def _uncover(self, cell: Cell) -> None:
        self._position = None
        try:
            if not self._field.open(self._field.grid.cell(*cell)):
                self._exploded = self._exploded or cell
        finally:  # Ctrl-C can cut a spread short.
            if self._flags and self._field.revealed.size > 1:
                self._drop_uncovered_flags()

    def _drop_uncovered_flags(self) -> None:
        """Goes through the flags or the cells just revealed, whichever are fewer."""
        if len(self._flags) < self._field.revealed.size:
            self._flags = {flag for flag in self._flags if self._number(flag) == COVERED}
        else:
            self._flags -= set(map(self._field.grid.locate, self._field.revealed.array().tolist()))

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            state = vars(self) | {"_position": self.position}
        del state["_field"], state["_lock"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        position: Position = state["_position"]
        self._set_up(state["_spec"], state["_seed"])
        vars(self).update(state, _flags=set(position.flags))
        if self._board is not None:
            self._lay(self._board)
            for cell in cells_of(~position.covered):
                self._field.open(self._field.grid.cell(*cell))

    def __repr__(self) -> str:
        return f"<Game {self._spec}, {self.status}>"
