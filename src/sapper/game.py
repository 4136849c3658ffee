"""A game in progress: the only mutable object."""

import threading
from bisect import bisect_left
from enum import StrEnum
from typing import Any

import numpy as np

from sapper._base import Cell, brief, cell_on_board, cells_of, neighbours
from sapper._bridge import Recipe, new_field, seed_or_new
from sapper.action import Action
from sapper.board import Board
from sapper.errors import IllegalMove, InvalidSpec
from sapper.position import COVERED, Position
from sapper.spec import Spec


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


_STATUS_BY_OUTCOME = {0: Status.PLAYING, 1: Status.WON, -1: Status.LOST}


class Game:
    """Turns actions on a board into positions. The mines are laid when the first cell is opened.

    An action that can have no effect, such as opening an open cell, does nothing. Any other after
    the end of the game raises `IllegalMove`. An action that fails, or that Ctrl-C cuts short,
    leaves the game as it was. A game can be copied and pickled.
    """

    def __init__(
        self,
        spec: Spec | str,
        generator: str | None = None,
        seed: int | None = None,
        *,
        method: str = "auto",
        difficulty: str | None = None,
    ) -> None:
        self._recipe = Recipe.checked(spec, generator, method, difficulty)
        self._recipe.check_start((0, 0))  # A corner leaves the most room.
        self._set_up(self._recipe.spec, seed_or_new(seed), None)

    @classmethod
    def from_board(cls, board: Board) -> "Game":
        """A game on this very board, with nothing open yet."""
        if not isinstance(board, Board):
            raise InvalidSpec(f"expected a Board, not {type(board).__name__}")
        game = cls.__new__(cls)
        game._set_up(board.spec, None, board)
        return game

    def _set_up(self, spec: Spec, seed: int | None, board: Board | None) -> None:
        self._spec, self._seed, self._board = spec, seed, board
        self._history: list[Action] = []
        self._dealt_by = -1  # The place in the history of the action that laid the mines.
        self._lock = threading.RLock()  # Two moves at once could corrupt the core's arrays.
        self._rebuild()

    def _rebuild(self) -> None:
        """Derives the field and the flags from the board and the history."""
        self._half_done = True
        if self._dealt_by >= len(self._history):
            self._board, self._dealt_by = None, -1
        self._field = new_field(self._spec.width, self._spec.height)
        self._flags: list[Cell] = []  # Sorted, as a position has them.
        self._position: Position | None = None
        if self._board is not None:
            self._field.lay(self._board.mines.reshape(-1).view(np.uint8))
        for action in self._history:
            self._apply(action)
        self._half_done = False

    def _undo_if_half_done(self) -> None:
        if self._half_done:
            self._rebuild()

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
        with self._lock:
            self._undo_if_half_done()
            return self._board

    @property
    def history(self) -> tuple[Action, ...]:
        """Every action played, idle ones too."""
        return tuple(self._history)

    @property
    def exploded(self) -> Cell | None:
        """The mine that ended the game. It stays covered in the position."""
        with self._lock:
            self._undo_if_half_done()
            return self._field.grid.locate(self._field.exploded) if self._field.exploded else None

    @property
    def status(self) -> Status:
        with self._lock:
            self._undo_if_half_done()
            return _STATUS_BY_OUTCOME[self._field.outcome()]

    @property
    def position(self) -> Position:
        with self._lock:
            self._undo_if_half_done()
            if self._position is None:
                clues = self._field.clues()
                self._position = Position._adopt(clues, self._spec.mines, tuple(self._flags))
            return self._position

    def play(self, action: Action) -> Status:
        """Makes a move, and adds it to the history."""
        with self._lock:
            self._prepare_for(action)
            self._half_done = True
            self._apply(action)
            self._history.append(action)
            self._half_done = False
            return _STATUS_BY_OUTCOME[self._field.outcome()]

    def open(self, cell: Cell) -> Status:
        """Opens a cell, unless it is flagged. A zero opens its neighbours, flagged or not."""
        return self.play(Action("open", cell))

    def flag(self, cell: Cell) -> Status:
        """Puts a flag on a covered cell, or takes it off."""
        return self.play(Action("flag", cell))

    def chord(self, cell: Cell) -> Status:
        """Opens the other neighbours of an open cell that has as many flags as its number."""
        return self.play(Action("chord", cell))

    def targets(self, action: Action) -> tuple[Cell, ...]:
        """The cells that an action would open or flag, before any zero spreads; empty if idle."""
        with self._lock:
            self._prepare_for(action)
            return tuple(self._targets(action))

    def _prepare_for(self, action: Action) -> None:
        if not isinstance(action, Action):
            raise InvalidSpec(f"expected an Action, not {brief(action)}")
        cell_on_board(action.cell, self._spec.width, self._spec.height)
        self._undo_if_half_done()

    def _targets(self, action: Action) -> list[Cell]:
        cell, number = action.cell, self._number(action.cell)
        if action.kind == "chord":
            near = neighbours(cell, self._spec.width, self._spec.height)
            covered = [other for other in near if self._number(other) == COVERED]
            unflagged = [other for other in covered if not self._is_flagged(other)]
            return unflagged if number == len(covered) - len(unflagged) else []
        if number != COVERED or (action.kind == "open" and self._is_flagged(cell)):
            return []
        return [cell]

    def _apply(self, action: Action) -> None:
        targets = self._targets(action)
        if not targets:
            return
        if outcome := self._field.outcome():
            self._half_done = False
            raise IllegalMove(f"the game is over: it was {_STATUS_BY_OUTCOME[outcome]}")
        self._position = None
        if action.kind == "flag":
            self._toggle_flag(action.cell)
            return
        if self._board is None:
            self._deal(action.cell)
        for cell in targets:
            self._field.open(self._field.grid.cell(*cell))
            if self._flags and self._field.revealed.size > 1:
                self._drop_uncovered_flags()

    def _deal(self, start: Cell) -> None:
        self._dealt_by = len(self._history)
        self._board = self._recipe.deal(self._recipe.check_start(start), self._seed or 0)
        self._field.lay(self._board.mines.reshape(-1).view(np.uint8))

    def _number(self, cell: Cell) -> int:
        return self._field.shown(self._field.grid.cell(*cell))

    def _is_flagged(self, cell: Cell) -> bool:
        place = bisect_left(self._flags, cell)
        return place < len(self._flags) and self._flags[place] == cell

    def _toggle_flag(self, cell: Cell) -> None:
        place = bisect_left(self._flags, cell)
        if self._is_flagged(cell):
            del self._flags[place]
        else:
            self._flags.insert(place, cell)

    def _drop_uncovered_flags(self) -> None:
        """Goes through the flags or the cells just revealed, whichever are fewer."""
        if len(self._flags) < self._field.revealed.size:
            self._flags = [flag for flag in self._flags if self._number(flag) == COVERED]
            return
        for cell in map(self._field.grid.locate, self._field.revealed.array().tolist()):
            if self._is_flagged(cell):
                self._toggle_flag(cell)

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            derived = ("_field", "_flags", "_position", "_lock")
            state = {name: kept for name, kept in vars(self).items() if name not in derived}
            return state | {"_history": list(self._history)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())
        if "_history" not in state:  # Sapper 0.1 kept the position in its place.
            self._history = _history_leading_to(state["_position"], vars(self).pop("_exploded"))
            self._dealt_by = -1
        self._rebuild()

    def __repr__(self) -> str:
        return f"<Game {self._spec}, {self.status}>"


def _history_leading_to(position: Position, exploded: Cell | None) -> list[Action]:
    flags = [Action("flag", cell) for cell in position.flags]
    opened = [*cells_of(~position.covered), *([exploded] if exploded else [])]
    return flags + [Action("open", cell) for cell in opened]
