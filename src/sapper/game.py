"""A game in progress: the only mutable object."""

import threading
from enum import StrEnum
from typing import Any

from sapper._base import Cell, brief, cell_on_board, cells_of
from sapper._bridge import Playfield, Recipe, seed_or_new
from sapper.action import Action
from sapper.board import Board
from sapper.errors import IllegalMove, InvalidSpec
from sapper.position import Position
from sapper.replay import Replay
from sapper.spec import Spec


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


_STATUS_BY_OUTCOME = {0: Status.PLAYING, 1: Status.WON, -1: Status.LOST}


class _History:
    """Every action played, idle ones too.

    Not a property, which would keep a subclass from setting a `history` of its own.
    """

    def __get__(self, game: "Game | None", _: type) -> tuple[Action, ...]:
        return tuple(game._played) if game is not None else ()


class _Replay:
    """The game so far, once the mines are laid. Not a property, for the same reason."""

    def __get__(self, game: "Game | None", _: type) -> Replay | None:
        if game is None:
            return None
        with game._lock:
            board = game.board
            return None if board is None else Replay(board, game._played)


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
        self._playfield = Playfield(self._spec.width, self._spec.height)
        self._position: Position | None = None
        if self._board is not None:
            self._playfield.lay(self._board)
        for action in self._played:
            self._apply(action, self._playfield.targets(action))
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
    replay = _Replay()

    @property
    def exploded(self) -> Cell | None:
        """The mine that ended the game. It stays covered in the position."""
        with self._lock:
            self._undo_if_half_done()
            return self._playfield.exploded

    @property
    def status(self) -> Status:
        with self._lock:
            self._undo_if_half_done()
            return _STATUS_BY_OUTCOME[self._playfield.field.outcome()]

    @property
    def position(self) -> Position:
        with self._lock:
            self._undo_if_half_done()
            if self._position is None:
                self._position = self._playfield.position(self._spec.mines)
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
            return tuple(self._playfield.targets(action))

    def _perform(self, action: Action) -> Status:
        """Apart from `play`, a name that a subclass may use for something else."""
        with self._lock:
            self._prepare_for(action)
            if targets := self._playfield.targets(action):
                self._require_playing()
            self._half_done = True
            self._apply(action, targets)
            self._played.append(action)
            self._half_done = False
            return _STATUS_BY_OUTCOME[self._playfield.field.outcome()]

    def _prepare_for(self, action: Action) -> None:
        if not isinstance(action, Action):
            raise InvalidSpec(f"expected an Action, not {brief(action)}")
        cell_on_board(action.cell, self._spec.width, self._spec.height)
        self._undo_if_half_done()

    def _require_playing(self) -> None:
        if outcome := self._playfield.field.outcome():
            raise IllegalMove(f"the game is over: it was {_STATUS_BY_OUTCOME[outcome]}")

    def _apply(self, action: Action, targets: list[Cell]) -> None:
        if not targets:
            return
        self._position = None
        if self._board is None and action.kind != "flag":
            self._deal(action.cell)
        self._playfield.apply(action, targets)

    def _deal(self, start: Cell) -> None:
        self._dealt_by = len(self._played)
        self._board = self._recipe.deal(self._recipe.check_start(start), self._seed or 0)
        self._playfield.lay(self._board)

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            derived = ("_playfield", "_position", "_lock")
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
