"""Stored games. The browser keeps each one, and the service rebuilds it by replaying its moves."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from sapper import formats
from sapper._base import Cell, Cells, cells_of
from sapper._service import limits
from sapper._service.refusals import Json
from sapper._service.subjects import decode_board
from sapper.action import Action
from sapper.errors import FormatError, IllegalMove
from sapper.game import Game, Status
from sapper.spec import Spec

VERSION = 1
UNDO = "undo"
_GAMES_KEPT = 16


class StoredGame(NamedTuple):
    """`board` is a link's code, or None until the first click. Its start is open before `moves`."""

    version: int
    spec: str
    generator: str = "classic"
    difficulty: str | None = None
    seed: int | None = None
    board: str | None = None
    moves: str = ""


class LiveGame:
    """A stored game that is being played on."""

    def __init__(self, stored: StoredGame) -> None:
        if stored.version != VERSION:
            raise FormatError(
                f"this game is stored in version {stored.version}, and this Sapper reads {VERSION}"
            )
        self._setup = stored._replace(moves="")
        # The moves are held both as text and as actions, so that each is read only once.
        self._moves = stored.moves.split()
        limits.check_moves(len(self._moves))
        self._actions = [Action.parse(move) for move in limits.until_stopped(self._moves)]
        self._game: Game | None = self._replayed()

    @property
    def stored(self) -> StoredGame:
        return self._setup._replace(moves=" ".join(self._moves))

    @property
    def game(self) -> Game:
        if self._game is None:  # Put off until now, so that a run of undos replays only once.
            self._game = self._replayed()
        return self._game

    def play(self, move: str) -> None:
        """Makes a move, and records it if it had an effect."""
        if move == UNDO:
            self._undo()
            return
        limits.check_moves(len(self._actions) + 1)
        game, action = self.game, Action.parse(move)
        if not _apply(game, action):
            return
        if game.board and not self._setup.board:
            self._actions = [Action("flag", cell) for cell in game.position.flags]
            self._moves = list(map(str, self._actions))
            self._setup = self._setup._replace(board=formats.encode_link(game.board), seed=None)
        else:
            self._actions.append(action)
            self._moves.append(move)

    def view(self) -> Json:
        """The game and what its player sees, which includes the mines only once it is over."""
        game, board = self.game, self.game.board
        flags = game.position.flags
        secret = board.mines if board and game.status is not Status.PLAYING else None
        return {
            "game": self.stored._asdict(),
            "status": game.status.value,
            "position": str(game.position),
            "mines_left": game.spec.mines - len(flags),
            "start": board and board.start,
            "exploded": game.exploded,
            "mines": None if secret is None else cells_of(secret),
            "wrong_flags": None if secret is None else [f for f in flags if not secret[f]],
        }

    def clicks(self) -> list[tuple[int, Cell]]:
        """Each cell that was opened, by itself or in a chord, after how many of the moves."""
        game = _at_start(self._setup)
        assert game.board and game.board.start, "only a game that has begun has clicks"
        clicks = [(0, game.board.start)]
        for done, action in enumerate(limits.until_stopped(self._actions)):
            targets = _apply(game, action)
            if action.kind != "flag":
                # A fatal chord is judged by its mine alone, before its other cells told anything.
                fatal = [cell for cell in targets if cell == game.exploded]
                clicks += [(done, cell) for cell in fatal or targets]
        return clicks

    def _undo(self) -> None:
        if not self._actions:
            return
        action = self._actions.pop()
        self._moves.pop()
        if action.kind == "flag" and self._game is not None:
            _apply(self._game, action)  # A flag is its own opposite.
        else:
            self._game = None

    def _replayed(self) -> Game:
        game = _at_start(self._setup)
        for action in limits.until_stopped(self._actions):
            if not self._setup.board and action.kind != "flag":
                raise FormatError("this game has moves, but no board to make them on")
            with suppress(IllegalMove):  # It came after the end.
                game.play(action)
        return game


# The latest games, the oldest first, so that a move need not replay all those before it.
_recent: dict[StoredGame, LiveGame] = {}


@contextmanager
def resumed(stored: StoredGame) -> Iterator[LiveGame]:
    """The game, for this caller alone: `pop` hands it to one of the threads that ask at once."""
    live = _recent.pop(stored, None) or LiveGame(stored)
    yield live
    # A game that is yet to be dealt has drawn its seed, which the next such game must not get.
    if live.game.board:
        _recent[live.stored] = live
        for oldest in list(_recent)[:-_GAMES_KEPT]:
            _recent.pop(oldest, None)


def _at_start(stored: StoredGame) -> Game:
    if not stored.board:
        spec = Spec.parse(stored.spec)
        limits.check_size(spec.width, spec.height)
        return Game(spec, stored.generator, stored.seed, difficulty=stored.difficulty)
    board = decode_board(stored.board)
    if board.start is None:
        raise FormatError("a stored game needs a board with its start cell")
    game = Game.from_board(board)
    game.open(board.start)
    return game


def _apply(game: Game, action: Action) -> Cells:
    """Plays an action, and returns the cells that it opened or flagged."""
    targets = game.targets(action)
    # A quick click may land after the one that ended the game.
    if not targets or game.status is not Status.PLAYING:
        return ()
    game.play(action)
    return targets
