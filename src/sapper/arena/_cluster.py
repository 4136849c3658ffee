"""A Dask cluster as a `concurrent.futures` executor."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, NamedTuple

from sapper._base import VERSION, brief
from sapper.errors import InvalidSpec, SapperError

_CONNECT_SECONDS = 4.0
_WORKER_SECONDS = 10.0  # One that was started a moment ago takes a while to load.


class Cluster(NamedTuple):
    """`threads` is how many tasks the workers could run at once, when we joined."""

    executor: Executor
    threads: int


@contextmanager
def cluster_at(address: str) -> Iterator[Cluster]:
    """Joins a scheduler, or says within seconds what is wrong."""
    try:
        dask: Any = import_module("distributed")
    except ImportError:
        raise SapperError(
            "a scheduler needs Dask: in Sapper's folder, pip install '.[cluster]'"
        ) from None
    # Dask logs with tracebacks what we go on to report in a line.
    for logger in ("distributed", "tornado.application"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    with _connect(dask, address) as client, _Tasks(client) as tasks:
        try:
            yield Cluster(tasks, _check_workers(client, address))
        except dask.KilledWorker:
            raise SapperError("one task killed several workers: have they the memory?") from None
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError):
                raise
            raise SapperError(f"the scheduler at {brief(address)} has gone away") from None


class _Tasks(Executor):
    """Dask's executor, but for one thing: its futures can wait for ever on a lost scheduler."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._executor: Executor = client.get_executor(pure=False)
        self._pending: set[Future[Any]] = set()
        self._shut = threading.Event()
        threading.Thread(target=self._watch, name="sapper-cluster", daemon=True).start()

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future = self._executor.submit(fn, *args, **kwargs)
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._shut.set()

    def _watch(self) -> None:
        while not self._shut.wait(0.1):
            if self._client.status != "running":
                for future in self._pending.copy():
                    with suppress(InvalidStateError):
                        future.set_exception(CancelledError())


def _connect(dask: Any, address: str) -> Any:
    try:
        if not all(dask.comm.get_address_host_port(address)):
            raise ValueError
    except (ValueError, AssertionError, NotImplementedError):
        raise InvalidSpec(
            f"{brief(address)} is not a scheduler's address: write it as tcp://HOST:PORT"
        ) from None
    try:
        return dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, TypeError, RuntimeError):
        raise SapperError(
            f"no Dask scheduler answers at {brief(address)}: check the address, "
            "or start one with `dask scheduler`"
        ) from None


def _check_workers(client: Any, address: str) -> int:
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError:
        raise SapperError(
            f"the scheduler has no workers: start some with `dask worker {address}`"
        ) from None

    def version() -> str:  # Nested, so that it is sent whole and runs where Sapper is missing.
        try:
            return str(__import__("sapper").__version__)
        except ImportError:
            return "no Sapper"

    for worker, found in client.run(version, on_error="ignore").items():
        if found != VERSION:
            raise SapperError(
                f"the worker at {brief(worker)} has {brief(found)}: install Sapper {VERSION} there"
            )
    return max(1, sum(client.nthreads().values()))
