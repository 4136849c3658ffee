"""The application: the service's routes and the page's files, behind the guard."""

import mimetypes
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from sapper._service import METHODS, Refusal, limits, reply_to
from sapper.web.guard import Guard
from sapper.web.responses import response_for
from sapper.web.work import Workers

_KINDS = {404: "NotFound", 405: "MethodNotAllowed"}


def create_app(host: str, workers: Workers) -> Starlette:
    routes = [
        Route(f"/api/v1/{route}", _endpoint(route, workers), methods=[method])
        for route, method in METHODS.items()
    ]
    # Some Windows registries call .js plain text, which a browser will not run as a module.
    mimetypes.add_type("text/javascript", ".js")
    files = Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return Starlette(
        routes=[*routes, files],
        middleware=[Middleware(Guard, host=host)],
        exception_handlers={HTTPException: _failure, Exception: _failure},
    )


async def _failure(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        kind = _KINDS.get(error.status_code, "BadRequest")
        error = Refusal(error.status_code, kind, error.detail)
    return response_for(reply_to(error))


def _endpoint(route: str, workers: Workers) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        deadline = time.monotonic() + limits.SECONDS
        try:
            body = await _body(request)
            if body and route != "read":
                _require_json(request)
        except Refusal as refusal:
            return response_for(refusal.reply)
        asked = f"{route}?{request.url.query}" if route == "read" else route
        return await workers.answer(asked, body, deadline, request.receive)

    return endpoint


async def _body(request: Request) -> bytes:
    """Counts the bytes as they come, since a request need not declare its length."""
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            limits.check_bytes(body)
    except ClientDisconnect:
        raise Refusal(400, "BadRequest", "the request was cut short") from None
    return bytes(body)


def _require_json(request: Request) -> None:
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind and not kind.endswith(("/json", "+json")):
        raise Refusal(400, "BadRequest", "send the body with the Content-Type application/json")
