"""The service, as a worker of the static site calls it. Replies are JSON, with their status."""

import json
import time
from collections.abc import Callable
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from sapper import FormatError, watched
from sapper._service import Refusal, Reply, answer, is_quick, limits, read_pixels, reply_to

# Asking the page takes about a millisecond, and a move may be waiting for the answer.
_SECONDS_BETWEEN_ASKING = 0.02


class JsBytes(Protocol):
    def to_bytes(self) -> bytes: ...


class ImageData(Protocol):
    width: int
    height: int
    data: JsBytes


def serve(route: str, sent: JsBytes, may_search: bool, is_wanted: Callable[[], bool]) -> str | None:
    """None if the request needs a search, and may not have one here."""
    body = sent.to_bytes()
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
        return _json(answer(route, body))


def is_picture(route: str, sent: JsBytes) -> bool:
    """Whether the browser is to decode this, for there is no Pillow. If too long, it is served."""
    body = sent.to_bytes() if route.partition("?")[0] == "read" else b""
    return limits.is_picture(body) and len(body) <= limits.PICTURE_BYTES


def read_picture(image: ImageData | None, route: str = "read") -> str:
    try:
        if image is None:
            raise FormatError("the picture's file is damaged, incomplete or too large to open")
        pixels = pixels_of(image.width, image.height, image.data)
        return _json(Reply(200, read_pixels(pixels, is_mask="format=holes" in route)))
    except Exception as error:
        return _json(reply_to(error))


def pixels_of(width: int, height: int, data: JsBytes) -> NDArray[np.uint8]:
    try:
        return np.frombuffer(data.to_bytes(), np.uint8).reshape(height, width, 4)
    except (TypeError, ValueError):
        raise FormatError("a picture's data must hold width times height times 4 bytes") from None


def _json(reply: Reply) -> str:
    if reply.status == 500:
        reply.body["message"] = "the engine failed: the browser's console has the details"
    return json.dumps(reply._asdict(), allow_nan=False, separators=(",", ":"))
