"""Each way to cut rows into cells. A space may part cells, be one, or lie outside the grid."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product, zip_longest

from sapper._base import brief
from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats.posted._dialects import MINUS_ONE, SPACED, TABLE
from sapper.formats.posted._drafts import Draft

SIDE_BY_SIDE = " (if boards stand side by side, put one below the other)"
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
    rows, whole, faults = draft.rows, "".join(row.text for row in draft.rows), []
    for delimiter in sorted(filter(whole.count, ",;|\t"), key=whole.count, reverse=True):
        fields = [row.text.split(delimiter) for row in rows]
        filled = list(filter(any, zip_longest(*fields, fillvalue="")))
        if len(filled) == 1 and max(len(field.strip("\"'")) for field in filled[0]) > 1:
            rows = [Line(row.number, text) for row, text in zip(rows, filled[0], strict=True)]
        elif isinstance(table := _joined(rows, fields), FormatError):
            # A delimiter that most rows lack is the fault of the line that has it.
            faults += [table] * (2 * sum(len(each) > 1 for each in fields) >= len(rows))
        else:
            # A tab may be indentation, but among covered cells it is far more often one of them.
            may_indent = delimiter == "\t" and "0" not in whole and whole.strip("\t 12345678F")
            indent = int(bool(may_indent) and all(text.startswith("\t") for _, text in rows))
            return _rectangles(draft.but(table, cut=TABLE), indent)
    rows = [Line(number, _QUOTED.sub(r"\2", text)) for number, text in rows]
    return iter(faults) if faults else _spaces(draft.but(rows))


def _spaces(draft: Draft) -> Iterator[Draft | FormatError]:
    """Spaces as no cells at all, as cells in every column, and as cells in every second one."""
    rows, texts = draft.rows, [row.text for row in draft.rows if row.text.strip()]
    whole, tokens = "".join(texts), [row.text.split() for row in rows]
    is_exercism, spaced = not whole.strip("* "), _joined(rows, tokens)
    is_spaced, is_parted = isinstance(spaced, list), max(map(len, tokens)) > 1
    gaps = [len(set(re.findall(" +", text.strip()))) for text in texts if "-1" not in text]
    if is_spaced and min(gaps, default=0) > 1 and not draft.header:
        yield FormatError(f"a gap runs down the grid from line {rows[0].number}{SIDE_BY_SIDE}")
    elif not is_exercism and (is_spaced or not is_parted):
        width, cells = min(map(len, texts)), spaced if isinstance(spaced, list) else rows
        indents = {len(t) - len(t.lstrip()) for _, t in rows if t.strip() or len(t) >= width}
        # A row that is just one space out of line may start with a blank, and end with a slip.
        if max(indents) - min(indents) != 1 or "0" in whole or "." in whole:
            cells = [Line(number, text.strip()) for number, text in cells]
            yield from _rectangles(draft.but(cells, len(indents) > 1, cut=is_spaced), 0)
    # No game has a blank zero beside every symbol.
    if is_exercism or (any(" " in text for _, text in rows) and not (is_spaced and is_parted)):
        yield from _rectangles(draft, _INDENT)
    for first in (0, 1):
        is_exact = not first and all(len(t) % 2 for _, t in rows if t) and {*texts} != {"* *"}
        may_be_spaced = not is_exercism or is_exact or whole.count("*") >= _MINES_TO_SHOW_SPACING
        if " " in whole and may_be_spaced and not any(t[1 - first :: 2].strip() for t in texts):
            cells = [Line(number, text[first::2]) for number, text in rows]
            if is_exercism or any(" " in text for _, text in cells):
                yield from _rectangles(draft.but(cells, cut=SPACED), _INDENT // 2)
    yield FormatError(f"the rows from line {rows[0].number} are out of line with each other")


def _joined(rows: list[Line], fields: list[list[str]]) -> list[Line] | FormatError:
    """One character a field. There are few different ones, so each is tidied once."""
    tidy, joined = dict[str, str](), []
    for (number, text), cells in zip(rows, fields, strict=True):
        for field in (field for field in dict.fromkeys(cells) if field not in tidy):
            cell = _DECIMAL.sub(r"\1", _QUOTED.sub(r"\2", field).strip() or " ")
            if len(tidy.setdefault(field, MINUS_ONE if cell == "-1" else cell)) > 1:
                place = f"line {number}, column {cells.index(field) + 1}"
                return FormatError(f"unexpected {brief(cell)} at {place} of the grid")
        joined.append(Line(number, text.strip(" ") and "".join(map(tidy.__getitem__, cells))))
    return joined


def _rectangles(draft: Draft, indent: int) -> Iterator[Draft | FormatError]:
    """Each blank margin as cells, and as none. `indent` cells of the left one may be either."""
    rows, (width, height, *_) = draft.rows, draft.header or (0, 0)
    end = max(len(text.rstrip()) for _, text in rows) or max(len(text) for _, text in rows)
    # Above and below a grid, only a line that reaches as far as its symbols can be a row.
    kept = [at for at, (_, text) in enumerate(rows) if len(text) >= end or text.strip()]
    inked = [at for at in kept if rows[at].text.strip()] or kept
    margin = min(len(rows[at].text) - len(rows[at].text.lstrip()) for at in inked) % (end or 1)
    outer = rows[kept[0] : kept[-1] + 1]
    shortest, longest = min(len(text) for _, text in outer), max(len(text) for _, text in outer)
    fault = _fault(outer, width, height)
    ragged = fault if shortest < max(longest, width) else ""
    # Each place for an edge, and the doubt of what lies beyond it.
    lefts = {margin: 1, longest - width: 1} | {indent: 0, 0: 0}
    rights = {end: int(shortest == longest), max(end, shortest): 0, longest: 0}
    if indent == _INDENT and not any("*" in text for _, text in outer):
        rights[longest - _LINE_BREAK] = 0
    tops, bottoms = {inked[0]: 1, kept[0]: 0}, {inked[-1]: 1, kept[-1]: 0}
    for left, top, bottom in product(sorted(lefts), sorted(tops), bottoms):
        for right in [left + width] if width else rights:
            holds_every_symbol = 0 <= left <= margin < end <= right < 10 * longest
            if holds_every_symbol and height in (0, bottom + 1 - top):
                cells = [Line(number, text[left:right]) for number, text in rows[top : bottom + 1]]
                missing = (right - left) * len(cells) - sum(len(text) for _, text in cells)
                if not missing or (missing < _MOST_FILLED and any(" " in t for _, t in cells)):
                    note = "took the blanks at its sides for cells" * (left < margin or right > end)
                    cells = [Line(number, text.ljust(right - left)) for number, text in cells]
                    doubt = lefts[left] + rights.get(right, 1) + tops[top] + bottoms[bottom]
                    note = "evened out ragged rows" if ragged else note
                    yield draft.but(cells, doubt, note, ragged=ragged)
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
