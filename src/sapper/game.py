"""A game in progress: the only mutable object."""

import threading
from bisect import bisect_left, bisect_right
from enum import StrEnum
from typing import Any

import numpy as np

from sapper._base import Cell, Cells, brief, cell_on_board, cells_of, neighbours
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


class _History:
    """Every action played, idle ones too.

    Not a property, which would keep a subclass from setting a `history` of its own.
    """

    def __get__(self, game: "Game | None", _: type) -> tuple[Action, ...]:
        return tuple(game._played) if game is not None else ()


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
        self._played: list[Action] = []
        self._dealt_by = -1  # The place in the history of the action that laid the mines.
        self._lock = threading.RLock()  # Two moves at once could corrupt the core's arrays.
        self._rebuild()

    def _rebuild(self) -> None:
        """Derives the field and the flags from the board and the history."""
        self._half_done = True
        if self._dealt_by >= len(self._played):
            self._board, self._dealt_by = None, -1
        self._field = new_field(self._spec.width, self._spec.height)
        self._flags = _Flags()
        self._position: Position | None = None
        if self._board is not None:
            self._field.lay(self._board.mines.reshape(-1).view(np.uint8))
        for action in self._played:
            self._apply(action, self._targets(action))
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

    history = _History()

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
                self._position = Position._adopt(clues, self._spec.mines, self._flags.in_order())
            return self._position

    def play(self, action: Action) -> Status:
        """Makes a move, and adds it to the history."""
        return self._perform(action)

    def open(self, cell: Cell) -> Status:
        """Opens a cell, unless it is flagged. A zero opens its neighbours, flagged or not."""
        return self._perform(Action("open", cell))

    def flag(self, cell: Cell) -> Status:
        """Puts a flag on a covered cell, or takes it off."""
        return self._perform(Action("flag", cell))

    def chord(self, cell: Cell) -> Status:
        """Opens the other neighbours of an open cell that has as many flags as its number."""
        return self._perform(Action("chord", cell))

    def targets(self, action: Action) -> tuple[Cell, ...]:
        """The cells that an action would open or flag, before any zero spreads; empty if idle."""
        with self._lock:
            self._prepare_for(action)
            return tuple(self._targets(action))

    def _perform(self, action: Action) -> Status:
        """Apart from `play`, a name that a subclass may use for something else."""
        with self._lock:
            self._prepare_for(action)
            if targets := self._targets(action):
                self._require_playing()
            self._half_done = True
            self._apply(action, targets)
            self._played.append(action)
            self._half_done = False
            return _STATUS_BY_OUTCOME[self._field.outcome()]

    def _prepare_for(self, action: Action) -> None:
        if not isinstance(action, Action):
            raise InvalidSpec(f"expected an Action, not {brief(action)}")
        cell_on_board(action.cell, self._spec.width, self._spec.height)
        self._undo_if_half_done()

    def _require_playing(self) -> None:
        if outcome := self._field.outcome():
            raise IllegalMove(f"the game is over: it was {_STATUS_BY_OUTCOME[outcome]}")

    def _targets(self, action: Action) -> list[Cell]:
        cell, number = action.cell, self._number(action.cell)
        if action.kind == "chord":
            near = neighbours(cell, self._spec.width, self._spec.height)
            covered = [other for other in near if self._number(other) == COVERED]
            unflagged = [other for other in covered if other not in self._flags.cells]
            return unflagged if number == len(covered) - len(unflagged) else []
        if number != COVERED or (action.kind == "open" and cell in self._flags.cells):
            return []
        return [cell]

    def _apply(self, action: Action, targets: list[Cell]) -> None:
        for cell in targets:
            self._position = None
            if action.kind == "flag":
                self._flags.toggle(cell)
                continue
            if self._board is None:
                self._deal(cell)
            self._field.open(self._field.grid.cell(*cell))
            if self._flags.cells and self._field.revealed.size > 1:
                self._drop_uncovered_flags()

    def _deal(self, start: Cell) -> None:
        self._dealt_by = len(self._played)
        self._board = self._recipe.deal(self._recipe.check_start(start), self._seed or 0)
        self._field.lay(self._board.mines.reshape(-1).view(np.uint8))

    def _number(self, cell: Cell) -> int:
        return self._field.shown(self._field.grid.cell(*cell))

    def _drop_uncovered_flags(self) -> None:
        """Goes through the flags or the cells just revealed, whichever are fewer."""
        flags, revealed = self._flags.cells, self._field.revealed
        if len(flags) < revealed.size:
            uncovered = {flag for flag in flags if self._number(flag) != COVERED}
        else:
            uncovered = flags.intersection(map(self._field.grid.locate, revealed.array().tolist()))
        for flag in uncovered:
            self._flags.toggle(flag)

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            derived = ("_field", "_flags", "_position", "_lock")
            state = {name: kept for name, kept in vars(self).items() if name not in derived}
            return state | {"_played": list(self._played)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())
        if "_played" not in state:  # Sapper 0.1 kept the position in its place.
            self._played = _history_leading_to(state["_position"], vars(self).pop("_exploded"))
            self._dealt_by = -1
        self._rebuild()

    def __repr__(self) -> str:
        return f"<Game {self._spec}, {self.status}>"


def _history_leading_to(position: Position, exploded: Cell | None) -> list[Action]:
    flags = [Action("flag", cell) for cell in position.flags]
    opened = [*cells_of(~position.covered), *([exploded] if exploded else [])]
    return flags + [Action("open", cell) for cell in opened]
