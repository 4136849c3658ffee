"""Lets a command tidy up when it is told to end, or when its terminal is closed."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sapper._base import ENDING_SIGNALS


@contextmanager
def tidying_before_signals() -> Iterator[None]:
    """SIGTERM and SIGHUP stop the block as Ctrl-C does, and only then end the process.

    By default they end it at once, which leaves the draft of an output file behind. A signal that
    is ignored, as under `nohup`, or that has a handler already, is left alone.
    """
    received: list[int] = []

    def stop(number: int, _frame: object) -> None:
        # A closing terminal or `timeout` may send a second one, which must not stop the tidying.
        if not received:
            received.append(number)
            raise KeyboardInterrupt

    can_handle = threading.current_thread() is threading.main_thread()
    taken = [n for n in ENDING_SIGNALS if can_handle and signal.getsignal(n) is signal.SIG_DFL]
    try:
        for number in taken:
            signal.signal(number, stop)
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
