"""The process of a bot in any language: it reads a position's text, and writes ROW,COLUMN."""

import os
import re
import sys
import time
import warnings
from contextlib import suppress
from functools import lru_cache
from threading import Event, Thread
from typing import IO

from sapper._base import brief
from sapper.arena.bots._command import Command
from sapper.arena.bots._process import BotProcess
from sapper.arena.bots._seat import Answer, Question
from sapper.arena.bots._text import text_writer
from sapper.arena.reports import Forfeit, Outcome

_STARTING_SECONDS = 5.0
_POLL_SECONDS = 0.001
_ALWAYS_FITS_A_PIPE = 512
_LONGEST_LINE = 1000
_KEPT_ERROR_BYTES = 8000
_LONGEST_COMPLAINT = 200
# What a runtime adds to an error that says nothing of the bot's own code.
_RUNTIME_LINE = re.compile(r"\tat java\.|Node\.js v|note: run with `RUST_BACKTRACE|}$")
_MOVE = re.compile(rb"(?:\xef\xbb\xbf)?[ \t]*(-?[0-9]{1,18})[ \t]*,[ \t]*(-?[0-9]{1,18})\s*")


class ProgramProcess(BotProcess):
    """After a reply that is not one move, it is ended: what it writes next may be out of step."""

    _longest_reply = _LONGEST_LINE

    def __init__(self, command: Command, stop: Event) -> None:
        self._has_started = self._has_answered = False
        self._sent_early = 0
        self._last_errors = b""
        errors, errors_end = os.pipe()
        self._listener = Thread(target=self._listen, args=[errors], name="sapper-bot", daemon=True)
        self._listener.start()
        try:
            super().__init__(command.words, stop, command.folder, errors_end)
        finally:
            os.close(errors_end)

    def prepare(self, question: Question) -> None:
        if question.seed is not None or not self._has_started:
            self._text = text_writer(question.position())
        if not self._has_started:
            self._wait_for_start(self._text(question.clues))

    def _wait_for_start(self, request: bytes) -> None:
        """Sends a new process the start of its question, and waits until it reads.

        So the time that Java, say, takes to start is not counted as that of a move.
        """
        self._has_started = True
        deadline = time.monotonic() + _STARTING_SECONDS
        with suppress(OSError, ValueError):  # It has ended, as the question will find.
            self._sent_early = self._requests.write(request[:_ALWAYS_FITS_A_PIPE])
            while _has_unread(self._requests) and self._process.poll() is None:
                if self._stop.wait(_POLL_SECONDS) or time.monotonic() > deadline:
                    return

    def answer(self, question: Question, seconds: float) -> Answer:
        request, self._sent_early = self._text(question.clues)[self._sent_early :], 0
        move = self.exchange(request, seconds, _move)
        self._has_answered = True
        return move

    def _fault(self, forfeit: Forfeit, received: bytes) -> Forfeit:
        """Adds what the bot's author should look at."""
        self._listener.join(1)
        if len(received) > _LONGEST_LINE:
            return _bad_reply(f"it wrote more than {_LONGEST_LINE:,} bytes")
        remarks = [str(forfeit)]
        if received:
            remarks.append(f"it wrote {_shown(received)} with no newline after it")
        elif forfeit.outcome is Outcome.timeout and not self._has_answered:
            remarks.append(
                "it must read the header and the rows, and no more, then write a line and flush it "
                "(std::endl in C++, System.out.flush() in Java)"
            )
        elif self._process.returncode == 0:
            remarks.append("it is started once, and must answer in a loop until its input ends")
        if forfeit.outcome is Outcome.crash and (complaint := _complaint(self._last_errors)):
            remarks.append(f"its last message was: {complaint}")
        message = "; ".join(remarks)
        if forfeit.outcome is Outcome.timeout and not self._has_answered:
            # If every game goes so, the report is hours away.
            warnings.warn(f"the program has not answered: {message}", RuntimeWarning, stacklevel=1)
        return Forfeit(forfeit.outcome, message)

    def _listen(self, errors: int) -> None:
        """Empties the pipe of standard error, which would block the bot once it was full."""
        while data := os.read(errors, 1 << 16):
            self._last_errors = (self._last_errors + data)[-_KEPT_ERROR_BYTES:]
        os.close(errors)


def _has_unread(pipe: IO[bytes]) -> bool:
    """Only Linux tells this to the end that writes."""
    if sys.platform != "linux":
        return False
    import fcntl
    import termios

    return any(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)))


@lru_cache(maxsize=10_000)
def _move(reply: bytes) -> Answer:
    if move := _MOVE.fullmatch(reply):
        return [(int(move[1]), int(move[2]))]
    raise _bad_reply(f"it wrote {_shown(reply)}")


def _bad_reply(what: str) -> Forfeit:
    return Forfeit(
        Outcome.illegal,
        f"{what}; for each position it must write one line, ROW,COLUMN, such as 3,4, "
        "and anything else to standard error (std::cerr in C++, System.err in Java)",
    )


def _shown(output: bytes) -> str:
    return brief(output.decode(errors="replace").removesuffix("\n"))


def _complaint(errors: bytes) -> str:
    """The last line that is not indented, with the next: an exception, and its place or reason."""
    lines = errors.decode(errors="replace").strip().splitlines()
    lines = [line for line in lines if not _RUNTIME_LINE.match(line)]
    last = max((place for place, line in enumerate(lines) if line[:1].strip()), default=0)
    return " ".join(" ".join(lines[last : last + 2]).split())[:_LONGEST_COMPLAINT]
