"""Stored games. The browser keeps each one, and the server rebuilds it by replaying its moves."""

import re
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from pydantic import BaseModel

from sapper._base import Cell, brief, cells_of
from sapper.action import Action
from sapper.errors import FormatError, IllegalMove, InvalidSpec
from sapper.game import Game, Status
from sapper.spec import Spec
from sapper.web import limits, links
from sapper.web.work import Json, checked

VERSION = 1
UNDO = "undo"
_MOVE = re.compile(r"([ofc])([0-9]{1,3}),([0-9]{1,3})")
_KINDS = {"o": "open", "f": "flag", "c": "chord"}


class StoredGame(BaseModel):
    """`board` is a link's code, or None until the first click. Its start is open before `moves`."""

    version: int
    spec: str
    generator: str = "classic"
    difficulty: str | None = None
    seed: int | None = None
    board: str | None = None
    moves: str = ""


def _write_move(letter: str, cell: Cell) -> str:
    return f"{letter}{cell[0]},{cell[1]}"


@lru_cache(limits.MOVES)  # An undo reads every earlier move again.
def _read_move(move: str) -> Action:
    match = _MOVE.fullmatch(move)
    if not match:
        raise FormatError(f"{brief(move)} is not a move: write o, f or c, then ROW,COLUMN")
    return Action(_KINDS[match[1]], (int(match[2]), int(match[3])))


def _apply(game: Game, move: str) -> None:
    try:
        game.play(_read_move(move))
    except IllegalMove:
        return  # A quick click may land after the one that ended the game.


class Table:
    """A stored game brought to life."""

    game: Game
    moves: list[str]

    def __init__(self, stored: StoredGame) -> None:
        if stored.version != VERSION:
            raise FormatError(
                f"this game is stored in version {stored.version}, and this Sapper reads {VERSION}"
            )
        self._stored = stored
        self._replay(stored.moves.split())

    @property
    def stored(self) -> StoredGame:
        return self._stored.model_copy(update={"moves": " ".join(self.moves)})

    def play(self, move: str) -> None:
        """Makes a move, and records it if it had an effect."""
        if move == UNDO:
            self._replay(self.moves[:-1])
            return
        _check_length(len(self.moves) + 1)
        before = self.game.position, self.game.status
        _apply(self.game, move)
        if self.game.board and not self._stored.board:
            dealt = {"board": links.encode(self.game.board), "seed": None}
            self._stored = self._stored.model_copy(update=dealt)
            self.moves = [_write_move("f", flag) for flag in self.game.position.flags]
        elif (self.game.position, self.game.status) != before:
            self.moves.append(move)

    def view(self) -> Json:
        """The game and what its player sees, which includes the mines only once it is over."""
        game, board = self.game, self.game.board
        flags = game.position.flags
        secret = board.mines if board and game.status is not Status.PLAYING else None
        return {
            "game": self.stored.model_dump(),
            "status": game.status,
            "position": str(game.position),
            "mines_left": game.spec.mines - len(flags),
            "start": board and board.start,
            "exploded": game.exploded,
            "mines": None if secret is None else cells_of(secret),
            "wrong_flags": None if secret is None else [f for f in flags if not secret[f]],
        }

    def clicks(self) -> list[tuple[int, Cell]]:
        """Each cell that was opened, by itself or in a chord, after how many of the moves."""
        board = self.game.board
        assert board and board.start, "only a game that has begun has clicks"
        game = Game.from_board(board)
        clicks = []
        moves = [_write_move("o", board.start), *self.moves]
        for done, move in enumerate(checked(moves), start=-1):
            action = _read_move(move)
            if action.kind == "flag" or game.status is not Status.PLAYING:
                targets: tuple[Cell, ...] = ()
            else:
                targets = game.targets(action)
            _apply(game, move)
            # A fatal chord is judged by its mine alone, before its other cells told anything.
            opened = (game.exploded,) if game.exploded in targets else targets
            clicks += [(max(done, 0), cell) for cell in opened if cell]
        return clicks

    def _replay(self, moves: list[str]) -> None:
        _check_length(len(moves))
        self.game = _new_game(self._stored)
        for move in checked(moves):
            if not self._stored.board and not move.startswith("f"):
                raise FormatError("this game has moves, but no board to make them on")
            _apply(self.game, move)
        self.moves = moves


class Tables:
    """Keeps the latest games alive, so that a move need not replay all those before it."""

    def __init__(self) -> None:
        self._idle: deque[tuple[StoredGame, Table]] = deque(maxlen=16)
        self._lock = threading.Lock()

    @contextmanager
    def borrow(self, stored: StoredGame) -> Iterator[Table]:
        with self._lock:
            kept = next((entry for entry in self._idle if entry[0] == stored), None)
            if kept:
                self._idle.remove(kept)
        table = kept[1] if kept else Table(stored)
        yield table
        # A game that is yet to be dealt has drawn its seed, which the next such game must not get.
        if table.game.board:
            with self._lock:
                self._idle.append((table.stored, table))


def _new_game(stored: StoredGame) -> Game:
    if not stored.board:
        spec = Spec.parse(stored.spec)
        limits.check_size(spec.width, spec.height)
        return Game(spec, stored.generator, stored.seed, difficulty=stored.difficulty)
    board = links.decode_board(stored.board)
    if board.start is None:
        raise FormatError("a stored game needs a board with its start cell")
    game = Game.from_board(board)
    game.open(board.start)
    return game


def _check_length(moves: int) -> None:
    if moves > limits.MOVES:
        raise InvalidSpec(f"a game on the page may have {limits.MOVES:,} moves at most")
