"""Counts work, and lets Python in now and then while the GIL is released."""

from collections.abc import Callable

import cython
from cython import longlong as i64
from cython.cimports.cpython.exc import PyErr_CheckSignals


class Meter:
    """A unit of work is about one step of an inner loop: some nanoseconds.

    At each pulse Ctrl-C is noticed and `on_pulse` is told the `progress`, from 0 to 1. It may
    raise to stop the work, which is the only way to stop a thread other than the main one.
    """

    def __init__(self) -> None:
        self.spent = 0
        self.next_pulse = 0
        self.progress = 0.0
        self.on_pulse: Callable[[float], object] | None = None

    def begin(self, on_pulse: Callable[[float], object] | None, /) -> None:
        self.on_pulse = on_pulse
        self.progress = 0.0

    def spend(self, work: i64) -> int:
        self.spent += work
        if self.spent >= self.next_pulse:
            self.next_pulse = self.spent + 5_000_000
            with cython.gil:
                PyErr_CheckSignals()
                if self.on_pulse is not None:
                    self.on_pulse(self.progress)
        return 0
