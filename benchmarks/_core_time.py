"""How much of a call's time is spent in the compiled core."""

import cProfile
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.machinery import EXTENSION_SUFFIXES
from types import CodeType
from typing import NamedTuple
from unittest.mock import patch

CORE = "sapper._core"


class _Constructor:
    """Stands in for a compiled class, since a profiler is not told when one is called."""

    def __init__(self, made: type) -> None:
        self.made = made

    def __call__(self, *arguments: object, **options: object) -> object:
        return self.made(*arguments, **options)

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, self.made)

    # Some of the classes are keys of dictionaries.
    def __eq__(self, other: object) -> bool:
        return self.made == other

    def __hash__(self) -> int:
        return hash(self.made)


def _is_compiled_class(value: object) -> bool:
    if not (isinstance(value, type) and value.__module__.startswith(CORE)):
        return False
    return str(sys.modules[value.__module__].__file__).endswith(tuple(EXTENSION_SUFFIXES))


@contextmanager
def constructors_in_view() -> Iterator[None]:
    """Replaces the core's classes in the modules around it, as far as those are loaded."""
    with ExitStack() as stack:
        for path, module in list(sys.modules.items()):
            if path.startswith("sapper.") and not path.startswith(f"{CORE}."):
                for name, value in list(vars(module).items()):
                    if _is_compiled_class(value):
                        stack.enter_context(patch.object(module, name, _Constructor(value)))
        yield


def _is_core(code: str | CodeType) -> bool:
    """To the profiler, the code of a compiled function is its name."""
    return CORE in code if isinstance(code, str) else code is _Constructor.__call__.__code__


class Profiled(NamedTuple):
    """Of several, the least is the one that waited least, and so the surest."""

    elapsed: float
    core: float


def profiled(call: Callable[[], object]) -> Profiled:
    """In this thread. Constructors count only within `constructors_in_view`."""
    profile = cProfile.Profile()
    cpu, clock = time.thread_time(), time.perf_counter()
    profile.runcall(call)
    cpu, elapsed = time.thread_time() - cpu, time.perf_counter() - clock
    core = sum(each.totaltime for each in profile.getstats() if _is_core(each.code))
    # The profiler's clock is quick to read, but goes on while the thread waits.
    return Profiled(elapsed, core * cpu / elapsed)
