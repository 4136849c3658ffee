"""Runs tasks through a Dask client, and fails them once the cluster can no longer finish them."""

import pickle
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

from sapper._base import VERSION, brief
from sapper.errors import SapperError

_WATCH_SECONDS = 0.5
# So long may the scheduler be silent, or have no workers: one that died may be starting again.
_PATIENCE_SECONDS = 30.0


class Tasks(Executor):
    """Dask's own executor waits for ever if the scheduler or the last worker is lost."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._pending: dict[Future[Any], Any] = {}  # Dask drops a task once its future is dropped.
        self._failure: SapperError | None = None
        self._shut = threading.Event()
        threading.Thread(target=self._watch, name="sapper-cluster", daemon=True).start()

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        task = pickle.dumps(_Task(partial(fn, *args, **kwargs)))
        if self._failure:
            raise self._failure
        try:
            remote = self._client.submit(pickle.loads, task, pure=False)
        except Exception:  # Dask raises several kinds, by how far it has got with closing.
            if self._client.status == "running":
                raise
            raise scheduler_gone(self._address) from None
        future: Future[Any] = Future()
        self._pending[future] = remote
        future.add_done_callback(self._pending.pop)
        self._client.loop.add_callback(self._pass_on, remote, future)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._shut.set()

    async def _pass_on(self, remote: Any, future: Future[Any]) -> None:
        with suppress(InvalidStateError):  # It may have been cancelled, or failed by the watch.
            try:
                future.set_result(await remote)
            except BaseException as error:
                failed_itself = remote.status == "error"
                future.set_exception(error if failed_itself else scheduler_gone(self._address))

    def _watch(self) -> None:
        self._failure = self._await_failure()
        while not self._shut.wait(_WATCH_SECONDS):
            for future in self._pending.copy():
                with suppress(InvalidStateError):
                    future.set_exception(self._failure)

    def _await_failure(self) -> SapperError | None:
        """Returns None once the executor is shut down."""
        empty_since = None
        while not self._shut.wait(_WATCH_SECONDS):
            try:
                workers = self._client.nthreads(callback_timeout=_PATIENCE_SECONDS)
            except BaseException:
                return scheduler_gone(self._address)
            advice = f"start some with `dask worker {self._address}`"
            if workers:
                empty_since = None
            elif empty_since is None:
                empty_since = time.monotonic()
                waiting = f"waiting {_PATIENCE_SECONDS:g} s for you to {advice}"
                warnings.warn(f"the cluster has no workers left: {waiting}", stacklevel=1)
            elif time.monotonic() - empty_since > _PATIENCE_SECONDS:
                return SapperError(f"the cluster has no workers left: {advice}")
        return None


class _Task:
    """Is run by being unpickled. So only a worker opens it, and the scheduler needs no Sapper."""

    def __init__(self, call: Callable[[], object]) -> None:
        self._call: bytes = import_module("cloudpickle").dumps(call)  # A bot may be a lambda.

    def __reduce__(self) -> tuple[Any, ...]:
        return _run_checked, (VERSION, self._call)


def _run_checked(version: str, call: bytes) -> object:
    """Each task checks the version, since a worker may join after the run has begun."""
    if version != VERSION:
        raise other_sapper(import_module("distributed").get_worker().address, VERSION, version)
    return pickle.loads(call)()


def other_sapper(worker: str, found: str, wanted: str) -> SapperError:
    return SapperError(
        f"the worker at {brief(worker)} has Sapper {brief(found)}: install Sapper {wanted} there"
    )


def scheduler_gone(address: str) -> SapperError:
    return SapperError(f"the scheduler at {brief(address)} has gone away")
