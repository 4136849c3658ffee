"""Telling the formats apart, and the boards of a pack from each other."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Protocol

from sapper.errors import FormatError, InvalidSpec
from sapper.formats import (
    _discord,
    _grid,
    _jsminesweeper,
    _json,
    _lines,
    _mbf,
    _mbf_hex,
    _metasweeper,
    _minesweepr,
    _plain,
    _posted,
    _pttacg,
    _rawvf,
    _tatham,
    _uci,
)
from sapper.formats._dialects import DIALECTS
from sapper.formats._lines import Line
from sapper.formats._reading import Reading, with_total


class _Reader(Protocol):
    def recognises(self, lines: list[Line]) -> bool: ...
    def read(self, lines: list[Line]) -> Reading: ...


# In the order of trying: those with the surest signs first.
_READERS: dict[str, _Reader] = {
    "metasweeper": _metasweeper,
    "rawvf": _rawvf,
    "json": _json,
    "jsminesweeper": _jsminesweeper,
    "minesweepr": _minesweepr,
    "pttacg": _pttacg,
    "tatham": _tatham,
    "discord": _discord,
    "uci": _uci,
    "mbf-hex": _mbf_hex,
}
_DIALECT_NAMES = {dialect.name for dialect in DIALECTS}
_CHUNK_BYTES = 1 << 20
_FOREIGN_FILES = {
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff\xe0\x00\x10": "a picture",
    b"GIF8": "a picture",
    b"<svg": "a picture",
    b"%PDF": "a PDF document",
    b"PK\x03\x04": "a zip archive or a workbook (save a sheet as CSV)",
    b"\x1f\x8b\x08": "compressed with gzip",
    b"*rmv": "a binary replay",
}


def readings(file: IO[bytes], format: str | None, mines: int | None) -> Iterator[Reading]:
    head = file.read(_mbf.MAX_BYTES + 1)
    if not head:
        raise FormatError("the input is empty")
    encoding = _lines.encoding_of(head)
    if format in (None, "mbf") and len(head) == _mbf.declared_length(head):
        try:
            board = _mbf.read(head)
        except FormatError:
            pass  # Text can have this length by chance.
        else:
            yield with_total(board, mines)
            return
    for signature, kind in _FOREIGN_FILES.items():
        if head.startswith(signature):
            raise FormatError(f"this is {kind}, which Sapper does not read")
    if encoding is None:
        raise _binary_fault(head, format)
    chunks = chain([head], iter(lambda: file.read(_CHUNK_BYTES), b""))
    for record in _records(_lines.lines_of(chunks, encoding)):
        yield with_total(_read(record, format, mines, head), mines)


def _binary_fault(head: bytes, format: str | None) -> FormatError:
    if format not in (None, "mbf"):
        return FormatError(f"this is binary data, where {format} is text")
    try:
        _mbf.read(head)
    except FormatError as fault:
        return fault if format else FormatError(f"this is not text, and as MBF it fails: {fault}")
    raise AssertionError("sound MBF data is read before this")


def _read(lines: list[Line], format: str | None, mines: int | None, head: bytes) -> Reading:
    if format in (None, "text") and (reading := _plain.read_exact(lines)):
        return reading
    recognised = next((name for name in _READERS if _READERS[name].recognises(lines)), None)
    if format == "mbf" and recognised != "mbf-hex":
        raise _binary_fault(head, format)
    if format in (None, "mbf"):
        format = recognised
    # Some names stand both for a format and for the dialect of the same program's grids.
    if format in _READERS and (recognised or format not in _DIALECT_NAMES):
        return _READERS[format].read(lines)
    return _posted.read(lines, format, mines)


def _records(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Splits a pack before each header, and before each line that is a board by itself."""
    record: list[Line] = []
    opened_at = None
    for line in lines:
        kind = _opening_kind(line, record)
        if kind and opened_at:
            # A size with nothing under it but a link is that link's title.
            is_title = opened_at[1] == "header" and kind == "line"
            if not is_title or any(other.text.strip() for other in record[opened_at[0] + 1 :]):
                yield record
                record = []
        if kind:
            opened_at = (len(record), kind)
        record.append(line)
    yield record


def _opening_kind(line: Line, record: list[Line]) -> str | None:
    text = line.text
    if not re.search(r"[0-9]", text[:200]):
        return None
    if not _grid.could_be_row(text[:200]) or not (record and record[-1].text):
        try:
            if _grid.header_in(text):
                return "header"
        except InvalidSpec:  # Too large, which is said when the record is read.
            return "header"
    is_whole = (
        _json.is_whole(text)
        or _mbf_hex.is_whole(text)
        or _tatham.is_whole(text)
        or ("=" in text and any(link.recognises([line]) for link in _LINKS))
    )
    return "line" if is_whole else None


_LINKS: tuple[_Reader, ...] = (_jsminesweeper, _minesweepr, _pttacg)
