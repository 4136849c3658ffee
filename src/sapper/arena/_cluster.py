"""A Dask cluster as a `concurrent.futures` executor."""

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NamedTuple

import sapper
from sapper._checks import brief
from sapper.errors import InvalidSpec, SapperError

_PATIENCE_SECONDS = 4.0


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
        raise SapperError("a scheduler needs Dask: pip install 'sapper[cluster]'") from None
    # Dask logs with tracebacks what we go on to report in a line.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    with _connect(dask, address) as client:
        try:
            threads = _check_workers(client, address)
            yield Cluster(client.get_executor(pure=False), threads)
        except dask.KilledWorker:
            raise SapperError("one task killed several workers: have they the memory?") from None
        except Exception:
            if client.status == "running":
                raise
            raise SapperError(f"the scheduler at {brief(address)} has gone away") from None


def _connect(dask: Any, address: str) -> Any:
    try:
        if not all(dask.comm.get_address_host_port(address)):
            raise ValueError
    except (ValueError, AssertionError, NotImplementedError):
        raise InvalidSpec(
            f"{brief(address)} is not a scheduler's address: write it as tcp://HOST:PORT"
        ) from None
    try:
        return dask.Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
    except (OSError, TypeError, RuntimeError):
        raise SapperError(
            f"no Dask scheduler answers at {brief(address)}: check the address, "
            "or start one with `dask scheduler`"
        ) from None


def _check_workers(client: Any, address: str) -> int:
    try:
        client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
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
        if found != sapper.__version__:
            raise SapperError(
                f"the worker at {brief(worker)} has {brief(found)}: "
                f"install Sapper {sapper.__version__} there"
            )
    return max(1, sum(client.nthreads().values()))
