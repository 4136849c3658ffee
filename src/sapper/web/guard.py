"""Turns away requests from other sites before any route runs."""

import ipaddress
import re
import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sapper._service import Refusal
from sapper.web.responses import response_for

_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::[0-9]+)?")
_RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # An upgrade must not leave a browser with a mix of old and new modules.
    "Cache-Control": "no-cache",
}


class Guard:
    """`host` is the address that the server listens on, as the user wrote it."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app = app
        self._names = {"localhost", "127.0.0.1", "::1", host.lower()}
        self._listens_everywhere = is_wildcard(host)
        if self._listens_everywhere:
            machine = socket.gethostname().lower()
            self._names |= {machine, f"{machine}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and (objection := self._objection(Headers(scope=scope))):
            app = response_for(Refusal(403, "Forbidden", objection).reply)
        await app(scope, receive, send_with_headers)

    def _objection(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return "the Host header does not name this server: use the address that it printed"
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "the Origin header names another site, and only Sapper's own page may call"
        return None

    def _is_ours(self, host: str) -> bool:
        match = _HOST.fullmatch(host)
        if not match:
            return False
        name = match["v6"] or match["name"]
        # Another site can point its name at this machine, but cannot pose as a bare address.
        return name in self._names or (self._listens_everywhere and _address(name) is not None)


def is_wildcard(host: str) -> bool:
    address = _address(host)
    return address is not None and address.is_unspecified


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None
