"""Other people's bots in the arena: callables in this process, and Python files and programs apart.

A kind of bot says what it is called and how it is `seated`. The referee does all the rest.
"""

import inspect
import zlib
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from threading import Event
from typing import Any

from sapper._base import brief
from sapper.arena.bots import (
    BotProcess,
    CallableSeat,
    Command,
    ProgramProcess,
    PythonProcess,
    Seat,
    is_agent,
    refuse_other_language,
)
from sapper.arena.reports import Scores
from sapper.arena.running._chunks import Worker
from sapper.arena.running._limits import Limits
from sapper.arena.running._logic import Logic
from sapper.arena.running._processes import Processes
from sapper.arena.running._referee import Referee, Terms
from sapper.arena.running._series import Chunk
from sapper.arena.running._sizes import by_size
from sapper.errors import InvalidSpec, SapperError

# A batch stays full until its chunk has no game left to begin.
_BATCHES_A_CHUNK = 4
_GAMES_A_TURN = 4
# A compiled bot is so quick that setting out four games would take a quarter of their time.
_GAMES_A_TURN_OF_A_PROGRAM = 16
_GAMES_A_NEW_PROCESS = 32


class Outsider:
    """A bot that is asked for its moves."""

    identity: str
    audited = True
    logic: Logic = "solved apart"
    inputs: Sequence[Path] = ()

    def __init__(self, name: str, is_agent: bool, limits: Limits, batch: int | None) -> None:
        self.name = name
        self.terms = Terms(limits, None if is_agent else batch, is_agent)
        self.parts = ["the rules for course agents"] if is_agent else []

    def _identity(self, name: str, checksum: int) -> str:
        batch = f", batch {self.terms.batch}" if self.terms.batch else ""
        return f"{name.removesuffix(':')} (code {checksum:08x}, {self.terms.limits}{batch})"

    def seated(self, worker: Worker) -> AbstractContextManager[Seat]:
        """The bot, for the games of one chunk."""
        raise NotImplementedError

    def games_a_chunk(self, remote: bool) -> int | None:
        return self.terms.batch and _BATCHES_A_CHUNK * self.terms.batch

    def close(self) -> None:
        pass

    def play(self, chunk: Chunk, keep_losses: bool, worker: Worker) -> Scores:
        scores, starts, batch = Scores(len(chunk.games)), list(chunk.starts()), self.terms.batch
        with self.seated(worker) as seat:
            for places, games in by_size(chunk, in_order=not batch):
                referee = Referee(games, [starts[place] for place in places], self.terms)
                # The games of a batch draw random numbers together, so they share one stream.
                streams = [chunk.games[0 if batch else place] for place in places]
                referee.play(seat, chunk.seed, streams, worker.stop)
                scores.put(places, referee.scores(keep_losses))
        return scores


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

    def seated(self, worker: Worker) -> AbstractContextManager[Seat]:
        return nullcontext(CallableSeat(self._bot, worker.stop))


class _BotApart(Outsider):
    """A bot that runs in processes of its own. `_checksum` is of its code as the run began."""

    _processes: Processes
    _checksum: int

    def games_a_chunk(self, remote: bool) -> int | None:
        if self.terms.batch:
            return super().games_a_chunk(remote)
        if remote:
            return _GAMES_A_NEW_PROCESS if self.terms.is_agent else None
        return _GAMES_A_TURN

    def seated(self, worker: Worker) -> AbstractContextManager[Seat]:
        return self._processes.seated(worker, self._start_unchanged)

    def close(self) -> None:
        self._processes.close()

    def _start(self, stop: Event) -> tuple[BotProcess, int]:
        """A new process, and the checksum of its code."""
        raise NotImplementedError

    def _start_unchanged(self, stop: Event) -> BotProcess:
        process, checksum = self._start(stop)
        if checksum != self._checksum:
            process.close()
            raise SapperError(f"the code of {brief(self.name)} is not what the run began with")
        return process


class FileBot(_BotApart):
    """`FILE.py:FUNCTION`, or a course agent's `FILE.py`. One that cannot load is refused now."""

    def __init__(self, name: str, limits: Limits, batch: int | None) -> None:
        file, colon, function = name.rpartition(":")
        if not (colon and function.isidentifier()):
            file, function = name, ""
        self._path, self._function = Path(file).absolute(), function
        try:
            process = self._load(limits, Event())
        except InvalidSpec:
            refuse_other_language(file)
            raise
        self._checksum, self.inputs = process.checksum, [self._path, *process.modules]
        super().__init__(name, process.is_agent, limits, batch)
        self.identity = self._identity(f"{self._path.name}:{function}", self._checksum)
        self._processes = Processes(process, shared=not process.is_agent)

    def _load(self, limits: Limits, stop: Event) -> PythonProcess:
        if not self._path.is_file():
            raise InvalidSpec(f"cannot load the bot: there is no file {str(self._path)!r}")
        return PythonProcess(self._path, self._function, stop, min(limits.move, limits.game))

    def _start(self, stop: Event) -> tuple[BotProcess, int]:
        process = self._load(self.terms.limits, stop)
        return process, process.checksum


class ProgramBot(_BotApart):
    """`exec:COMMAND`. It is asked about one position at a time, even in a run with batches."""

    def __init__(self, name: str, limits: Limits) -> None:
        self._command = Command.parse(name)
        self._checksum, self.inputs = self._command.checksum(), self._command.code
        super().__init__(name, False, limits, None)
        self.identity = self._identity(name, self._checksum)
        self._processes = Processes(None, shared=True)

    def games_a_chunk(self, remote: bool) -> int | None:
        return None if remote else _GAMES_A_TURN_OF_A_PROGRAM

    def _start(self, stop: Event) -> tuple[BotProcess, int]:
        checksum = self._command.checksum()
        return ProgramProcess(self._command, stop), checksum
