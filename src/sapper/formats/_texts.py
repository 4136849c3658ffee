"""Telling the formats of text apart, and the boards of a pack from each other."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from sapper._base import Header, Sides
from sapper.errors import FormatError
from sapper.formats import _other_grids, posted
from sapper.formats._key import Key
from sapper.formats._lines import Line
from sapper.formats._reading import Reading, noted, with_total
from sapper.formats._registry import FORMATS
from sapper.formats.codecs import _json, _links, _mbf_hex, _plain, _puzzlink, _tatham
from sapper.formats.posted import ANY_KEY, DIALECTS, Wanted
from sapper.topology import FIRST_WORD, Topology

_OF_LINES = [name for name, entry in FORMATS.items() if not entry.binary]
# A grid of numbers can look like these, but no key of symbols is given for them.
_OF_BARE_NUMBERS = ("uci", "mbf-hex")
_LINK_KEYS = (("sapper",), ("analysis",), ("w", "board"), ("mines", "board"), ("b", "m"))
_HEADER = re.compile(
    r"[1-9][0-9]*x([0-9]{1,30})(?:[/x][0-9]+(?: start [0-9]+,[0-9]+)?)?"
    rf"(?: partial)?(?: cut-off [a-z,]+)?(?: {FIRST_WORD}.*)?"
)
_HALF_HEADER = re.compile(r"[0-9]+x[0-9]+/[0-9]+ s[tar ]*[0-9]*,?")
# Of one board, past the rows of Sapper's own text. Detection takes its time by the line.
_MOST_LINES = 100_000
_TOO_LONG = "the text from line {} is past the limit of {:,} lines a board, but for Sapper's own"


def readings(
    lines: Iterator[Line],
    format: str | None,
    mines: int | None,
    size: Header | None,
    key: Key,
    cut_off: Sides | None,
    topology: Topology | str | None,
) -> Iterator[Reading]:
    """`topology` is for rows that name none, and is None for plain squares."""
    dialects = [dialect for dialect in (*DIALECTS, ANY_KEY) if dialect.name == format]
    wanted = Wanted(dialects, size, mines, key, cut_off)
    for record, whole in _records(_without_sample_answers(lines)):
        may_be_exact = format in (None, "text") and not whole and not key
        if topology and format in (None, "text") and _is_rows(record, whole):
            found = [_other_grids.read(record, topology)]
        elif may_be_exact and (exact := _plain.read_exact(record)) is not None:
            found = [Reading(exact, "text")]
        else:
            found = _read(record, whole, format, wanted)
            if cut_off is None:
                posted.require_cut_off_kept(record, found)
        for reading in found:
            yield with_total(reading, mines)


def _is_rows(lines: list[Line], whole: Line | None) -> bool:
    """Whether these can only be a grid, and no link, JSON or other program's file."""
    others = (name for name in _OF_LINES if name not in ("text", *_OF_BARE_NUMBERS))
    return not whole and not any(FORMATS[name].recognises(lines) for name in others)


def _read(
    lines: list[Line], whole: Line | None, format: str | None, wanted: Wanted
) -> list[Reading]:
    if _other_grids.mention_in([line for line in lines if line is not whole]):
        return [_other_grids.read(lines)]
    if len(lines) > _MOST_LINES:
        raise FormatError(_TOO_LONG.format(lines[0].number, _MOST_LINES))
    if format in (None, "text") and not whole and (drawn := posted.read_drawings(lines)):
        return drawn
    own = [whole] if whole else lines
    recognised = next((name for name in _OF_LINES if FORMATS[name].recognises(own)), None)
    if wanted.key and recognised in _OF_BARE_NUMBERS:
        recognised = None
    name = "mbf-hex" if format == "mbf" else format or recognised
    if wanted.dialects and recognised == "json":
        name = "json"  # The dialect is that of the grid inside.
    # Some names stand both for a format and for the dialect of the same program's grids.
    is_dialect = wanted.dialects and recognised is None
    if is_dialect or not (name and FORMATS[name].function("recognises")):
        return posted.read_all(lines, wanted)
    if read_all := FORMATS[name].function("read_all"):
        return list(read_all(lines))
    reading = _json.read(own, wanted) if name == "json" else FORMATS[name].read(own)
    if whole is None or not any(line.text for line in lines if line is not whole):
        return [reading]
    at = lines.index(whole)
    above, below = (posted.read_all(part, wanted, False) for part in (lines[:at], lines[at + 1 :]))
    skipped = [line.number for line in lines if line.text.strip() and line is not whole]
    return [*above, reading if above or below else noted(reading, "skipped {}", skipped), *below]


def _without_sample_answers(lines: Iterable[Line]) -> Iterator[Line]:
    """A prompt has a grid, then words, then a sample answer such as `[[1, 4], [2, 0]]`."""
    is_after_grid = is_after_words = False
    for line in lines:
        if is_after_words and _json.is_answer(line.text.strip()):
            line = Line(line.number, "An answer")
        elif line.text[:1].isalpha() and posted.has_words(line.text):
            is_after_words = is_after_grid
        elif line.text.strip("` "):
            is_after_grid, is_after_words = True, False
        yield line


def _records(lines: Iterable[Line]) -> Iterator[tuple[list[Line], Line | None]]:
    """Splits a pack before each of Sapper's headers, and each line that is a board by itself.

    That is only so that a long pack can be read as it comes: a record may still hold several.
    """
    record: list[Line] = []
    whole: Line | None = None
    # The record's header, and how many lines follow it.
    header, rows = None, 0
    for line in chain.from_iterable(map(_links_apart, lines)):
        text = line.text.strip()
        is_complete = header and rows == int(header[1]) and not record[-1].text
        begun = header[0] if header and is_complete else whole.text.strip() if whole else ""
        # The first part of the next board could pass for a caption or a grid.
        if (text and text != begun and begun[:3].startswith(text)) or _HALF_HEADER.fullmatch(text):
            if whole or header:
                yield record, whole
            raise FormatError(f"the text is cut off at line {line.number}")
        # A line that starts as the last board did is another, even if it is damaged.
        is_whole = _is_whole(line.text) or bool(whole and text and begun.startswith(text[:4]))
        # With no total, it may be a row, or have its total above it.
        may_be_header = "/" in text or " " in text or is_complete or not record
        size = _HEADER.fullmatch(text) if may_be_header else None
        is_another = text.startswith("# MINESWEEPER-BOARD") and "[" in "".join(t for _, t in record)
        if is_whole or size or is_another:
            # A size with nothing between it and a link is that link's title.
            if whole or is_another or (header and (rows or size)):
                yield record, whole
                record = []
            whole, header, rows = line if is_whole else None, size, 0
        elif line.text:
            rows += 1
        record.append(line)
        if len(record) == _MOST_LINES + 1 and not (header and 2 * int(header[1]) > _MOST_LINES):
            raise FormatError(_TOO_LONG.format(record[0].number, _MOST_LINES))
    yield record, whole


def _links_apart(line: Line) -> list[Line]:
    """A line, or each of the links in it if it has several."""
    number, text = line
    words = text.split() if " " in text and text.count(":") + text.count("?b=") > 1 else ()
    links = [Line(number, w) for w in dict.fromkeys(words) if w[0] not in "[{" and _is_whole(w)]
    return links if len(links) > 1 and not _json.is_whole(text) else [line]


def _is_whole(text: str) -> bool:
    is_link = "=" in text and any(_links.parameters([Line(0, text)], *keys) for keys in _LINK_KEYS)
    return is_link or any(codec.is_whole(text) for codec in (_json, _mbf_hex, _puzzlink, _tatham))
