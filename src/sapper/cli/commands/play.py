"""`sapper play`: serve the page, and open it."""

import threading
import webbrowser
from contextlib import suppress
from typing import Annotated

from typer import Option

from sapper.cli._output import note

EXAMPLES = """
sapper play                         # open the page in your browser
sapper play --port 0 --no-browser   # take any free port, and only print the address
sapper play --host 0.0.0.0          # let a phone on your network play too
"""

# A browser keeps saved games by address, so the default port must not change.
PORT = 8642


def play(
    port: Annotated[
        int, Option("--port", metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = PORT,
    host: Annotated[
        str, Option("--host", metavar="ADDRESS", help="Whoever can reach it can use the page.")
    ] = "127.0.0.1",
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    from sapper.web.server import Server  # Late, so that --help does not wait for the server.

    with suppress(KeyboardInterrupt):
        server = Server(host, port)
        print(f"Sapper is at {server.url}", flush=True)
        note("Press Ctrl-C to stop. Games are kept in the browser.")
        if not no_browser:
            # A terminal's browser would not return until it was closed.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
