"""Games in play. The browser keeps each one, and the service rebuilds it by replaying its moves."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from sapper import formats
from sapper._service import limits
from sapper._service.refusals import Json
from sapper._service.results import as_json
from sapper._service.stored import StoredGame, view_of
from sapper._service.subjects import decode_board, parse_position
from sapper.action import Action
from sapper.board import Board
from sapper.boards import sample
from sapper.errors import FormatError, IllegalMove
from sapper.game import Game, Status
from sapper.replay import Replay, mode_of_rule
from sapper.spec import Spec

UNDO = "undo"
_CHORDS_ON_A_NUMBER = ("O", "F")
_GAMES_KEPT = 16
_SEED_BITS = 48  # JavaScript holds a number of this size exactly.


class LiveGame:
    """A stored game that is being played on."""

    def __init__(self, stored: StoredGame) -> None:
        actions = stored.actions()
        self._setup = stored._replace(moves="")
        # Sapper 0.2.0 did not keep the board as dealt, so its mines may have moved already.
        self._is_as_dealt = not (stored.board and actions)
        # The moves are held both as text and as actions, so that each is written only once.
        self._moves: list[str] = []
        self._actions: list[Action] = []
        self._undoable: list[int] = []  # The places of the moves that Undo can take back.
        self._clock = float("-inf")
        self._replay: Replay | None = None
        self._board: Board | None = None
        self._game: Game | None = None
        game = self.game
        self._begun = game.first_position is not None
        for action in limits.until_stopped(actions):
            if not self._board and action.kind == "open" and game.targets(action):
                raise FormatError("this game has moves, but no board to make them on")
            self._make(action)
        if self._board and not self._begun:
            if self._board.start is None:
                raise FormatError("a stored game needs a board with its start cell")
            self._make(Action("open", self._board.start, 0.0))

    @property
    def stored(self) -> StoredGame:
        return self._setup._replace(moves=" ".join(self._moves))

    @property
    def game(self) -> Game:
        if self._game is None:  # Put off until now, so that a run of undos replays only once.
            self._game = self._played_on(self._setup.board)
            if self._actions:
                self._move_mines_back()
            self._note_the_board()
        return self._game

    def _played_on(self, board: str | None) -> Game:
        game = _at_start(self._setup._replace(board=board))
        for action in limits.until_stopped(self._actions):
            game.play(action)
        return game

    def _move_mines_back(self) -> None:
        """Undo takes back what a move did to the mines too.

        Another release may move them otherwise, so they stay if the player would see a change.
        """
        if self._setup.first_board in (None, self._setup.board):
            return
        with suppress(IllegalMove):
            game = self._played_on(self._setup.first_board)
            if (game.position, game.status) == (self.game.position, self.game.status):
                self._game = game

    @property
    def replay(self) -> Replay:
        game = self.game
        if game.board is None:
            raise IllegalMove("there is nothing to review before the first click")
        if self._replay is None:
            position, mode = game.first_position, mode_of_rule(game.guessing)
            self._replay = Replay(game.board, self._actions, first_position=position, mode=mode)
        return self._replay

    def play(self, move: str) -> None:
        if move == UNDO:
            self._undo()
            return
        limits.check_moves(len(self._actions) + 1)
        may_chord = move.startswith(_CHORDS_ON_A_NUMBER)
        action = Action.parse(move[0].lower() + move[1:] if may_chord else move)
        # Only an open cell cannot be flagged.
        if may_chord and not self.game.targets(Action("flag", action.cell)):
            action = replace(action, kind="chord")
        self._make(action)

    def view(self) -> Json:
        game = self.game
        over = game.status is not Status.PLAYING
        return view_of(self.stored, game.position, game.board, game.status, game.exploded) | {
            "undoable": bool(self._undoable),
            "statistics": as_json(self.replay.statistics) if over else None,
        }

    def _make(self, action: Action) -> None:
        game = self.game
        has_effect = bool(game.targets(action))
        # A quick click may land after the one that ended the game.
        if game.status is not Status.PLAYING:
            return
        if action.time is not None:
            if action.time < self._clock:  # Another tab's clock may be behind.
                action = replace(action, time=self._clock)
            self._clock = max(self._clock, action.time or 0.0)
        game.play(action)
        self._note_the_board()
        if has_effect and action.kind == "open" and not self._begun:
            self._begun, self._undoable = True, []
        elif has_effect:
            self._undoable.append(len(self._actions))
        self._actions.append(action)
        self._moves.append(str(action))
        self._replay = None

    def _note_the_board(self) -> None:
        """Stores the mines where they are now, so that no later release can move them elsewhere."""
        game = self.game
        if game.board is not self._board and game.board:
            setup, code = self._setup, formats.encode_link(game.board)
            may_move = game.guessing != "luck"
            if may_move or not setup.board:
                setup = setup._replace(seed=game.seed)
            if may_move and self._is_as_dealt and not setup.first_board:
                setup = setup._replace(first_board=code)
            self._setup, self._board = setup._replace(board=code), game.board

    def _undo(self) -> None:
        if not self._undoable:
            return
        self._setup = self._setup._replace(undone=True)
        place = self._undoable.pop()
        action = self._actions[place]
        del self._actions[place:], self._moves[place:]
        self._replay = None
        if action.kind == "flag" and self._game is not None:
            self._game.play(action)  # A flag is its own opposite.
        else:
            self._game = None


class RecordedGame:
    """A replay, which can be watched but not played on."""

    def __init__(self, stored: StoredGame) -> None:
        assert stored.recording is not None
        self.stored = stored
        self.replay = Replay(
            decode_board(stored.board or ""),
            stored.actions(),
            first_position=parse_position(stored.position) if stored.position else None,
            **stored.recording.details(),
        )

    def play(self, move: str) -> None:
        raise IllegalMove("a replay cannot be played on")

    def view(self) -> Json:
        replay = self.replay
        status = Status.PLAYING if replay.result == "unfinished" else Status(replay.result)
        position = replay.position_after(len(replay.actions))
        view = view_of(self.stored, position, replay.board, status, replay.exploded)
        return view | {"statistics": as_json(replay.statistics)}


# The latest games, the oldest first, so that a move need not replay all those before it.
_recent: dict[StoredGame, LiveGame | RecordedGame] = {}


@contextmanager
def resumed(stored: StoredGame) -> Iterator[LiveGame | RecordedGame]:
    """The game, for this caller alone: `pop` hands it to one of the threads that ask at once."""
    stored = stored.migrated()
    live = _recent.pop(stored, None) or (RecordedGame if stored.recording else LiveGame)(stored)
    yield live
    # A game that is yet to be dealt has drawn its seed, which the next such game must not get.
    if (stored := live.stored).board:
        _recent[stored] = live
        for oldest in list(_recent)[:-_GAMES_KEPT]:
            _recent.pop(oldest, None)


def _at_start(stored: StoredGame) -> Game:
    seed = secrets.randbits(_SEED_BITS) if stored.seed is None else stored.seed
    guessing = stored.guessing or "luck"
    board = decode_board(stored.board) if stored.board else None
    if stored.position:
        position = parse_position(stored.position)
        board = board or sample(position, seed, trust_flags=stored.trust_flags)
        return Game.from_position(position, seed, guessing=guessing, board=board)
    if board is None:
        spec = Spec.parse(stored.spec)
        limits.check_topology(spec.topology)
        return Game(
            spec,
            stored.generator,
            seed,
            difficulty=stored.difficulty,
            rating=stored.rating,
            bbbv=stored.bbbv,
            guessing=guessing,
        )
    return Game.from_board(board, seed, guessing=guessing)
