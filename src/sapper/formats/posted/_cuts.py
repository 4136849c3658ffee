"""Each way to cut rows into cells. A space may part cells, be one, or lie outside the grid."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import compress, count, product, zip_longest
from math import gcd
from operator import sub

from sapper._base import brief
from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats.posted._dialects import MINUS_ONE, SPACED, TABLE
from sapper.formats.posted._drafts import Draft

SIDE_BY_SIDE = " (if boards stand side by side, put one below the other)"
_MARGIN_NOTE, _RAGGED_NOTE = "took the blanks at its sides for cells", "evened out ragged rows"
_QUOTED = re.compile(r"""^\s*(["'])([^"']*)\1\s*$""")
_DECIMAL = re.compile(r"^(-1|[0-8])[.,]0+$")
# Filling out short rows must not let a few bytes ask for a vast board.
_MOST_FILLED = 1_000_000
# What Markdown puts before a line of code, and after a line to break it.
_INDENT, _LINE_BREAK = 4, 2
# So many mines do not keep to every second column by chance.
_MINES_TO_SHOW_SPACING = 8


def cuts(draft: Draft) -> Iterator[Draft | FormatError]:
    """The rectangles of the size that is stated, and why other cuts fail, the likeliest first."""
    rows, faults = draft.rows, []
    whole = "".join(row.text for row in rows)
    for delimiter in sorted(filter(whole.count, ",;|\t"), key=whole.count, reverse=True):
        fields = [row.text.split(delimiter) for row in rows]
        filled = list(filter(any, zip_longest(*fields, fillvalue="")))
        if len(filled) == 1 and max(len(field.lstrip().strip("\"'")) for field in filled[0]) > 1:
            # Whole rows stand in one column of a sheet.
            rows = [Line(row.number, text) for row, text in zip(rows, filled[0], strict=True)]
        elif isinstance(table := _joined(rows, fields), list):
            return _table(draft.but(rows), table, delimiter)
        elif 2 * sum(len(each) > 1 for each in fields) >= len(rows):
            faults.append(table)  # If most rows lack it, the delimiter itself is the fault.
    rows = [Line(number, _QUOTED.sub(r"\2", text)) for number, text in rows]
    return iter(faults) if faults else _spaces(draft.but(rows))


def _table(draft: Draft, cells: list[Line], delimiter: str) -> Iterator[Draft | FormatError]:
    """Every field as a cell, and without the empty ones that may be indentation or padding."""
    texts = [row.text for row in draft.rows]
    whole = "".join(texts)
    # Where zeros are written or nothing else is covered, a first tab is far more often a cell.
    may_be_indented = "0" not in whole and whole.strip("\t 12345678F")
    is_indented = delimiter == "\t" and may_be_indented and all(text[:1] == "\t" for text in texts)
    yield from _rectangles(draft.but(cells, cut=TABLE), 1 if is_indented else 0)
    if any(" " in text.split(delimiter) for text in texts):  # A blank cell is not empty here.
        rows = [Line(n, text.strip(delimiter)) for n, text in draft.rows if text.strip(delimiter)]
        if rows != draft.rows and len({row.text.count(delimiter) for row in rows}) == 1:
            yield from cuts(draft.but(rows))


def _spaces(draft: Draft) -> Iterator[Draft | FormatError]:
    """Spaces as no cells at all, as cells in every column, and as cells at even steps."""
    rows = draft.rows
    texts = [row.text for row in rows if row.text.strip()]
    whole = "".join(texts)
    tokens = [row.text.split() for row in rows]
    spaced = _joined(rows, tokens)
    is_exercism = not whole.strip("* ")
    is_spaced, is_parted = isinstance(spaced, list), max(map(len, tokens)) > 1
    gaps = [len(set(re.findall(" +", text.strip()))) for text in texts if "-1" not in text]
    spaced_rows = sum(len(cells) == len("".join(cells)) > 1 for cells in tokens)
    if isinstance(spaced, FormatError) and 2 * spaced_rows > len(rows):
        yield spaced  # Most rows are spaced, so the slip is in one that is not.
    if is_spaced and min(gaps, default=0) > 1 and not draft.header:
        yield FormatError(f"a gap runs down the grid from line {rows[0].number}{SIDE_BY_SIDE}")
    elif not is_exercism and (is_spaced or not is_parted):
        width = min(map(len, texts))
        indents = {len(t) - len(t.lstrip()) for _, t in rows if t.strip() or len(t) >= width}
        # A row that is just one space out of line may start with a blank, and end with a slip.
        if max(indents) - min(indents) != 1 or "0" in whole or "." in whole:
            cells = spaced if isinstance(spaced, list) else rows
            cells = [Line(number, text.strip()) for number, text in cells]
            yield from _rectangles(draft.but(cells, len(indents) > 1, cut=is_spaced), 0)
    # No game has a blank zero beside every symbol.
    if is_exercism or (any(" " in text for _, text in rows) and not (is_spaced and is_parted)):
        yield from _rectangles(draft, _INDENT)
    if " " in whole and is_spaced:
        yield from _stepped(draft, texts, is_exercism)
    yield FormatError(f"the rows from line {rows[0].number} are out of line with each other")


def _stepped(draft: Draft, texts: list[str], is_exercism: bool) -> Iterator[Draft | FormatError]:
    """Spaced cells of which some are blank, if all the symbols keep to one step."""
    # No loop runs for each column, so that a vast line is refused quickly.
    columns = map("".join, zip_longest(*texts, fillvalue=" "))
    inked = list(compress(count(), map(str.strip, columns)))
    step = gcd(2 * is_exercism, *map(sub, inked[1:], inked)) or 2
    first = inked[0] % step
    cells = [Line(number, text[first::step]) for number, text in draft.rows]
    if is_exercism:  # It has no numbers to tell, and a few mines may keep to a step by chance.
        is_exact = not first and all(len(text) % 2 for _, text in draft.rows if text)
        is_shown = "".join(texts).count("*") >= _MINES_TO_SHOW_SPACING
        may_be_spaced = is_shown or (is_exact and set(texts) != {"* *"})
    else:
        may_be_spaced = any(" " in text for _, text in cells)
    if step > 1 and may_be_spaced:
        yield from _rectangles(draft.but(cells, cut=SPACED), _INDENT // step)


def _joined(rows: list[Line], fields: list[list[str]]) -> list[Line] | FormatError:
    """One character a field. There are few different ones, so each is tidied once."""
    tidy: dict[str, str] = {}
    joined = []
    for (number, text), cells in zip(rows, fields, strict=True):
        for field in [each for each in dict.fromkeys(cells) if each not in tidy]:
            cell = _DECIMAL.sub(r"\1", _QUOTED.sub(r"\2", field).strip() or " ")
            if len(cell) > 1 and cell != "-1":
                place = f"line {number}, column {cells.index(field) + 1}"
                return FormatError(f"unexpected {brief(cell)} at {place} of the grid")
            tidy[field] = MINUS_ONE if cell == "-1" else cell
        joined.append(
            Line(number, "".join(map(tidy.__getitem__, cells)) if text.strip(" ") else "")
        )
    return joined


def _rectangles(draft: Draft, indent: int) -> Iterator[Draft | FormatError]:
    """Each blank margin as cells, and as none. `indent` cells of the left one may be either."""
    texts = [row.text for row in draft.rows]
    width, height, *_ = draft.header or (0, 0)
    # The columns from `start` to `end` hold every symbol, and so do the `inked` rows.
    end = max(len(text.rstrip()) for text in texts) or max(map(len, texts))
    # Above and below a grid, only a line that reaches as far as its symbols can be a row.
    kept = [at for at, text in enumerate(texts) if len(text) >= end or text.strip()]
    inked = [at for at in kept if texts[at].strip()] or kept
    start = min(len(texts[at]) - len(texts[at].lstrip()) for at in inked) % (end or 1)
    outer = draft.rows[kept[0] : kept[-1] + 1]
    shortest, longest = min(len(row.text) for row in outer), max(len(row.text) for row in outer)
    fault = _fault(outer, width, height)
    ragged = fault if shortest < max(longest, width) else ""
    # Each place for an edge, and the doubt of what lies beyond it.
    lefts = {start: 1, longest - width: 1} | {indent: 0, 0: 0}
    rights = {end: int(shortest == longest), max(end, shortest): 0, longest: 0}
    if indent == _INDENT and not any("*" in text for text in texts):
        rights[longest - _LINE_BREAK] = 0
    tops, bottoms = {inked[0]: 1, kept[0]: 0}, {inked[-1]: 1, kept[-1]: 0}
    for left, top, bottom in product(sorted(lefts), sorted(tops), bottoms):
        for right in [left + width] if width else rights:
            holds_every_symbol = 0 <= left <= start < end <= right < 10 * longest
            if not holds_every_symbol or height not in (0, bottom + 1 - top):
                continue
            cells = [Line(n, text[left:right]) for n, text in draft.rows[top : bottom + 1]]
            missing = sum(right - left - len(row.text) for row in cells)
            if not missing or (missing < _MOST_FILLED and any(" " in row.text for row in cells)):
                cells = [Line(number, text.ljust(right - left)) for number, text in cells]
                doubt = lefts[left] + rights.get(right, 1) + tops[top] + bottoms[bottom]
                note = _MARGIN_NOTE * (
                    (left, right, top, bottom) != (start, end, inked[0], inked[-1])
                )
                yield draft.but(cells, doubt, _RAGGED_NOTE if ragged else note, ragged=ragged)
    yield FormatError(fault)


def _fault(rows: list[Line], width: int, height: int) -> str:
    """Why some rows are no rectangle, or none of a size that is stated."""
    if height not in (0, len(rows)):
        cause = f"the header says {height} rows, but {len(rows)} follow, up to line {rows[-1][0]}"
        return f"the text is cut off: {cause}" if len(rows) < height else cause
    lengths = [len(row.text) for row in rows]
    usual = width or Counter(lengths).most_common(1)[0][0]
    odd = next((row for row in rows if len(row.text) != usual), rows[0])
    source = "the header says" if width else f"line {rows[lengths.index(usual)].number} has"
    fault = "the text is cut off" if odd is rows[-1] and len(odd.text) < usual else "ragged rows"
    return f"{fault}: line {odd.number} has {len(odd.text)} cells, but {source} {usual}"
