"""Worker processes that never outlive the command."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

from sapper.cli._failures import FAILED, Failure


@contextmanager
def process_pool(size: int) -> Iterator[Executor]:
    context = multiprocessing.get_context("spawn")
    watched, held = context.Pipe(duplex=False)
    with watched, held, ProcessPoolExecutor(size, context, _start, (watched,)) as pool:
        try:
            yield pool
        except BrokenExecutor:
            raise Failure("a worker was ended from outside: has it the memory?", FAILED) from None
        except BaseException:
            held.close()  # The pool would wait for the work in hand.
            raise


def _start(watched: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The command answers Ctrl-C.
    threading.Thread(target=_exit_once_closed, args=[watched], daemon=True).start()


def _exit_once_closed(watched: Connection) -> None:
    with suppress(EOFError, OSError):
        watched.recv()
    os._exit(1)
