"""A Dask cluster as a `concurrent.futures` executor.

Its machines may have other Pythons, so functions are sent by their names and never as bytecode.
"""

import asyncio
import logging
import pkgutil
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, NamedTuple

from sapper._base import VERSION, brief
from sapper.arena._cluster_tasks import Tasks, other_sapper, scheduler_gone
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
    for logger in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    client = _connect(dask, address)
    try:
        threads = _ready_threads(dask, client, address)
        with Tasks(client, address) as tasks:
            yield Cluster(tasks, threads)
    except dask.KilledWorker:
        raise SapperError("one task killed several workers: have they the memory?") from None
    except (ImportError, AttributeError):
        _check_workers(dask, client)  # One that joined later may have no Sapper, or an old one.
        raise
    finally:
        with suppress(OSError, CancelledError):  # A scheduler that is lost cannot be told.
            client.close(timeout=_CONNECT_SECONDS)


def _connect(dask: Any, address: str) -> Any:
    try:
        if not all(dask.comm.get_address_host_port(address)):
            raise ValueError
    except (ValueError, AssertionError, NotImplementedError):
        raise InvalidSpec(
            f"{brief(address)} is not a scheduler's address: write it as tcp://HOST:PORT"
        ) from None
    try:
        versions = dask.utils.LoopRunner().run_sync(_versions_at, dask, address)
        _check_dask(dask, f"the scheduler at {brief(address)}", versions)
        # Dask warns of any package that differs, where we check the two that matter.
        with warnings.catch_warnings(
            action="ignore", category=dask.versions.VersionMismatchWarning
        ):
            return dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, TypeError, RuntimeError):
        raise SapperError(
            f"no Dask scheduler answers at {brief(address)}: check the address, "
            "or start one with `dask scheduler`"
        ) from None


async def _versions_at(dask: Any, address: str) -> Any:
    """Asks without a client, since a client of another version may fail to connect at all."""
    security = dask.Security().get_connection_args("client")
    async with dask.rpc(address, timeout=_CONNECT_SECONDS, connection_args=security) as scheduler:
        return await asyncio.wait_for(scheduler.versions(), 2 * _CONNECT_SECONDS)


def _check_dask(dask: Any, machine: str, versions: Any) -> None:
    if (found := versions["packages"]["distributed"]) != dask.__version__:
        raise SapperError(
            f"{machine} has Dask {brief(found)}, and this machine has {brief(dask.__version__)}: "
            "install the same version on both"
        )


def _ready_threads(dask: Any, client: Any, address: str) -> int:
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        _check_workers(dask, client)
        return max(1, sum(client.nthreads().values()))
    except TimeoutError:
        raise SapperError(
            f"the scheduler has no workers: start some with `dask worker {address}`"
        ) from None
    except (OSError, CancelledError):
        raise scheduler_gone(address) from None


def _check_workers(dask: Any, client: Any) -> None:
    for worker, versions in client.get_versions()["workers"].items():
        _check_dask(dask, f"the worker at {brief(worker)}", versions)
    answers = client.run(pkgutil.resolve_name, "sapper:__version__", on_error="return")
    for worker, found in answers.items():
        if isinstance(found, Exception):
            raise SapperError(
                f"the worker at {brief(worker)} cannot load Sapper ({brief(str(found))}): "
                f"install Sapper {VERSION} there"
            ) from None
        if found != VERSION:
            raise other_sapper(worker, found, VERSION) from None
