"""Where the edges of a grid lie, if it has blanks at its sides that may be cells or a margin."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats.posted.cells._draft import TABLE, Draft, Outcome

# What Markdown puts before a line of code, and after a line to break it.
MARKDOWN_INDENT, _MARKDOWN_BREAK = 4, 2
_MARGIN_NOTE, _RAGGED_NOTE = "took the blanks at its sides for cells", "evened out ragged rows"
_EMPTY_NOTE = "left out the empty columns at its side"
# Filling out short rows must not let a few bytes ask for a vast board.
_MOST_FILLED = 1_000_000


def rectangles(draft: Draft, indent: int) -> Iterator[Outcome]:
    """Each blank margin as cells, and as none. `indent` cells of the left one may be either."""
    texts = [row.text for row in draft.rows]
    width, height = draft.size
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

    # Each place for an edge, with a doubt of 1 if the blanks beyond it could be cells.
    lefts = {start: 1, longest - width: 1} | {indent: 0, 0: 0}
    rights = {end: int(shortest == longest), max(end, shortest): 0, longest: 0}
    if indent == MARKDOWN_INDENT and "*" not in draft.cells:
        rights[longest - _MARKDOWN_BREAK] = 0
    if draft.is_ruled and not width:
        lefts, rights = {0: 0}, {longest: 0}
    tops, bottoms = {inked[0]: 1, kept[0]: 0}, {inked[-1]: 1, kept[-1]: 0}

    for left, top, bottom in product(sorted(lefts), sorted(tops), bottoms):
        for right in [left + width] if width else rights:
            holds_every_symbol = 0 <= left <= start < end <= right < 10 * longest
            is_as_high = height in (0, bottom + 1 - top)
            rows = draft.rows[top : bottom + 1]
            if holds_every_symbol and is_as_high and (cells := _filled_out(rows, left, right)):
                doubt = lefts[left] + rights.get(right, 1) + tops[top] + bottoms[bottom]
                has_margin = (top, bottom) != (inked[0], inked[-1]) or (
                    (left, right) != (start, end) and not draft.is_ruled
                )
                note = _RAGGED_NOTE if ragged else _MARGIN_NOTE if has_margin else ""
                is_narrowed = draft.cut == TABLE and right - left < longest
                notes = (*draft.notes, note, _EMPTY_NOTE if is_narrowed else "")
                yield draft.but(cells, doubt, ragged=ragged)._replace(notes=notes)
    yield FormatError(fault)


def _filled_out(rows: list[Line], left: int, right: int) -> list[Line]:
    """The cells between two columns. Short rows get blanks, but only in a grid that has some."""
    cells = [Line(number, text[left:right]) for number, text in rows]
    missing = sum(right - left - len(row.text) for row in cells)
    if missing and (missing >= _MOST_FILLED or not any(" " in row.text for row in cells)):
        return []
    return [Line(number, text.ljust(right - left)) for number, text in cells]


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
