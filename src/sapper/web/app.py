"""The application: the service's routes and the page's files, behind the guard."""

import mimetypes
import time
from collections.abc import Awaitable, Callable
from os import stat_result
from pathlib import Path

from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import PathLike, StaticFiles
from starlette.types import Scope

from sapper._service import METHODS, Refusal, limits, reply_to
from sapper.web.guard import Guard
from sapper.web.responses import response_for
from sapper.web.work import Workers

_KINDS = {404: "NotFound", 405: "MethodNotAllowed"}


class _SmallFiles(StaticFiles):
    """Sends a file in one piece. Streaming it through worker threads takes three times as long."""

    def file_response(
        self, full_path: PathLike, stat_result: stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        response = super().file_response(full_path, stat_result, scope, status_code)
        if not isinstance(response, FileResponse) or "range" in Headers(scope=scope):
            return response
        return Response(Path(full_path).read_bytes(), status_code, response.headers)


def create_app(host: str, workers: Workers) -> Starlette:
    routes = [
        Route(f"/api/v1/{route}", _endpoint(route, workers), methods=[method])
        for route, method in METHODS.items()
    ]
    # Some Windows registries call .js plain text, which a browser will not run as a module.
    mimetypes.add_type("text/javascript", ".js")
    files = Mount("/", _SmallFiles(directory=Path(__file__).with_name("static"), html=True))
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
