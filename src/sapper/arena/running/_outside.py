"""Other people's bots in the arena: callables in this process, and files in processes apart."""

import copy
import hashlib
import inspect
import os
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Event, Lock
from typing import Any, NamedTuple

from sapper._base import brief, stopped_by
from sapper.arena.bots import Ask, BotCaller, BotProcess, Question, is_agent, late
from sapper.arena.reports import Forfeit, Outcome, Scores, course_points
from sapper.arena.running._batched import play_batched
from sapper.arena.running._chunks import Worker
from sapper.arena.running._limits import Limits
from sapper.arena.running._refereed import RefereedGame
from sapper.arena.running._series import Chunk
from sapper.errors import InvalidSpec, SapperError

# A batch stays full until its chunk has no game left to begin.
_BATCHES_A_CHUNK = 4
_GAMES_A_TURN = 4
_GAMES_A_NEW_PROCESS = 32


class Outsider:
    """A bot that is asked for its moves. With a `batch` it is asked for so many at once."""

    identity: str
    audited = True
    inputs: Sequence[Path] = ()

    def __init__(self, name: str, is_agent: bool, limits: Limits, batch: int | None) -> None:
        self.name, self.is_agent, self.limits = name, is_agent, limits
        self.batch = None if is_agent else batch
        self.parts = ["the rules for course agents"] if is_agent else []

    def _identity(self, name: str, checksum: int) -> str:
        batch = f", batch {self.batch}" if self.batch else ""
        return f"{name.removesuffix(':')} (code {checksum:08x}, {self.limits}{batch})"

    def seated(self, game_seed: int, worker: Worker) -> AbstractContextManager[Ask]:
        """The bot, for one game or one batch of moves."""
        raise NotImplementedError

    def games_a_chunk(self, remote: bool) -> int | None:
        return self.batch and _BATCHES_A_CHUNK * self.batch

    def close(self) -> None:
        pass

    def play(self, chunk: Chunk, keep_losses: bool, worker: Worker) -> Scores:
        if self.batch:
            seat = partial(self.seated, seed_of_game(chunk.seed, chunk.games.start), worker)
            return play_batched(chunk, seat, self.batch, self.limits, keep_losses, worker.stop)
        scores = Scores(len(chunk.games))
        for place, (board, start) in enumerate(zip(chunk.boards(), chunk.starts(), strict=True)):
            refereed = RefereedGame(board, start, self.is_agent, self.limits)
            with self.seated(seed_of_game(chunk.seed, chunk.games[place]), worker) as ask:
                outcome = refereed.play(ask, worker.stop)
            row = scores.games[place : place + 1]
            row["outcome"] = outcome
            row["points"] = course_points(board.spec) if outcome is Outcome.win else 0
            row["guesses"], row["trace"] = refereed.audit.guesses, refereed.trace
            refereed.audit.record(row)
            if refereed.problem:
                scores.problems[place] = refereed.problem
            if keep_losses and outcome is not Outcome.win:
                scores.losses[place] = refereed.loss()
        return scores


def seed_of_game(seed: int, game: int) -> int:
    """For the bot's own random choices. It gives away nothing of the board."""
    return int.from_bytes(hashlib.blake2s(f"{seed} {game}".encode(), digest_size=4).digest())


class CallableBot(Outsider):
    """Nothing can stop it in the middle of a move, so it is found late only once it returns."""

    def __init__(self, bot: Any, limits: Limits, batch: int | None) -> None:
        self._bot = bot
        name = str(getattr(bot, "__name__", type(bot).__name__))
        source, code = "", bot if hasattr(bot, "__name__") else type(bot)
        with suppress(OSError, TypeError):
            source = inspect.getsource(code)
            self.inputs = [Path(inspect.getfile(code))]
        super().__init__(name, is_agent(bot), limits, batch)
        self.identity = self._identity(name, zlib.crc32(source.encode()))

    @contextmanager
    def seated(self, game_seed: int, worker: Worker) -> Iterator[Ask]:
        caller = BotCaller(self._bot)

        def ask(question: Question, seconds: float) -> object:
            began = time.monotonic()
            # Hides the caller's watcher, whose exception would pass for a crash of the bot.
            with stopped_by(worker.stop):
                answer = caller.answer(question)
            if time.monotonic() - began > seconds:
                raise late(seconds)
            return answer

        yield ask


class _Resting(NamedTuple):
    """A process between games. Any worker of its run may take it, unless one is its `owner`."""

    run: bytes
    owner: int | None
    process: BotProcess


# They are kept here because on a cluster each task brings a new copy of its `FileBot`.
_resting: list[_Resting] = []
_resting_lock = Lock()
if hasattr(os, "register_at_fork"):  # A pool's workers must not share these pipes.
    os.register_at_fork(after_in_child=_resting.clear)


class FileBot(Outsider):
    """`FILE.py:FUNCTION`, or a course agent's `FILE.py`. One that cannot load is refused now.

    A bot may remember earlier games. So that a run repeats, each numbered worker keeps its own
    process, and on an executor, whose workers have no number, an agent gets a new one each chunk.
    """

    def __init__(self, name: str, limits: Limits, batch: int | None) -> None:
        file, colon, function = name.rpartition(":")
        if not (colon and function.isidentifier()):
            file, function = name, ""
        self._path, self._function = Path(file).absolute(), function
        self._run, self.limits = os.urandom(8), limits
        process = self._start(Event())
        self._checksum, self.inputs = process.checksum, [self._path, *process.modules]
        super().__init__(name, process.is_agent, limits, batch)
        self.identity = self._identity(f"{self._path.name}:{function}", self._checksum)
        self._put_back(process, None)

    def games_a_chunk(self, remote: bool) -> int | None:
        if self.batch:
            return super().games_a_chunk(remote)
        if remote:
            return _GAMES_A_NEW_PROCESS if self.is_agent else None
        return _GAMES_A_TURN

    def play(self, chunk: Chunk, keep_losses: bool, worker: Worker) -> Scores:
        if worker.number is not None or not self.is_agent:
            return super().play(chunk, keep_losses, worker)
        with closing(copy.copy(self)) as new:
            new._run = os.urandom(8)
            return new.play(chunk, keep_losses, worker._replace(number=0))

    @contextmanager
    def seated(self, game_seed: int, worker: Worker) -> Iterator[Ask]:
        process = self._take(worker) or self._start(worker.stop)
        try:
            if process.checksum != self._checksum:
                raise SapperError(f"the code of {brief(self.name)} is not what the run began with")
            yield partial(process.answer, game_seed)
        except Forfeit:
            raise
        except BaseException:
            process.close()
            raise
        finally:
            self._put_back(process, worker.number)

    def close(self) -> None:
        with _resting_lock:
            own = [each.process for each in _resting if each.run == self._run]
            _resting[:] = [each for each in _resting if each.run != self._run]
        for process in own:
            process.close()

    def _start(self, stop: Event) -> BotProcess:
        if not self._path.is_file():
            raise InvalidSpec(f"cannot load the bot: there is no file {str(self._path)!r}")
        return BotProcess(self._path, self._function, stop, min(self.limits.move, self.limits.game))

    def _take(self, worker: Worker) -> BotProcess | None:
        with _resting_lock:
            _resting[:] = [each for each in _resting if not each.process.ended]
            for index, (run, owner, process) in enumerate(_resting):
                if (
                    run == self._run
                    and owner in (worker.number, None)
                    and process.wake(worker.stop)
                ):
                    del _resting[index]
                    return process
        return None

    def _put_back(self, process: BotProcess, owner: int | None) -> None:
        process.rest(until_closed=owner is not None)
        with _resting_lock:
            _resting.append(_Resting(self._run, owner, process))
