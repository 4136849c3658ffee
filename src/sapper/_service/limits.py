"""What one request may ask. docs/routes.md states the same figures."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from sapper._base import watcher
from sapper._service.refusals import Refusal
from sapper.errors import InvalidSpec
from sapper.formats import FORMATS
from sapper.topology import GRAPH, Topology

SIDE = 200
# Every request about a graph carries its links and outlines, some of them several times.
GRAPH_CELLS = 3_000
REQUEST_BYTES = 2_000_000
PICTURE_BYTES = 30_000_000
# Reading cannot be interrupted, and its time goes by the line.
LINES = 50_000
MOVES = 100_000
# The caller holds a request to this, since only it knows how long the request has waited.
SECONDS = 20

_Item = TypeVar("_Item")


def is_picture(body: bytes | bytearray) -> bool:
    return FORMATS["picture"].recognises(body)


def check_bytes(body: bytes | bytearray) -> None:
    if is_picture(body):
        if len(body) > PICTURE_BYTES:
            raise Refusal(413, "TooLarge", f"a picture may hold {PICTURE_BYTES:,} bytes at most")
    elif len(body) > REQUEST_BYTES:
        raise Refusal(413, "TooLarge", f"a request may hold {REQUEST_BYTES:,} bytes at most")


def check_topology(topology: Topology) -> None:
    width, height = topology.width, topology.height
    if topology.name == GRAPH:
        if width > GRAPH_CELLS:
            raise InvalidSpec(f"a graph on the page may have {GRAPH_CELLS:,} cells, not {width:,}")
    elif max(width, height) > SIDE:
        raise InvalidSpec(f"{width}x{height} is past the page's limit of {SIDE}x{SIDE}")


def check_moves(count: int) -> None:
    if count > MOVES:
        raise InvalidSpec(f"a game on the page may have {MOVES:,} moves at most")


def out_of_time() -> Refusal:
    """What the caller's watcher raises once `SECONDS` have passed."""
    message = f"the work was stopped at its limit of {SECONDS} seconds"
    return Refusal(422, "BudgetExceeded", message, safe=(), mines=())


def until_stopped(items: Iterable[_Item]) -> Iterator[_Item]:
    """The items, with a call to the watcher before each. The core's loops call it themselves."""
    on_progress = watcher()
    for item in items:
        if on_progress:
            on_progress(0.0)
        yield item
