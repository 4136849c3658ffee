"""Runs the engine off the event loop, and stops it when its time is up or its caller has left."""

import asyncio
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import TypeVar

from fastapi import HTTPException, Request
from fastapi.responses import JSONResponse

from sapper import watched
from sapper.errors import BudgetExceeded
from sapper.web import limits

Json = dict[str, object]
_Item = TypeVar("_Item")

_check: ContextVar[Callable[[], None]] = ContextVar("check", default=lambda: None)


def checked(items: Iterable[_Item]) -> Iterator[_Item]:
    """The items, until the present job must stop. The core's own loops check by themselves."""
    check = _check.get()
    for item in items:
        check()
        yield item


class Workers:
    """Moves have threads of their own, so that they never wait behind a hard position."""

    def __init__(self) -> None:
        self._for_moves = ThreadPoolExecutor(4, "sapper-move")
        self._for_thought = ThreadPoolExecutor(limits.JOBS_AT_ONCE, "sapper-think")
        self._stopping = False

    def stop(self) -> None:
        self._stopping = True

    async def run(self, request: Request, job: Callable[[], Json], quick: bool) -> JSONResponse:
        """The job's result as a response. Call it once the request's body has been read."""
        deadline = time.monotonic() + limits.SECONDS
        # After the body, the only message left to come says that the caller has gone.
        departure = asyncio.ensure_future(request.receive())

        def check(_progress: float = 0.0) -> None:
            if self._stopping or departure.done():
                raise Stopped("the server is stopping")
            if time.monotonic() > deadline:
                raise Stopped(f"the work was stopped at its limit of {limits.SECONDS} seconds")

        def work() -> JSONResponse:
            check()
            _check.set(check)
            with watched(check):
                return JSONResponse(job())

        threads = self._for_moves if quick else self._for_thought
        try:
            return await asyncio.wrap_future(threads.submit(work))
        except Stopped as stop:
            if self._stopping:
                raise HTTPException(503, str(stop)) from None
            raise BudgetExceeded(str(stop)) from None
        finally:
            departure.cancel()


async def think(request: Request, job: Callable[[], Json], *, quick: bool = False) -> JSONResponse:
    """Runs a job on the workers of the request's application."""
    workers: Workers = request.app.state.workers
    return await workers.run(request, job, quick)


class Stopped(Exception):
    """Not a `BudgetExceeded`, which the library may catch in order to try something cheaper."""
