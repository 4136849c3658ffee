"""Turns whatever stops a command into one line on standard error and an exit status."""

import io
import os
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress

from sapper.cli._output import note
from sapper.cli._signals import tidying_before_signals
from sapper.errors import LossWarning, SapperError

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130

_BAD_PATHS = (FileNotFoundError, IsADirectoryError, NotADirectoryError)


class Failure(Exception):
    """Ends a command with a message, for a cause that the library has no error for."""

    def __init__(self, message: str, status: int = BAD_INPUT) -> None:
        super().__init__(message)
        self.status = status


def describe(error: OSError) -> str:
    cause = error.strerror or str(error)
    return f"{error.filename}: {cause}" if error.filename else cause


def exit_status(command: Callable[[], object]) -> int:
    """Runs a command. Any error that is not handled here is a bug, and keeps its traceback."""
    try:
        _run(command)
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except KeyboardInterrupt:
        return _fail("interrupted", INTERRUPTED)
    except Failure as error:
        return _fail(f"error: {error}", error.status)
    except SapperError as error:
        return _fail(f"error: {error}", BAD_INPUT if isinstance(error, ValueError) else FAILED)
    except MemoryError:
        return _fail("error: out of memory: try a smaller board", FAILED)
    except BrokenPipeError:
        return FAILED  # The reader has all that it wants, as `head` has, and needs no message.
    except OSError as error:
        status = BAD_INPUT if isinstance(error, _BAD_PATHS) else FAILED
        return _fail(f"error: {describe(error)}", status)
    return 0


def _run(command: Callable[[], object]) -> None:
    if sys.stdout is None:
        raise Failure("standard output is closed", FAILED)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    with warnings.catch_warnings():
        warnings.simplefilter("default", LossWarning)
        warnings.showwarning = lambda message, *_, **__: note(f"sapper: warning: {message}")
        try:
            with tidying_before_signals():
                command()
        finally:
            _flush()


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python would try again as it exits, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _fail(message: str, status: int) -> int:
    with suppress(OSError):
        note(f"sapper: {message}")
    return status
