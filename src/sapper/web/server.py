"""Listening on a port, and serving until told to stop."""

import errno
import os
import socket

import uvicorn

from sapper.errors import InvalidSpec, SapperError
from sapper.web.app import create_app
from sapper.web.connection import TimedConnection
from sapper.web.guard import is_wildcard
from sapper.web.work import Workers


class Server(uvicorn.Server):
    """Listens from the moment it is made, so `url` can be opened before `serve_forever` runs."""

    def __init__(self, host: str, port: int) -> None:
        self._listener = _listen(host, port)
        self._workers = Workers()
        self.url = _url(host, self._listener.getsockname()[1])
        app = create_app(host, self._workers)
        super().__init__(
            uvicorn.Config(
                app,
                log_level="error",
                http=TimedConnection,
                ws="none",
                lifespan="off",
                proxy_headers=False,
                timeout_keep_alive=600,
                timeout_graceful_shutdown=3,
            )
        )

    def serve_forever(self) -> None:
        with self._listener:
            self.run([self._listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._workers.stop()
        await super().shutdown(sockets)


def _url(host: str, port: int) -> str:
    name = "localhost" if is_wildcard(host) else host
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def _listen(host: str, port: int) -> socket.socket:
    if not host:  # The system would take that for every address.
        raise InvalidSpec("the host is empty: give an address, such as 127.0.0.1")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # asyncio turns off Nagle's delay, 40 ms a move, only on a socket that names its protocol.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name != "nt":  # There it would let two servers share a port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
        listener.listen()
    except (OSError, TypeError) as error:  # TypeError is for a name that cannot be encoded.
        listener.close()
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SapperError(
                f"port {port} is in use: if that is Sapper, open {_url(host, port)}; "
                "if not, choose another with --port"
            ) from None
        cause = getattr(error, "strerror", error)
        raise SapperError(f"cannot listen on {host!r}, port {port}: {cause}") from None
    return listener
