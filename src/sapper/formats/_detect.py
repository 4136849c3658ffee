"""Telling Sapper's own text, binary files and other text apart.

The readers of other text are slow to load, so they are imported only for such text.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO

from sapper._base import Header, Sides
from sapper.errors import FormatError
from sapper.formats._key import Key
from sapper.formats._own_json import read_untouched_json
from sapper.formats._own_text import read_untouched
from sapper.formats._reading import Reading, with_total
from sapper.formats._registry import FORMATS
from sapper.formats.codecs import _mbf
from sapper.topology import Topology

_OF_BYTES = {name: entry for name, entry in FORMATS.items() if entry.binary}
_NOT_TEXT = re.compile(r"[\0-\x08\x0e-\x19]")
_CHUNK_BYTES = 1 << 20
_FOREIGN_FILES = {
    b"<svg": "an SVG picture (take a screenshot of it)",
    b"II*\0": "a TIFF picture (save it as PNG)",
    b"MM\0*": "a TIFF picture (save it as PNG)",
    b"%PDF": "a PDF document",
    b"PK\x03\x04": "a zip archive or a workbook (save a sheet as CSV)",
    b"\x1f\x8b\x08": "compressed with gzip",
}


def readings(
    file: IO[bytes],
    format: str | None,
    mines: int | None,
    size: Header | None,
    key: Key,
    cut_off: Sides | None,
    topology: Topology | str | None,
) -> Iterator[Reading]:
    """`topology` is for rows that name none, and is None for plain squares."""
    head = file.read(_mbf.MAX_BYTES + 1)
    if not head:
        raise FormatError("the input is empty")
    chunks = iter(lambda: file.read(_CHUNK_BYTES), b"")
    lines_read = 0
    own, read_own = "text", read_untouched
    if head.startswith(b"{"):
        own, read_own = "json", read_untouched_json
    if format in (None, own) and not key and not topology:
        head, lines_read = yield from read_own(head, chunks, mines)
        if not head:
            return
    if not lines_read and (reading := _read_binary(head, file, format, mines, topology)):
        yield reading
        return
    from sapper.formats._lines import lines_of

    lines = lines_of(head, chunks, lines_read)
    first = list(islice(lines, 20))
    if not lines_read and any(_NOT_TEXT.search(line.text) for line in first):
        if format == "mbf" or (format is None and _mbf.resembles(head)):
            _mbf.read(head)  # It says what is wrong.
        unknown = "this is not text nor a known kind of replay, picture or board"
        raise FormatError(f"this is binary data, where {format} is text" if format else unknown)
    from sapper.formats import _texts

    yield from _texts.readings(chain(first, lines), format, mines, size, key, cut_off, topology)


def _read_binary(
    head: bytes,
    file: IO[bytes],
    format: str | None,
    mines: int | None,
    topology: Topology | str | None,
) -> Reading | None:
    for name, entry in _OF_BYTES.items():
        # What is called MBF may be its hex spelling.
        if format == name != "mbf" or (format in (None, name) and entry.recognises(head)):
            if topology:
                from sapper.formats._other_grids import only_squares

                raise only_squares(name)
            data = head + file.read()
            if entry.takes_total:
                return entry.read(data, mines)
            return with_total(entry.read(data), mines)
    for signature, kind in _FOREIGN_FILES.items():
        if head.startswith(signature):
            raise FormatError(f"this is {kind}, which Sapper does not read")
    return None
