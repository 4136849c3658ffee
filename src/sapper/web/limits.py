"""What one request may ask of the server. docs/routes.md states the same figures."""

from sapper.errors import InvalidSpec

SIDE = 200
REQUEST_BYTES = 2_000_000
# Reading cannot be interrupted, and its time goes by the line.
LINES = 50_000
MOVES = 100_000
SECONDS = 20
# The engine's budget holds each job to about 400 MB.
JOBS_AT_ONCE = 3


def check_size(width: int, height: int) -> None:
    if max(width, height) > SIDE:
        raise InvalidSpec(f"{width}x{height} is past the page's limit of {SIDE}x{SIDE}")
