"""Other people's bots in the arena: callables in this process, and files in processes apart."""

import hashlib
import inspect
import os
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from threading import Event, Lock
from typing import Any

import numpy as np

from sapper._base import Cell, brief, stopped_by
from sapper._bridge import new_field
from sapper.arena.bots import BotCaller, BotProcess, is_agent, late
from sapper.arena.reports import Forfeit, Loss, Outcome, Scores, course_points
from sapper.arena.running._audit import Audit
from sapper.arena.running._series import Chunk
from sapper.board import Board
from sapper.errors import InvalidSpec, SapperError
from sapper.position import COVERED, Position
from sapper.solving import safe_start

# Is told a position and whether it is the first of its game.
Ask = Callable[[Position, bool], Cell]

_OUTCOMES = {1: Outcome.win, -1: Outcome.mine}


class Outsider:
    """Referees a bot's games one move at a time. A course agent gets no flood fill."""

    name: str
    identity: str
    is_agent: bool
    inputs: Sequence[Path] = ()
    audited = True

    def for_one_game(self, game_seed: int, stop: Event) -> AbstractContextManager[Ask]:
        """The bot, for one game."""
        raise NotImplementedError

    def play(self, chunk: Chunk, keep_losses: bool, stop: Event) -> Scores:
        scores = Scores(len(chunk.games))
        for place, board in enumerate(chunk.boards()):
            refereed = _RefereedGame(board, spreads=not self.is_agent)
            with self.for_one_game(_game_seed(chunk.seed, chunk.games[place]), stop) as ask:
                try:
                    outcome = refereed.play(ask, stop)
                except Forfeit as forfeit:
                    outcome, scores.problems[place] = forfeit.outcome, str(forfeit)
            game = scores.games[place]
            game["outcome"] = outcome
            game["points"] = course_points(board.spec) if outcome is Outcome.win else 0
            game["guesses"] = refereed.audit.guesses
            game["trace"] = refereed.trace
            refereed.audit.record(game, outcome is Outcome.mine)
            if keep_losses and outcome is not Outcome.win:
                scores.losses[place] = Loss(refereed.position, refereed.exploded)
        return scores


def _game_seed(seed: int, game: int) -> int:
    """For the bot's own random choices. It gives away nothing of the board."""
    return int.from_bytes(hashlib.blake2s(f"{seed} {game}".encode(), digest_size=4).digest())


class _RefereedGame:
    """One game. `position` is what the bot sees, and `trace` a hash of its moves.

    Unless zeros `spread`, as they do not in the course's shell, it sees only the cells it opens.
    """

    def __init__(self, board: Board, spreads: bool) -> None:
        self._field = new_field(board.width, board.height)
        self._field.lay(board.mines.reshape(-1).view(np.uint8))
        self._spreads = spreads
        self.audit = Audit()
        self.trace = 0
        self.position = Position._adopt(self._field.clues(), board.spec.mines)
        self._open(safe_start(board))

    @property
    def exploded(self) -> Cell | None:
        field = self._field
        return field.grid.locate(field.exploded) if field.exploded else None

    def play(self, ask: Ask, stop: Event) -> Outcome:
        first = True
        while (outcome := self._outcome()) is None:
            if stop.is_set():
                raise CancelledError
            cell = ask(self.position, first)
            first = False
            if self.position.clues[cell] != COVERED:
                raise Forfeit(Outcome.illegal, f"the move {cell} is already open")
            self.audit.judge(self.position, cell)
            self._open(cell)
        return outcome

    def _outcome(self) -> Outcome | None:
        outcome = _OUTCOMES.get(self._field.outcome())
        if outcome is Outcome.win and not np.array_equal(self.position.clues, self._field.clues()):
            return None  # The agent has yet to open the cells that a zero would have.
        return outcome

    def _open(self, cell: Cell) -> None:
        self.trace = zlib.crc32(b"%d,%d " % cell, self.trace)
        place = self._field.grid.cell(*cell)
        self._field.open(place)
        if self._spreads:
            clues = self._field.clues()
        else:
            clues = self.position.clues.copy()
            clues[cell] = self._field.shown(place)
        self.position = Position._adopt(clues, self.position.mines)


class CallableBot(Outsider):
    """Nothing can stop it in the middle of a move, so it is found late only once it returns."""

    def __init__(self, bot: Any, timeout: float) -> None:
        self._bot = bot
        self._timeout = timeout
        self.is_agent = is_agent(bot)
        self.name = str(getattr(bot, "__name__", type(bot).__name__))
        source, code = "", bot if hasattr(bot, "__name__") else type(bot)
        with suppress(OSError, TypeError):
            source = inspect.getsource(code)
            self.inputs = [Path(inspect.getfile(code))]
        self.identity = _identity(self.name, zlib.crc32(source.encode()), timeout)

    @contextmanager
    def for_one_game(self, game_seed: int, stop: Event) -> Iterator[Ask]:
        caller = BotCaller(self._bot)

        def ask(position: Position, first: bool) -> Cell:
            began = time.monotonic()
            # Hides the caller's watcher, whose exception would pass for a crash of the bot.
            with stopped_by(stop):
                cell = caller.move(position, first)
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
        self.inputs = [self._path, *process.modules]
        self._put_back(process)

    @contextmanager
    def for_one_game(self, game_seed: int, stop: Event) -> Iterator[Ask]:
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
