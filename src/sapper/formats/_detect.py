"""Telling the formats apart, and the boards of a pack from each other."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from sapper.errors import FormatError, InvalidSpec
from sapper.formats import _lines
from sapper.formats._lines import Line
from sapper.formats._reading import Reading, with_total
from sapper.formats._registry import FORMATS
from sapper.formats.codecs import _json, _links, _mbf, _mbf_hex, _plain, _tatham
from sapper.formats.posted import _grid, _posted, _screen
from sapper.formats.posted._dialects import DIALECTS

_OF_BYTES = {name: entry for name, entry in FORMATS.items() if entry.binary}
_OF_LINES = {name: entry for name, entry in FORMATS.items() if not entry.binary}
_DIALECT_NAMES = {dialect.name for dialect in DIALECTS}
_LINK_KEYS = (("sapper",), ("analysis",), ("w", "board"), ("b", "m"))
_HALF_HEADER = re.compile(r"[0-9]+x[0-9]+/[0-9]+ s[tar ]*[0-9]*,?")
_CHUNK_BYTES = 1 << 20
# Of one board, past the rows of Sapper's own text. Detection takes its time by the line.
_MOST_LINES = 100_000
_FOREIGN_FILES = {
    b"<svg": "an SVG picture (take a screenshot of it)",
    b"II*\0": "a TIFF picture (save it as PNG)",
    b"MM\0*": "a TIFF picture (save it as PNG)",
    b"%PDF": "a PDF document",
    b"PK\x03\x04": "a zip archive or a workbook (save a sheet as CSV)",
    b"\x1f\x8b\x08": "compressed with gzip",
}


def readings(file: IO[bytes], format: str | None, mines: int | None) -> Iterator[Reading]:
    head = file.read(_mbf.MAX_BYTES + 1)
    if not head:
        raise FormatError("the input is empty")
    for name, entry in _OF_BYTES.items():
        # What is called MBF may be its hex spelling.
        if format == name != "mbf" or (format in (None, name) and entry.recognises(head)):
            data = head + file.read()
            yield (
                entry.read(data, mines)
                if entry.takes_total
                else with_total(entry.read(data), mines)
            )
            return
    encoding = _lines.encoding_of(head)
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
        unknown = "this is not text nor a known kind of replay"
        return fault if format else FormatError(f"{unknown}, and as MBF it fails: {fault}")
    raise AssertionError("sound MBF data is read before this")


def _read(lines: list[Line], format: str | None, mines: int | None, head: bytes) -> Reading:
    if format in (None, "text") and (reading := _plain.read_exact(lines)):
        return reading
    if len(lines) > _MOST_LINES:
        raise _too_many(lines)
    if format in (None, "text") and _screen.recognises(lines):
        return _screen.read(lines)
    recognised = next((name for name in _OF_LINES if FORMATS[name].recognises(lines)), None)
    if format == "mbf" and recognised != "mbf-hex":
        raise _binary_fault(head, format)
    if format in (None, "mbf"):
        format = recognised
    # Some names stand both for a format and for the dialect of the same program's grids.
    is_codec = format and FORMATS[format].function("recognises")
    if format and is_codec and (recognised or format not in _DIALECT_NAMES):
        return FORMATS[format].read(lines)
    return _posted.read(lines, format, mines)


def _records(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Splits a pack before each header, and before each line that is a board by itself."""
    record: list[Line] = []
    # The line that is this record's whole board, or else the length of the record to its header.
    whole, to_header = "", 0
    for line in lines:
        text = line.text.strip()
        if _is_stump(text, whole):
            if whole or to_header:
                yield record
            raise FormatError(f"the text is cut off at line {line.number}")
        # A line that starts as the last board did is another, even if it is damaged.
        is_whole = _is_whole(line) or (whole and text and whole.startswith(text[:4]))
        if is_whole or _is_header(text, record):
            # A size with nothing between it and a link is that link's title.
            has_rows = not is_whole or any(other.text.strip() for other in record[to_header:])
            if whole or (to_header and has_rows):
                yield record
                record = []
            whole, to_header = (text, 0) if is_whole else ("", len(record) + 1)
        record.append(line)
        if len(record) == _MOST_LINES + 1 and not (to_header and _is_tall(record[to_header - 1])):
            raise _too_many(record)
    yield record


def _is_tall(line: Line) -> bool:
    """Whether a header accounts for that many lines."""
    header = _grid.header_in(line.text)
    return header is not None and 2 * header.height > _MOST_LINES


def _too_many(lines: list[Line]) -> FormatError:
    return FormatError(
        f"the text from line {lines[0].number} is past the limit of {_MOST_LINES:,} lines a board: "
        "only Sapper's own text, exactly as it is written, can be longer"
    )


def _is_stump(text: str, whole: str) -> bool:
    """Whether a line is the first part of a board's, which could pass for a caption or a grid."""
    return bool(_HALF_HEADER.fullmatch(text) or (text and whole[:3].startswith(text)))


def _is_header(text: str, before: list[Line]) -> bool:
    if "x" not in text.lower() and "\N{MULTIPLICATION SIGN}" not in text:
        return False
    if before and before[-1].text and _grid.could_be_row(text):
        return False
    try:
        return _grid.header_in(text) is not None
    except InvalidSpec:  # Too large, which is said when its record is read.
        return True


def _is_whole(line: Line) -> bool:
    return (
        _json.is_whole(line.text)
        or _mbf_hex.is_whole(line.text)
        or _tatham.is_whole(line.text)
        or ("=" in line.text and any(_links.parameters([line], *keys) for keys in _LINK_KEYS))
    )
