"""Starts, watches and ends the process of a bot, which answers each request with a line."""

import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from typing import IO, TypeVar, cast

from sapper.arena.bots._seat import Answer, Question, late
from sapper.arena.reports import Forfeit, Outcome

_Reply = TypeVar("_Reply")

_IDLE_SECONDS = 5.0
_WATCH_SECONDS = 0.02
_BLOCK = 1 << 16
_GUARD = Path(__file__).with_name("_guard.py")


class BotProcess:
    """A watchdog thread kills the process when it is late, long idle, or `stop` is set.

    That is also what ends a read that would block for ever, on every platform. The process is that
    of `_guard.py`, which starts the bot. A subclass gives the command, and puts a question into
    the words of its protocol.
    """

    _longest_reply = 10_000_000

    def __init__(
        self,
        command: Sequence[str],
        stop: threading.Event,
        folder: Path | None = None,
        errors: int = subprocess.DEVNULL,
    ) -> None:
        self._stop = stop
        self._deadline = math.inf
        self._late = False
        self._ended = threading.Event()
        self._lock = threading.Lock()
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", _GUARD, str(os.getpid()), *command],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            cwd=folder,
            env={**os.environ, "PYTHONHASHSEED": "0"},  # The order of a set can decide a move.
            start_new_session=True,  # Out of reach of Ctrl-C.
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._watchdog = threading.Thread(target=self._watch, name="sapper-bot", daemon=True)
        self._watchdog.start()

    def prepare(self, question: Question) -> None:
        """As for a `Seat`."""

    def answer(self, question: Question, seconds: float) -> Answer:
        """As for a `Seat`."""
        raise NotImplementedError

    @property
    def ended(self) -> bool:
        return self._ended.is_set()

    def rest(self, until_closed: bool) -> None:
        """Keeps the process past the end of its worker: for good, or in case it is soon woken."""
        self._stop = threading.Event()
        self._deadline = math.inf if until_closed else time.monotonic() + _IDLE_SECONDS

    def wake(self, stop: threading.Event) -> bool:
        """Takes the process for a chunk. False if it has ended."""
        with self._lock:
            self._deadline, self._stop = math.inf, stop
            return not self.ended

    def close(self) -> None:
        self._ended.set()
        self._watchdog.join()

    def exchange(self, request: bytes, seconds: float, parse: Callable[[bytes], _Reply]) -> _Reply:
        """Sends a request and parses the reply. With no whole line in time, the bot forfeits."""
        self._deadline = time.monotonic() + seconds
        received = b""
        try:
            while request:
                request = request[self._requests.write(request) :]
            while b"\n" not in received:
                more = self._replies.read(_BLOCK)
                received += more
                if not more or len(received) > self._longest_reply:
                    raise EOFError
            return parse(received)
        except (OSError, ValueError, EOFError):
            self.close()
            if self._stop.is_set():
                raise CancelledError from None
            raise self._fault(late(seconds) if self._late else self._death(), received) from None
        except (KeyboardInterrupt, Forfeit):
            self.close()
            raise
        finally:
            self._deadline = math.inf

    def _fault(self, forfeit: Forfeit, received: bytes) -> Forfeit:
        """What to report of a process that has ended, having written only so much of its reply."""
        return forfeit

    def _death(self) -> Forfeit:
        status = self._process.returncode
        cause = f"exited with status {status}"
        if (number := -status if status < 0 else status - 128) in signal.valid_signals():
            cause = f"was ended by signal {number} ({signal.strsignal(number)})"
        return Forfeit(Outcome.crash, f"its process {cause}")

    def _watch(self) -> None:
        while not self._ended.wait(_WATCH_SECONDS):
            with self._lock:
                self._late = time.monotonic() > self._deadline
                if self._late or self._stop.is_set():
                    self._ended.set()
        while self._process.poll() is None:  # A guard that is still starting may miss a signal.
            if sys.platform == "win32":
                tree = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
                subprocess.run(tree, capture_output=True)
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_WATCH_SECONDS)
        self._requests.close()
        self._replies.close()
