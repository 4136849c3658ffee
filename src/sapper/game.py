"""A game in progress: the only mutable object."""

import threading
from enum import StrEnum
from typing import Any

from sapper._base import Cell, brief, cells_of, one_of
from sapper._bridge import Playfield, Range, Recipe, seed_or_new
from sapper.action import Action
from sapper.board import Board
from sapper.boards import GUESSING_RULES, MovingMines, check_fit, sample
from sapper.errors import IllegalMove, InvalidSpec
from sapper.position import Position
from sapper.replay import Replay, mode_of_rule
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

    `guessing` is "luck", where the mines never move; "fair", where they move so that a forced
    guess is safe; or "strict", where they also move so that any other guess loses.
    """

    def __init__(
        self,
        spec: Spec | str,
        generator: str | None = None,
        seed: int | None = None,
        *,
        method: str = "auto",
        difficulty: str | None = None,
        rating: int | Range | None = None,
        bbbv: int | Range | None = None,
        guessing: str = "luck",
    ) -> None:
        if isinstance(spec, Board | Position):
            kind = type(spec).__name__
            raise InvalidSpec(f"to play a {kind}, write Game.from_{kind.lower()}(...)")
        self._recipe = Recipe.checked(spec, generator, method, difficulty, rating, bbbv)
        self._recipe.roomiest_start()
        self._set_up(self._recipe.spec, seed_or_new(seed), guessing)

    @classmethod
    def from_board(cls, board: Board, seed: int | None = None, *, guessing: str = "luck") -> "Game":
        """A game on this very board, with nothing open yet. `seed` says where the mines move to."""
        if not isinstance(board, Board):
            raise InvalidSpec(f"expected a Board, not {type(board).__name__}")
        game = cls.__new__(cls)
        game._set_up(board.spec, seed, guessing, board)
        return game

    @classmethod
    def from_position(
        cls,
        position: Position,
        seed: int | None = None,
        *,
        guessing: str = "luck",
        board: Board | None = None,
    ) -> "Game":
        """Plays on from a position, flags and all, on `board` or else on a `sample` of it."""
        if board is None:
            seed = seed_or_new(seed)
            board = sample(position, seed)
        check_fit(board, position)
        game = cls.__new__(cls)
        game._set_up(board.spec, seed, guessing, board, position)
        return game

    def _set_up(
        self,
        spec: Spec,
        seed: int | None,
        guessing: str,
        board: Board | None = None,
        position: Position | None = None,
    ) -> None:
        self._guessing = one_of(guessing, GUESSING_RULES, "guessing rule")
        self._seed = None if seed is None and guessing == "luck" else seed_or_new(seed)
        self._spec, self._board = spec, board
        self._first_board, self._first_position = board, position
        self._played: list[Action] = []
        # The place in the history of the last action that laid mines, and the board before it.
        self._last_laid: tuple[int, Board | None] = -1, None
        self._lock = threading.RLock()  # Two moves at once could corrupt the core's arrays.
        self._rebuild()

    def _rebuild(self) -> None:
        """Derives the field and the flags from the board and the history.

        Mines move only where nothing shown changes, so the latest board fits the whole history.
        """
        self._half_done = True
        if self._last_laid[0] >= len(self._played):
            self._board, self._last_laid = self._last_laid[1], (-1, None)
        if self._board is None:
            self._first_board = None
            self._playfield = Playfield(self._spec.topology)
        else:
            self._playfield = Playfield.of(self._board, position=self._first_position)
        self._moving_mines = MovingMines(self._playfield, self._guessing, self._seed or 0)
        self._position: Position | None = None
        for action in self._played:
            self._playfield.play(action)
        self._half_done = False

    def _undo_if_half_done(self) -> None:
        if self._half_done:
            self._rebuild()

    @property
    def spec(self) -> Spec:
        return self._spec

    @property
    def seed(self) -> int | None:
        """The seed given or drawn; None for a game of luck on a given board."""
        return self._seed

    @property
    def board(self) -> Board | None:
        """The secret, once the mines are laid. If they have moved, it is where they are now."""
        with self._lock:
            self._undo_if_half_done()
            return self._board

    @property
    def first_board(self) -> Board | None:
        """The board before any mine moved."""
        with self._lock:
            self._undo_if_half_done()
            return self._first_board

    @property
    def first_position(self) -> Position | None:
        """What `from_position` was given; None for any other game."""
        return self._first_position

    @property
    def guessing(self) -> str:
        return self._guessing

    @property
    def history(self) -> tuple[Action, ...]:
        """Every action played, idle ones too."""
        return tuple(self._played)

    @property
    def replay(self) -> Replay | None:
        """The game so far, once the mines are laid."""
        with self._lock:
            board = self.board
            if board is None:
                return None
            mode = mode_of_rule(self._guessing)
            return Replay(board, self._played, first_position=self._first_position, mode=mode)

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
        return self._perform(_checked(action, self._spec))

    def open(self, cell: Cell) -> Status:
        """Opens a cell, unless it is flagged. A zero opens its neighbours, flagged or not."""
        return self._perform(_action_on(self._spec, "open", cell))

    def flag(self, cell: Cell) -> Status:
        """Puts a flag on a covered cell, or takes it off."""
        return self._perform(_action_on(self._spec, "flag", cell))

    def chord(self, cell: Cell) -> Status:
        """Opens the other neighbours of an open cell that has as many flags as its number."""
        return self._perform(_action_on(self._spec, "chord", cell))

    def targets(self, action: Action) -> tuple[Cell, ...]:
        """The cells that an action would open or flag, before any zero spreads; empty if idle."""
        with self._lock:
            self._undo_if_half_done()
            return tuple(self._playfield.targets(_checked(action, self._spec)))

    def _perform(self, action: Action) -> Status:
        """Plays an action that is known to be on the board."""
        with self._lock:
            self._undo_if_half_done()
            playfield = self._playfield
            targets = playfield.targets(action)
            if targets and (outcome := playfield.field.outcome()):
                raise IllegalMove(f"the game is over: it was {_STATUS_BY_OUTCOME[outcome]}")
            self._half_done = True
            if targets:
                self._position = None
                if (self._board is None or self._guessing != "luck") and action.kind != "flag":
                    self._place_mines_for(targets)
                playfield.apply(action, targets)
            self._played.append(action)
            self._half_done = False
            return _STATUS_BY_OUTCOME[playfield.field.outcome()]

    def _place_mines_for(self, cells: list[Cell]) -> None:
        """Lays the mines, or moves them, before these cells are opened."""
        before, shown = self._board, None
        if before is None:
            board = self._recipe.deal(self._recipe.check_start(cells[0]), self._seed or 0)
            self._first_board = board
        elif moved := self._moving_mines.board_for(before, cells):
            board, shown = moved, self._playfield.position(self._spec.mines)
        else:
            return
        self._last_laid = len(self._played), before
        self._board = board
        self._playfield.lay(board, shown)

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            derived = ("_playfield", "_moving_mines", "_position", "_lock")
            state = {name: kept for name, kept in vars(self).items() if name not in derived}
            return state | {"_played": list(self._played)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())
        if "_played" not in state:  # Sapper 0.1 kept the position in its place.
            self._played = _history_leading_to(state["_position"], vars(self).pop("_exploded"))
            self._guessing, self._last_laid = "luck", (-1, None)
            self._first_board, self._first_position = self._board, None
        self._rebuild()

    def __repr__(self) -> str:
        return f"<Game {self._spec.label}, {self.status}>"


def _checked(action: Action, spec: Spec) -> Action:
    if not isinstance(action, Action):
        raise InvalidSpec(f"expected an Action, not {brief(action)}")
    spec.topology.checked(action.cell)
    return action


def _action_on(spec: Spec, kind: str, cell: Cell) -> Action:
    return Action._adopt(kind, spec.topology.checked(cell), None)


def _history_leading_to(position: Position, exploded: Cell | None) -> list[Action]:
    flags = [Action("flag", cell) for cell in position.flags]
    opened = [*cells_of(~position.covered), *([exploded] if exploded else [])]
    return flags + [Action("open", cell) for cell in opened]
