"""The signals that end a process, and holding them back for a moment."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

# The polite ways to end a process. Windows has no SIGHUP.
ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


@contextmanager
def interruptions_deferred() -> Iterator[None]:
    """An interruption inside a pool or a future can leave a lock held, and a worker stuck."""
    numbers = (signal.SIGINT, *ENDING_SIGNALS)
    can_handle = threading.current_thread() is threading.main_thread()
    handlers = {n: h for n in numbers if can_handle and callable(h := signal.getsignal(n))}
    received: list[tuple[int, FrameType | None]] = []
    try:
        for number in handlers:
            signal.signal(number, lambda *arguments: received.append(arguments))
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for caught, frame in received:
            handlers[signal.Signals(caught)](caught, frame)
