"""Runs the service off the event loop, and stops it when its time is up or its caller has left."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from starlette.responses import Response
from starlette.types import Receive

from sapper import watched
from sapper._service import Refusal, answer, is_quick, limits
from sapper.web.responses import response_for

# The engine's budget holds each search to about 400 MB.
SEARCHES_AT_ONCE = 3


class Workers:
    """Moves have threads of their own, so that they never wait behind a hard position."""

    def __init__(self) -> None:
        self._for_moves = ThreadPoolExecutor(4, "sapper-move")
        self._for_searches = ThreadPoolExecutor(SEARCHES_AT_ONCE, "sapper-search")
        self._stopping = False

    def stop(self) -> None:
        self._stopping = True

    async def answer(self, route: str, body: bytes, deadline: float, receive: Receive) -> Response:
        # After the body, the only message left to come says that the caller has gone.
        departure = asyncio.ensure_future(receive())

        def check(_progress: float = 0.0) -> None:
            if self._stopping or departure.done():
                raise Refusal(503, "Stopping", "the server is stopping")
            if time.monotonic() > deadline:
                raise limits.out_of_time()

        def work() -> Response:
            with watched(check):
                return response_for(answer(route, body))

        threads = self._for_moves if is_quick(route, body) else self._for_searches
        try:
            return await asyncio.wrap_future(threads.submit(work))
        finally:
            departure.cancel()
