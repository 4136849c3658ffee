"""Other people's bots in the arena: callables in this process, and files in processes apart."""

import hashlib
import inspect
import os
import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from threading import Event, Lock
from typing import Any

import numpy as np

from sapper._base import Cell, brief
from sapper.arena.bots._process import BotProcess, late
from sapper.arena.bots._seat import Seat
from sapper.arena.bots._shell import is_agent
from sapper.arena.reports._scores import Forfeit, Loss, Outcome, Scores, course_points
from sapper.arena.running._audit import Audit
from sapper.arena.running._series import Hand
from sapper.board import Board
from sapper.errors import InvalidSpec, SapperError
from sapper.game import Game
from sapper.position import COVERED, Position
from sapper.solving import safe_start

# Is told a position and whether it is the first of its game.
Ask = Callable[[Position, bool], Cell]


class Outsider:
    """Referees a bot's games one move at a time. A course agent gets no flood fill."""

    name: str
    identity: str
    is_agent: bool
    audited = True

    def seated(self, game_seed: int, stop: Event) -> AbstractContextManager[Ask]:
        """The bot, for one game."""
        raise NotImplementedError

    def play(self, hand: Hand, keep_losses: bool, stop: Event) -> Scores:
        scores = Scores(len(hand.games))
        for place, board in enumerate(hand.boards()):
            table = _Table(board, spreads=not self.is_agent)
            with self.seated(_game_seed(hand.seed, hand.games[place]), stop) as ask:
                try:
                    outcome = table.play(ask, stop)
                except Forfeit as forfeit:
                    outcome, scores.problems[place] = forfeit.outcome, str(forfeit)
            game = scores.games[place]
            game["outcome"] = outcome
            game["points"] = course_points(board.spec) if outcome is Outcome.win else 0
            game["guesses"] = table.audit.guesses
            game["trace"] = table.trace
            table.audit.record(game, outcome is Outcome.mine)
            if keep_losses and outcome is not Outcome.win:
                scores.losses[place] = Loss(table.position, table.exploded)
        return scores


def _game_seed(seed: int, game: int) -> int:
    """For the bot's own random choices. It gives away nothing of the board."""
    return int.from_bytes(hashlib.blake2s(f"{seed} {game}".encode(), digest_size=4).digest())


class _Table:
    """One game. `position` is what the bot sees, and `trace` a hash of its moves."""

    def __init__(self, board: Board, spreads: bool) -> None:
        self._board = board
        self._game = Game.from_board(board)
        self.exploded: Cell | None = None
        self.audit = Audit()
        self.trace = 0
        self._mines = board.spec.mines
        self._spreads = spreads
        self.position = Position._adopt(np.full(board.mines.shape, COVERED, np.int8), self._mines)
        self._open(safe_start(board))

    def play(self, ask: Ask, stop: Event) -> Outcome:
        first = True
        while np.count_nonzero(self.position.clues == COVERED) > self._mines:
            if stop.is_set():
                raise CancelledError
            cell = ask(self.position, first)
            first = False
            if self.position.clues[cell] != COVERED:
                raise Forfeit(Outcome.illegal, f"the move {cell} is already open")
            self.audit.judge(self.position, cell)
            if not self._open(cell):
                return Outcome.mine
        return Outcome.win

    def _open(self, cell: Cell) -> bool:
        self.trace = zlib.crc32(b"%d,%d " % cell, self.trace)
        if self._board.mines[cell]:  # Without flood fill, `_game` can be over before this one.
            self.exploded = cell
            return False
        self._game.open(cell)
        if self._spreads:
            self.position = self._game.position
        else:
            clues = self.position.clues.copy()
            clues[cell] = self._game.position.clues[cell]
            self.position = Position._adopt(clues, self._mines)
        return True


class CallableBot(Outsider):
    """Nothing can stop it in the middle of a move, so it is found late only once it returns."""

    def __init__(self, bot: Any, timeout: float) -> None:
        self._bot = bot
        self._timeout = timeout
        self.is_agent = is_agent(bot)
        self.name = str(getattr(bot, "__name__", type(bot).__name__))
        source = ""
        with suppress(OSError, TypeError):
            source = inspect.getsource(bot if hasattr(bot, "__name__") else type(bot))
        self.identity = _identity(self.name, zlib.crc32(source.encode()), timeout)

    @contextmanager
    def seated(self, game_seed: int, stop: Event) -> Iterator[Ask]:
        seat = Seat(self._bot)

        def ask(position: Position, first: bool) -> Cell:
            began = time.monotonic()
            cell = seat.move(position, first)
            if time.monotonic() - began > self._timeout:
                raise late(self._timeout)
            return cell

        yield ask


# The processes that are between games, by the run that they serve. They are kept here because on
# a cluster each task brings a new copy of its `FileBot`.
_resting: list[tuple[bytes, BotProcess]] = []
_resting_lock = Lock()


class FileBot(Outsider):
    """`FILE.py:FUNCTION`, or a course agent's `FILE.py`. One that cannot load is refused now."""

    def __init__(self, name: str, timeout: float) -> None:
        file, colon, function = name.rpartition(":")
        if not (colon and function.isidentifier()):
            file, function = name, ""
        self._path, self._function = Path(file).absolute(), function
        self._timeout = timeout
        self._run = os.urandom(8)
        process = self._start(Event())
        self.name, self.is_agent, self._checksum = name, process.is_agent, process.checksum
        self.identity = _identity(f"{self._path.name}:{function}", self._checksum, timeout)
        self._put_back(process)

    @contextmanager
    def seated(self, game_seed: int, stop: Event) -> Iterator[Ask]:
        process = self._take(stop) or self._start(stop)
        try:
            if process.checksum != self._checksum:
                raise SapperError(f"the code of {brief(self.name)} is not what the run began with")
            yield lambda position, first: process.move(position, game_seed if first else None)
        except BaseException:
            process.close()
            raise
        self._put_back(process)

    def _start(self, stop: Event) -> BotProcess:
        if not self._path.is_file():
            raise InvalidSpec(f"cannot load the bot: there is no file {str(self._path)!r}")
        return BotProcess(self._path, self._function, stop, self._timeout)

    def _take(self, stop: Event) -> BotProcess | None:
        with _resting_lock:
            _resting[:] = [(run, process) for run, process in _resting if not process.ended]
            for index, (run, process) in enumerate(_resting):
                if run == self._run and process.wake(stop):
                    del _resting[index]
                    return process
        return None

    def _put_back(self, process: BotProcess) -> None:
        process.rest()
        with _resting_lock:
            _resting.append((self._run, process))


def _identity(name: str, checksum: int, timeout: float) -> str:
    return f"{name.removesuffix(':')} (code {checksum:08x}, timeout {timeout:g})"
