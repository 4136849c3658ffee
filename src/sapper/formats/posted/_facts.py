"""Sizes and totals: how they are written, and which grid each is of."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import permutations

from sapper._base import SIZE_PATTERN, TOTAL_PATTERN, Header, board_size
from sapper.errors import FormatError, InvalidSpec
from sapper.formats._lines import Line
from sapper.formats.posted._drafts import Draft
from sapper.formats.posted._words import has_words, ink, outline

_NUMBERS = re.compile(r'[\s"]*[0-9]{1,9}(?:[\s,;"xX]+[0-9]{1,9}){0,2}[\s,;"]*')
_LIKE_A_FACT = re.compile(r"(?i)\d\s*[x\u00d7\ufffd]\s*\d|mine|total")
_SIZE_IN_TITLE = re.compile(
    rf"(?i)(?<![\w.]){SIZE_PATTERN}(?:{TOTAL_PATTERN}|(?:,|\s+with)?\s+([0-9]{{1,18}})\s+mines)\b"
    r"(?:[\s,;]+start[\s(]+([0-9]{1,18})[\s,;]+([0-9]{1,18}))?"
)
_TOTAL = re.compile(
    r"(?i)(?:total mines|mines|total)[\s:=,;]+([0-9]{1,18})|([0-9]{1,18})\s+mines?(?: in all)?"
)


def _is_bare(text: str) -> bool:
    """Whether a line has no word that a header has not."""
    return not has_words(text.replace("start", ""))


def numbers_in(text: str) -> list[int]:
    """The one, two or three bare numbers that a line is."""
    return list(map(int, re.findall("[0-9]+", text))) if _NUMBERS.fullmatch(text) else []


def is_fact(text: str) -> bool:
    """Whether a line can be read as a size or a total. One like `1x2x1` may yet be a row."""
    if len(ink(text)) > 200 or not _LIKE_A_FACT.search(text):
        return False
    try:
        return _fact_in(text) is not None
    except InvalidSpec:  # Too large, which is said if it turns out to be no row.
        return True


def _fact_in(text: str) -> Header | int | None:
    """The header or the total that a line states, though a spreadsheet or Markdown was at it."""
    text = text.strip(" \t,;\"'|[]").replace("\ufffd", "x")  # An older encoding's times sign.
    if _is_bare(text):
        if "/" in text:
            text = re.sub(r'(?<=\d)[;\t"]+(?=\d)', ",", text.strip("#* "))
        return Header.parse(text)
    if size := _SIZE_IN_TITLE.search(text):
        start = (int(size[5]), int(size[6])) if size[5] else None
        return Header(*board_size(int(size[1]), int(size[2])), int(size[3] or size[4]), start)
    total = _TOTAL.fullmatch(text.strip("#*.() \t,;\"'|"))
    return int(total[1] or total[2]) if total else None


def without_fact(text: str) -> str:
    """A fact's line with a word in its place. `1x2x1` among words stays: it may be cells."""
    if _is_bare(text):
        return "word"
    is_sure = re.search("(?i)[/\u00d7\ufffd]|mine|total", text)
    plain = _TOTAL.sub("word", _SIZE_IN_TITLE.sub("word", text.replace("\ufffd", "x")))
    return plain if is_sure else text


def by_row(facts: list[Line], runs: list[list[Line]], empty: list[Line]) -> dict[Line, list[Line]]:
    """A fact is of the grid in its paragraph, and else of the next, unless all are captions."""
    inked = [[row for row in run if ink(row.text)] or run for run in runs]
    tops = [run[0] for run in inked]
    found: dict[Line, list[Line]] = {}
    for fact in facts if runs else ():
        at = bisect(tops, fact)
        above, below = [inked[at - 1][-1]] if at else [], tops[at : at + 1]
        are_captions = facts[0] > tops[0] and facts[-1] > tops[-1]
        sides = above + below if are_captions else below + above
        in_paragraph = [row for row in sides if bisect(empty, row) == bisect(empty, fact)]
        found.setdefault((in_paragraph or sides)[0], []).append(fact)
    return found


def stated(rows: list[Line], facts: dict[Line, list[Line]]) -> Draft:
    """Some rows with their header and total. A bare header counts before a title."""
    lines = [line for row in rows for line in facts.get(row, ())]
    bare = [line for line in lines if _is_bare(line.text)]
    if len(bare) > 1 and bare[-1] > rows[-1]:
        raise FormatError(f"the text is cut off: no rows follow line {bare[-1].number}")
    said = {line.number: _fact_in(line.text) for line in bare + lines}
    header = next((fact for fact in said.values() if isinstance(fact, Header)), None)
    totals = {fact for fact in said.values() if isinstance(fact, int)}
    if header and header.mines is not None:
        totals = {header.mines}
    if len(totals) > 1:
        raise FormatError(f"the grid at line {rows[0].number} is given two totals")
    total = min(totals, default=None)
    overruled = tuple(number for number in said if said[number] not in (header, total))
    return Draft(rows, header, total, skipped=overruled)


def with_numbers_on_top(draft: Draft) -> Iterator[Draft]:
    """Bare numbers on top may be a row, a size in any order or, above parted cells, a total."""
    (_, top), *rows = draft.rows
    numbers = numbers_in(top)
    is_ordered = bool(numbers) and "x" in top.lower()
    if len(numbers) == 1 and re.fullmatch("c(?:[^c]+c)+[,;]*", outline(rows[0].text)):
        yield draft.but(rows, total=numbers[0])
    elif len(numbers) > 1:
        is_like_a_row = outline(top) == outline(rows[0].text)
        if not is_like_a_row and numbers_in(rows[-1].text) == [0, 0]:
            rows = rows[:-1]  # The UVa kata ends so.
        for width, height, *total in [numbers] if is_ordered else sorted({*permutations(numbers)}):
            if width and height and (is_ordered or height == len(rows) > is_like_a_row):
                sized = draft.but(rows, is_like_a_row and not is_ordered)
                yield sized._replace(header=Header(width, height), total=[*total, draft.total][0])
    yield draft.but(draft.rows, is_ordered)
