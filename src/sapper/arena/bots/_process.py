"""Starts, questions and ends the process of a bot: the other end of `_worker.py`."""

import json
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast

from sapper._base import brief
from sapper.arena.bots._caller import Question
from sapper.arena.reports import Forfeit, Outcome
from sapper.errors import InvalidSpec

# A bot may have a large library and a model to load.
_LOADING_SECONDS = 60.0
_IDLE_SECONDS = 5.0
_WATCH_SECONDS = 0.02
_LONGEST_REPLY = 10_000_000
_GUARD = Path(__file__).with_name("_guard.py")


class BotProcess:
    """A watchdog thread kills the process when it is late, long idle, or `stop` is set.

    That is also what ends a read that would block for ever, on every platform.
    """

    def __init__(self, path: Path, name: str, stop: threading.Event, timeout: float) -> None:
        self._stop = stop
        self._deadline = math.inf
        self._late = False
        self._ended = threading.Event()
        self._lock = threading.Lock()
        self._process = subprocess.Popen(
            [sys.executable, "-B", "-P", "-m", "sapper.arena.bots._worker", path, name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONHASHSEED": "0"},  # The order of a set can decide a move.
            start_new_session=True,  # Out of reach of Ctrl-C, and killed with its children.
        )
        self._guard = subprocess.Popen(
            [sys.executable, "-I", "-S", _GUARD, str(self._process.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._watchdog = threading.Thread(target=self._watch, name="sapper-bot", daemon=True)
        self._watchdog.start()
        try:
            greeting = self._ask(b"", max(timeout, _LOADING_SECONDS))
        except Forfeit as forfeit:
            greeting = {"error": str(forfeit)}
        if "error" in greeting:
            self.close()
            raise InvalidSpec(f"cannot load the bot {brief(path.name)}: {greeting['error']}")
        self.is_agent: bool = greeting["agent"]
        self.checksum: int = greeting["checksum"]
        self.modules = [Path(name) for name in greeting["modules"]]

    def answer(self, game_seed: int, question: Question, seconds: float) -> object:
        kind, clues, mines, first = question
        request = kind, clues.tobytes(), clues.shape, mines, first, game_seed  # Quick to pickle.
        reply = self._ask(pickle.dumps(request), seconds)
        if "outcome" in reply:
            raise Forfeit(Outcome(reply["outcome"]), reply["message"])
        return reply["answer"]

    @property
    def ended(self) -> bool:
        return self._ended.is_set()

    def rest(self, until_closed: bool) -> None:
        """Keeps the process past the end of its worker: for good, or in case it is soon woken."""
        self._stop = threading.Event()
        self._deadline = math.inf if until_closed else time.monotonic() + _IDLE_SECONDS

    def wake(self, stop: threading.Event) -> bool:
        """Takes the process for a game. False if it has ended."""
        with self._lock:
            self._deadline, self._stop = math.inf, stop
            return not self.ended

    def close(self) -> None:
        self._ended.set()
        self._watchdog.join()

    def _ask(self, request: bytes, seconds: float) -> Any:
        self._deadline = time.monotonic() + seconds
        try:
            self._requests.write(request)
            self._requests.flush()
            return json.loads(self._replies.readline(_LONGEST_REPLY).decode())
        except (OSError, ValueError):
            self.close()
            if self._stop.is_set():
                raise CancelledError from None
            raise (late(seconds) if self._late else self._death()) from None
        except KeyboardInterrupt:
            self.close()
            raise
        finally:
            self._deadline = math.inf

    def _death(self) -> Forfeit:
        status = self._process.returncode
        cause = f"exited with status {status}"
        if status < 0:
            cause = f"was ended by signal {-status} ({signal.strsignal(-status)})"
        return Forfeit(Outcome.crash, f"its process {cause}")

    def _watch(self) -> None:
        while not self._ended.wait(_WATCH_SECONDS):
            with self._lock:
                self._late = time.monotonic() > self._deadline
                if self._late or self._stop.is_set():
                    self._ended.set()
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._guard.kill()  # Before the process's number is free for another to take.
        self._guard.wait()
        self._process.wait()
        for pipe in (self._requests, self._replies, cast(IO[bytes], self._guard.stdin)):
            with suppress(OSError):
                pipe.close()


def late(seconds: float) -> Forfeit:
    return Forfeit(Outcome.timeout, f"it took more than {seconds:g} s")
