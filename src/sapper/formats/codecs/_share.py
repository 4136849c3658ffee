"""The links that Sapper's page shares: its address, then `#sapper=` and a code.

A code is the version, a dot, and Sapper's text, deflated by zlib, in URL-safe base 64 with no
padding. It holds the layout itself, since a seed may deal differently in another release.
"""

import base64
import re
import zlib

from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats import _lines
from sapper.formats._lines import Line
from sapper.formats._reading import Reading
from sapper.formats.codecs import _links, _plain
from sapper.position import Position

# The later version is only for text that has `partial`, `cut-off` or the words of a topology.
_VERSIONS = _USUAL, _EXTENDED = "1", "2"
# Room for the page's largest board, and no more: a short code can inflate to any size.
_LONGEST_TEXT = 100_000
_LONGEST_WITH_TOPOLOGY = 4_000_000


def recognises(lines: list[Line]) -> bool:
    return _links.is_there(lines, "sapper")


def read(lines: list[Line]) -> Reading:
    found = _links.required(lines, "Sapper", "sapper")
    value = decode_link(_links.bare(found["sapper"]))
    may_be_fragment = isinstance(value, Position) and not value.cut_off
    is_unstated = may_be_fragment and _links.bare(found.get("edges", "")) == "unstated"
    return Reading(value, "link", "read as a link from Sapper's page", edges_unstated=is_unstated)


def encode_link(value: Board | Position) -> str:
    packed = base64.urlsafe_b64encode(zlib.compress(str(value).encode()))
    is_usual = value.topology.is_plain and (isinstance(value, Board) or value.is_exact)
    version = _USUAL if is_usual else _EXTENDED
    return f"{version}.{packed.decode().rstrip('=')}"


def decode_link(code: str) -> Board | Position:
    version, _, packed = code.partition(".")
    if version not in _VERSIONS and re.fullmatch("[0-9]{1,9}", version):
        raise FormatError(f"this link is of version {version}: it needs a newer Sapper")
    inflater = zlib.decompressobj()
    longest = _LONGEST_TEXT if version == _USUAL else _LONGEST_WITH_TOPOLOGY
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), longest)
    except (ValueError, zlib.error):
        text = b""
    value = _plain.read_exact(list(_lines.lines_of(text, ()))) if inflater.eof else None
    if version not in _VERSIONS or value is None:
        raise FormatError("this link is damaged or cut short: copy the whole of it again")
    return value
