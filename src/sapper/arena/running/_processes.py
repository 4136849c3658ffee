"""Ties a bot's processes to the workers of a run.

A worker takes a process for a chunk, and then leaves it under its own number for its next chunk.
So a bot that remembers earlier games meets the same ones in every run. The workers of an executor
have no numbers, and any of them may take what another left.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Lock

from sapper.arena.bots import Answer, BotProcess, Question, Seat
from sapper.arena.running._chunks import Worker

Start = Callable[[Event], BotProcess]

# The processes between chunks, each with its bot's key and its worker's number. They are not kept
# in `Processes`, since on a cluster each task brings a new copy of that.
_resting: dict[BotProcess, tuple[bytes, int | None]] = {}
_lock = Lock()
if hasattr(os, "register_at_fork"):  # A pool's workers must not share these pipes.
    os.register_at_fork(after_in_child=_resting.clear)


class Processes:
    """Those of one bot in one run. A `first`, started to check the bot, goes to worker 0.

    Unless they may be `shared`, a worker with no number ends its process with the chunk.
    """

    def __init__(self, first: BotProcess | None, shared: bool) -> None:
        self._key, self._shared = os.urandom(8), shared
        if first:
            self._leave(first, 0, until_closed=False)

    @contextmanager
    def seated(self, worker: Worker, start: Start) -> Iterator[Seat]:
        seat = _ProcessSeat(self._take(worker) or start(worker.stop), start, worker.stop)
        try:
            yield seat
        except BaseException:
            seat.process.close()
            raise
        if worker.number is None and not self._shared:
            seat.process.close()
        else:
            # Nothing tells an executor's worker that the run is over, so there it ends once idle.
            self._leave(seat.process, worker.number, until_closed=worker.number is not None)

    def close(self) -> None:
        with _lock:
            own = [process for process, (key, _) in _resting.items() if key == self._key]
            for process in own:
                del _resting[process]
        for process in own:
            process.close()

    def _take(self, worker: Worker) -> BotProcess | None:
        with _lock:
            for process, owner in list(_resting.items()):
                if process.ended or owner == (self._key, worker.number):
                    del _resting[process]
                    if process.wake(worker.stop):
                        return process
        return None

    def _leave(self, process: BotProcess, number: int | None, until_closed: bool) -> None:
        process.rest(until_closed)
        with _lock:
            _resting[process] = self._key, number


class _ProcessSeat:
    """A process that has ended, by a crash or on time, is replaced before the next question."""

    is_apart = True

    def __init__(self, process: BotProcess, start: Start, stop: Event) -> None:
        self.process, self._start, self._stop = process, start, stop

    def prepare(self, question: Question) -> None:
        if self.process.ended:
            self.process = self._start(self._stop)
        self.process.prepare(question)

    def answer(self, question: Question, seconds: float) -> Answer:
        return self.process.answer(question, seconds)
