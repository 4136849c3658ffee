"""Cutting the lines of a grid into cells, in every way that they allow.

A space may be a separator, indentation or a cell, and `0 1 2` a row or its labels. Each way of
taking them is a shape. Which shape is right is settled later, together with the dialect.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sapper._base import Header, brief
from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats.posted import _blanks
from sapper.formats.posted._labels import Unlabelled, is_ruler, ways_to_unlabel

# Stand-ins for two spreadsheet cells: -1, and an empty one where that means covered.
MINUS_ONE = "\N{MINUS SIGN}"
EMPTY = "\N{OPEN BOX}"

_DELIMITERS = ",;\t|"
_DECIMAL = re.compile(r"(-1|[0-8])[.,]0+")
# Real clues count up from a corner for a few cells often enough, but not for this many.
_LABELS_TO_TRUST = 4


class Shape(NamedTuple):
    """Rows of one length, with one character a cell."""

    rows: list[Line]
    spaced: bool = False
    # Short rows were filled with blanks, which an editor may have stripped.
    filled: bool = False
    # Only to be taken if no other shape is in any dialect.
    last_resort: bool = False

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0].text), len(self.rows)

    @property
    def has_blanks(self) -> bool:
        return any(" " in row.text for row in self.rows)


def is_rule(text: str) -> bool:
    """Whether a line is part of a frame or a table. Dashes alone may be a row of zeros."""
    return not text.strip("-+=|: \t") and any(
        part in text for part in ("+", "=", "-|", "|-", "- |")
    )


def shapes(lines: list[Line], header: Header | None) -> list[Shape]:
    """The shapes that agree with the header, or an error that says why there is none."""
    lines = _without_rules(lines)
    labelled = ways_to_unlabel([line for line in lines if line.text.strip(" \t,;|")])
    found: list[Shape] = []
    faults = []
    for way in [*labelled, Unlabelled(lines)]:
        trusted = way.lines is lines or max(way.rows, way.columns or 0) >= _LABELS_TO_TRUST
        try:
            cut = _of_size(list(_cut(way.lines, header)), header)
        except FormatError as fault:
            if trusted:
                faults.append(fault)
            continue
        if way.columns:
            cut = [shape for shape in cut if shape.size[0] == way.columns]
        if cut and _are_surely_labels(way, cut[0]):
            return cut
        found += cut if trusted else [shape._replace(last_resort=True) for shape in cut]
    if faults and all(shape.last_resort for shape in found) and not (header and found):
        raise faults[0]
    return found


def _are_surely_labels(way: Unlabelled, shape: Shape) -> bool:
    """Whether labels are on two sides, or are not spaced as the cells are."""
    packed = not shape.spaced and shape.size[0] > 1 and not shape.has_blanks
    on_two_sides = way.rows > 0 and way.columns != 0
    return on_two_sides or (way.rows > 1 and (way.set_apart or packed))


def _without_rules(lines: list[Line]) -> list[Line]:
    """Tatham's zeros are dashes, so a line of dashes stays if it could be a row of them."""
    dashes = {line for line in lines if line.text.count("-") > 1 and not line.text.strip("- \t|")}
    others = [line.text.strip() for line in lines if line not in dashes and not is_rule(line.text)]
    rows = set()
    if not any(("0" in text or "." in text) and not is_ruler(text) for text in others):
        widths = {len(text) for text in others if not is_ruler(text)}
        rows = {line for line in dashes if not widths or len(line.text.strip()) in widths}
        if any("-" in text for text in others):
            rows |= dashes.intersection(lines[-1:])  # It may be a row that was cut off.
    return [line for line in lines if line in rows or not (line in dashes or is_rule(line.text))]


def _of_size(found: list[Shape], header: Header | None) -> list[Shape]:
    if header is None:
        return found
    if fitting := [shape for shape in found if shape.size == (header.width, header.height)]:
        return fitting
    rows = found[0].rows
    if len(rows) != header.height:
        raise FormatError(
            f"{'the text is cut off: ' if len(rows) < header.height else ''}the header says "
            f"{header.height} rows, but {len(rows)} follow, ending at line {rows[-1].number}"
        )
    raise FormatError(
        f"line {rows[0].number} has {len(rows[0].text)} cells, but the header says {header.width}"
    )


def _cut(lines: list[Line], header: Header | None) -> Iterator[Shape]:
    lines = _without_gaps(_unframed(lines), header)
    if table := _table(lines):
        yield from _with_margins(table, header, spaced=True)
        if rows := _blanks.as_covered([row for row in table if row.text]):
            yield Shape([Line(number, text.replace(" ", EMPTY)) for number, text in rows], True)
        return
    # A spreadsheet that holds a whole row in one cell pads it with delimiters.
    lines = [Line(number, text.rstrip(",;").replace('"', "")) for number, text in lines]
    spaced = _spaced(lines)
    yield from _with_margins(spaced or lines, header, spaced=bool(spaced))


def _unframed(lines: list[Line]) -> list[Line]:
    texts = [line.text.strip() for line in lines if line.text.strip()]
    if texts and all(text.startswith("|") for text in texts):
        lines = [Line(number, text.lstrip()[1:]) for number, text in lines]
    if texts and all(text.endswith("|") for text in texts):
        lines = [Line(number, text.rstrip()[:-1]) for number, text in lines]
    return lines


def _without_gaps(lines: list[Line], header: Header | None) -> list[Line]:
    """Drops the empty lines between rows, unless they may be rows of blanks."""
    written = [line for line in lines if line.text]
    double_spaced = len(written) > 2 and not any(line.text for line in lines[1::2])
    return written if double_spaced or (header and len(written) >= header.height) else lines


def _table(lines: list[Line]) -> list[Line] | None:
    """The rows of a spreadsheet or a Markdown table, with a space for an empty cell."""
    delimiter = max(_DELIMITERS, key=lambda each: sum(each in line.text for line in lines))
    rows = [_cells(line.text.split(delimiter), empty=" ") for line in lines]
    if all(len(row) == 1 for row in rows):
        return None
    for line, row in zip(lines, rows, strict=True):
        if max(map(len, row)) > 1:
            if len(row) - row.count(" ") == 1:  # The delimiter is only padding or indentation.
                return None
            place, cell = next(pair for pair in enumerate(row, start=1) if len(pair[1]) > 1)
            raise FormatError(
                f"unexpected {brief(cell)} at line {line.number}, column {place} of the grid"
            )
    return [
        Line(line.number, "".join(row) if line.text.strip(" ") else "")
        for line, row in zip(lines, rows, strict=True)
    ]


def _spaced(lines: list[Line]) -> list[Line] | None:
    """The rows of a grid that has spaces between its cells."""
    tokens = [_cells(line.text.split(), empty="") for line in lines]
    if _blanks.is_exercism(lines) or all(len(row) < 2 for row in tokens):
        return None
    if any(len(token) != 1 for row in tokens for token in set(row)):
        return None
    if len({len(row) for row in tokens if row}) > 1:
        # If some cells are blank, the others still keep to every second column.
        for offset in (0, 1):
            if not any(line.text[1 - offset :: 2].strip() for line in lines):
                return [Line(number, text[offset::2]) for number, text in lines]
    return [Line(line.number, "".join(row)) for line, row in zip(lines, tokens, strict=True)]


def _cells(tokens: list[str], empty: str) -> list[str]:
    """A row has few different tokens however long it is, so each is tidied once."""
    tidy = {token: _cell(token) or empty for token in set(tokens)}
    return list(map(tidy.__getitem__, tokens))


def _cell(token: str) -> str:
    token = token.strip().strip("\"'").strip()
    if len(token) > 1 and (number := _DECIMAL.fullmatch(token)):
        token = number[1]
    return MINUS_ONE if token == "-1" else token


def _with_margins(lines: list[Line], header: Header | None, spaced: bool) -> Iterator[Shape]:
    """The shapes of rows in which a space is either a cell or a margin."""
    rows = _blanks.without_blank_edges(lines)
    if not rows:
        raise FormatError("the grid has no cells")
    if _blanks.is_exercism(rows):
        # Any cell may be blank here, so only a header's count can vouch for short rows.
        filled = _blanks.filled(rows) if header and header.mines is not None else None
        yield Shape(_even(filled or rows, header), spaced)
        return
    inked = [index for index, row in enumerate(rows) if row.text.strip()] or [0]
    stripped = [Line(number, text.strip()) for number, text in rows[inked[0] : inked[-1] + 1]]
    with_zeros = _blanks.as_zeros(rows)
    if _blanks.are_even(stripped) and not Shape(stripped).has_blanks:
        # Indentation is the same on every line, and adds no line of just the grid's width.
        indents = {len(row.text) - len(row.text.lstrip()) for row in with_zeros or ()}
        yield Shape(stripped, spaced, last_resort=len(indents) > 1)
    elif with_zeros is None:
        keeps_margins = _blanks.are_even(rows) or Shape(stripped).has_blanks
        yield Shape(_even(rows if keeps_margins else stripped, header), spaced)
    if with_zeros:
        yield Shape(with_zeros, spaced, filled=not _blanks.are_even(rows))


def _even(rows: list[Line], header: Header | None) -> list[Line]:
    """The rows, if they are of one length."""
    if _blanks.are_even(rows):
        return rows
    lengths = [len(row.text) for row in rows]
    width = header.width if header else max(dict.fromkeys(lengths), key=lengths.count)
    odd = next(row for row in rows if len(row.text) != width)
    if not odd.text:
        raise FormatError(f"line {odd.number} is empty, with rows on both sides: is it two grids?")
    source = "the header says" if header else f"line {rows[lengths.index(width)].number} has"
    fault = "the text is cut off" if odd is rows[-1] and len(odd.text) < width else "ragged rows"
    raise FormatError(f"{fault}: line {odd.number} has {len(odd.text)} cells, but {source} {width}")
