"""The service, as a worker of the static site calls it."""

import json
import time
from collections.abc import Callable
from typing import Any

from sapper import watched
from sapper._service import Refusal, Reply, answer, is_quick, limits

# Asking the page takes about a millisecond, and a move may be waiting for the answer.
_SECONDS_BETWEEN_ASKING = 0.02
_BUG = {
    "error": "ServerError",
    "message": "the engine failed: the browser's console has the details",
}


def serve(route: str, body: bytes, may_search: bool, is_wanted: Callable[[], bool]) -> str | None:
    """The reply as JSON, or None if the request needs a search and may not have one here."""
    if not may_search and not is_quick(route, body):
        return None
    began = asked = time.monotonic()

    def check(_progress: float) -> None:
        nonlocal asked
        now = time.monotonic()
        if now > began + limits.SECONDS:
            raise limits.out_of_time()
        if now > asked + _SECONDS_BETWEEN_ASKING:
            asked = now
            if not is_wanted():
                raise Refusal(503, "Stopping", "the work was interrupted")

    with watched(check):
        reply = answer(route, body)
    return _json(Reply(500, dict(_BUG)) if reply.status == 500 else reply)


def known_replies() -> str:
    """What the build writes down, so that the page can draw a game before Pyodide starts."""
    about: Any = answer("about").body
    setups = [{"generator": generator} for generator in about["generators"]]
    setups += [{"generator": "no-guess", "difficulty": name} for name in about["difficulties"]]
    games = [
        {"version": 1, "spec": spec} | setup
        for spec in about["levels"].values()
        for setup in setups
    ]
    views = [answer("play", json.dumps({"game": game}).encode()).body for game in games]
    return json.dumps({"about": about, "views": views})


def _json(reply: Reply) -> str:
    return json.dumps(reply._asdict(), allow_nan=False, separators=(",", ":"))
