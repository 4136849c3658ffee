"""Facts: the lines that give a grid's size, its total of mines, or the sides that are cut off."""

import re
from bisect import bisect
from typing import NamedTuple

from sapper._base import SIZE_PATTERN, TOTAL_PATTERN, Header, Sides, board_size, checked_sides
from sapper.errors import FormatError, InvalidSpec
from sapper.formats._lines import Line
from sapper.formats._reading import Reading
from sapper.formats.posted.lines._words import SOME_WORD, has_words, ink

_NUMBERS = re.compile(r'[\s"]*[0-9]{1,9}(?:[\s,;"xX]+[0-9]{1,9}){0,2}[\s,;"]*')
_LIKE_A_FACT = re.compile(r"(?i)\d\s*[x\u00d7]\s*\d|mine|total")
_COUNT = "([0-9]{1,18})"
_SIZE_IN_TITLE = re.compile(
    rf"(?i)(?<![\w.]){SIZE_PATTERN}(?:{TOTAL_PATTERN}|(?:,|\s+with)?\s+{_COUNT}\s+mines)\b"
    r"(?![0-9.]*\s*%)"  # 30x16/20% is a density, and no total.
    rf"(?:[\s,;]+start[\s(]+{_COUNT}[\s,;]+{_COUNT})?"
)
_TOTAL = re.compile(
    rf"(?i)(?:total mines|mines|total)[\s:=,;]+{_COUNT}|{_COUNT}\smines?(?: in all)?"
)
_LEFT = "(?:left|remaining)"
_MINES_LEFT = re.compile(
    rf"(?i)(?:mines[ _]{_LEFT}|remaining[ _]mines)[\s:=,;]+(-?[0-9]{{1,18}})"
    rf"|{_COUNT}\s+mines? {_LEFT}"
)
# The end of the header of a part. A sheet or a mail program may have changed what parts its words.
_SIDE = r"(?:top|right|bottom|left|all)\b"
_SIDES = rf"(?:\W+(?:and\W+)?{_SIDE})+"
_PART = re.compile(
    rf"(?i)(?<=\d)(?=\W+(?:partial|cut))(\W+partial\b)?(?:\W+cut\W?off({_SIDES}))?(?<!\d)"
)
_GOES_ON = r"board\W+may\W+go\W+on\W+at\W+the"  # As a report of `sapper analyze` has it.
_CUT_OFF = re.compile(
    rf"(?i)(?:cut[-\u2010-\u2015]\s*off|(?:\d|partial)\W+cut\s*off|{_GOES_ON})({_SIDES})"
)
_BROKEN_CUT_OFF = re.compile(rf"(?i)\dx\d[\d/]*+\W+(?:partial\W+)?cut-off(?!{_SIDES}+(?!,[a-z]))")
_LONGEST = 200


class MinesLeft(NamedTuple):
    """What a game's counter shows: the total, less the flags."""

    mines: int


class Stated(NamedTuple):
    """What the facts beside a grid say, and the lines of those that another fact overrules."""

    header: Header | None = None
    total: int | None = None
    mines_left: int | None = None
    overruled: tuple[int, ...] = ()


def numbers_in(text: str) -> list[int]:
    """The one, two or three bare numbers that a line is."""
    return list(map(int, re.findall("[0-9]+", text))) if _NUMBERS.fullmatch(text) else []


def is_fact(text: str) -> bool:
    """Whether a line can be read as a size or a total. One like `1x2x1` may yet be a row."""
    if len(ink(text)) > _LONGEST or not _LIKE_A_FACT.search(text):
        return False
    try:
        return _fact_in(text) is not None
    except InvalidSpec:  # Too large, which is said if it turns out to be no row.
        return True


def without_fact(text: str) -> str:
    """A fact's line with a word in its place. `1x2x1` among words stays: it may be cells."""
    if _is_bare(text):
        return SOME_WORD
    if re.search("(?i)[/\u00d7]|mine|total", text):
        for fact in (_SIZE_IN_TITLE, _MINES_LEFT, _TOTAL):
            text = fact.sub(SOME_WORD, text)
    return text


def by_row(facts: list[Line], runs: list[list[Line]], empty: list[Line]) -> dict[Line, list[Line]]:
    """The facts, by the first or last row of the grid that each is about.

    A fact is about the grid in its own paragraph. Failing that, it is about the next grid, unless
    the facts are captions, with a grid before the first of them and none after the last.
    """
    if not facts or not runs:
        return {}
    inked = [[row for row in run if ink(row.text)] or run for run in runs]
    tops = [run[0] for run in inked]
    are_captions = facts[0] > tops[0] and facts[-1] > tops[-1]
    found: dict[Line, list[Line]] = {}
    for fact in facts:
        at = bisect(tops, fact)
        above, below = [inked[at - 1][-1]] if at else [], tops[at : at + 1]
        sides = above + below if are_captions else below + above
        in_paragraph = [row for row in sides if bisect(empty, row) == bisect(empty, fact)]
        found.setdefault((in_paragraph or sides)[0], []).append(fact)
    return found


def stated(rows: list[Line], facts: dict[Line, list[Line]]) -> Stated:
    """What is said of some rows. A bare header counts before a title, and both before a total."""
    lines = [line for row in rows for line in facts.get(row, ())]
    bare = [line for line in lines if _is_bare(line.text)]
    if len(bare) > 1 and bare[-1] > rows[-1]:
        raise FormatError(f"the text is cut off: no rows follow line {bare[-1].number}")
    said = {line.number: _fact_in(line.text) for line in bare + lines}
    header = next((fact for fact in said.values() if isinstance(fact, Header)), None)
    totals = {fact for fact in said.values() if isinstance(fact, int)}
    counters = {fact for fact in said.values() if isinstance(fact, MinesLeft)}
    if header and header.mines is not None:
        totals = {header.mines}
    if len(totals or counters) > 1:
        raise FormatError(f"the grid at line {rows[0].number} is given two totals")
    total = min(totals, default=None)
    counter = None if totals else min(counters, default=None)
    overruled = tuple(number for number in said if said[number] not in (header, total, counter))
    return Stated(header, total, counter.mines if counter else None, overruled)


def sides_named_in(text: str) -> Sides:
    """The sides that a text says are cut off."""
    return _sides_in(" ".join(_CUT_OFF.findall(text)))


def require_cut_off_kept(lines: list[Line], readings: list[Reading]) -> None:
    """Refuses a text that says `cut-off top` where no header was read with it.

    To take a part for a whole board would make Sapper call mines safe.
    """
    text = "\n".join(line.text for line in lines)
    if "off" not in text.lower() and "may" not in text:  # Much quicker to see in a long text.
        return
    kept = [set(reading.position.cut_off) for reading in readings if reading.position]
    lost = list(_BROKEN_CUT_OFF.finditer(text))
    for said in _CUT_OFF.finditer(text):
        if not any(sides.issuperset(_sides_in(said[1])) for sides in kept):
            lost.append(said)
    if lost:
        number = lines[text.count("\n", 0, lost[0].end())].number
        raise FormatError(
            f"line {number} says that sides are cut off, but not in a header that Sapper can "
            "read: write it as `5x3/10 cut-off top,left` right above the rows, or give the "
            "sides with --cut-off (cut_off= in Python)"
        )


def _is_bare(text: str) -> bool:
    """Whether a line has no word that a header has not."""
    return not has_words(_PART.sub("", text).replace("start", ""))


def _fact_in(text: str) -> Header | MinesLeft | int | None:
    """What a line states, though a spreadsheet or Markdown was at it."""
    if (part := _PART.search(text)) and (header := _size_of_part(text[: part.start()])):
        return header._replace(partial=bool(part[1]), cut_off=_sides_in(part[2] or ""))
    text = text.strip(" \t,;\"'|[]")
    if _is_bare(text):
        if "/" in text:
            text = re.sub(r'(?<=\d)[;\t"]+(?=\d)', ",", text.strip("#* "))
        return Header.parse(text)
    if size := _SIZE_IN_TITLE.search(text):
        start = (int(size[5]), int(size[6])) if size[5] else None
        return Header(*board_size(int(size[1]), int(size[2])), int(size[3] or size[4]), start)
    text = text.strip("#*.() \t,;\"'|")
    if left := _MINES_LEFT.fullmatch(text):
        return MinesLeft(int(left[1] or left[2]))
    total = _TOTAL.fullmatch(text)
    return int(total[1] or total[2]) if total else None


def _size_of_part(before: str) -> Header | None:
    """The size that stands right before `partial` or `cut-off`."""
    size = re.search(rf"(?i)(?<![\w.]){SIZE_PATTERN}(?:{TOTAL_PATTERN})?$", before)
    return Header.parse(size[0]) if size else None


def _sides_in(text: str) -> Sides:
    names = re.findall(_SIDE, text.lower())
    return checked_sides("all" if "all" in names else names)
