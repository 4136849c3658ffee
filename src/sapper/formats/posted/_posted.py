"""From the lines of a text to its boards: which are rows, and which rows make one grid."""

import re
from bisect import bisect
from collections.abc import Container, Iterator, Sequence
from itertools import dropwhile, groupby, pairwise, permutations, takewhile
from operator import not_
from typing import NamedTuple

from sapper._base import Header, brief
from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats._reading import Reading, about, noted
from sapper.formats.posted import _lists, _words
from sapper.formats.posted._choice import Wanted, choose
from sapper.formats.posted._drafts import Draft, columns_in
from sapper.formats.posted._words import has_words, ink, is_stroke, numbers_in, outline, row_in

# What Sapper prints beside a board: a table of chances, and a report's lines with their wrapping.
_REPORT = re.compile(
    r"(?m)^ *Chance of a m.*(?:\n.*\S.*)*|^ *(?:Board[ \d,:]+x\d+/\d+,|Position:? +\d+x\d+,"
    r"|Move 1: ).*(?:\n(?: {6,}\S|[A-Z][a-z]{3}).*)*"
)
# So many rows show how a grid is written.
_SAMPLE = 30
_LIKE_A_FACT = re.compile(r"(?i)\d\s*[x\u00d7\ufffd]\s*\d|mine|total")
_NO_ROW = Line(0, "")


class _Post(NamedTuple):
    # The stretches with no words in them. Each holds one grid or more.
    runs: list[list[Line]]
    # Sizes and totals, by the row that they stand beside.
    facts: dict[Line, list[Line]]
    # The rows that may be none, and those that had words beside them.
    doubtful: set[Line]
    remarks: set[Line]
    skipped: list[int]


def read_all(lines: list[Line], wanted: Wanted, required: bool = True) -> list[Reading]:
    """The boards in a text. There is at least one, if that is `required`."""
    post = _account_for(lines := _lists.unlisted(lines), required)
    if required and not post.runs:
        if not (written := [line for line in lines if line.text.strip()]):
            raise FormatError("the input is empty")
        text = brief(written[0].text.strip())
        if wanted.header or any(_is_fact([_NO_ROW, line, _NO_ROW], 1) for line in written):
            raise FormatError(f"the text is cut off: no rows follow line {written[-1].number}")
        raise FormatError(f"no board or position was found: line {written[0].number} is {text}")
    for first, *more in post.runs:
        if not (more or first in post.facts or len(post.runs) == 1):
            raise FormatError(f"line {first.number} might be cells, but stands alone")
    found = [board for run in post.runs for board in _boards(run, post, wanted)]
    readings = [noted(reading, "skipped {}", post.skipped) for _, reading in found[:1]]
    empty = {number for number, text in lines if not text}
    for (end, _), (_, reading) in pairwise(found):
        what = "empty" if end in empty else "not a row"
        readings.append(noted(reading, f"{{}} is {what}, and is taken to end a board", [end]))
    return readings


def read(lines: list[Line], wanted: Wanted) -> Reading:
    """The grid inside a file of another format."""
    first, *more = read_all(lines, wanted)
    if more:
        raise FormatError(f"{len(more) + 1} grids follow line {lines[0].number}, where one belongs")
    return first


def require_no_cells(lines: list[Line]) -> list[int]:
    """The numbers of the lines that another format has no use for, which must hold no grid."""
    post = _account_for(lines, required=False)
    if post.runs:
        raise FormatError(f"line {post.runs[0][0].number} might be cells of another board")
    return post.skipped


def _account_for(given: list[Line], required: bool) -> _Post:
    """Unless a grid is `required`, a line that stands alone is not taken for one without cause."""
    whole = "\n".join(_words.without_markup(text) for _, text in given)
    texts = _REPORT.sub(lambda report: re.sub(".+", "report", report[0]), whole).split("\n")
    lines = [_NO_ROW, *map(Line, (number for number, _ in given), texts), _NO_ROW]
    facts = {line for at, line in enumerate(lines) if _is_fact(lines, at)}
    worded = {line for line in lines if has_words(line.text) and not columns_in(line.text)} - facts
    # `rows` keeps step with `lines`. Words and facts leave a hole, which a judgement may fill.
    rows = [_NO_ROW if line in facts or line in worded else line for line in lines]
    doubtful: set[Line] = set()

    def judge(line: Line, near: list[str], is_apart: bool, may_doubt: bool) -> Line:
        near = [text for text in near if not is_stroke(text)] or near
        text, is_sure = row_in(line.text, near, is_apart and len(near) > 1)
        if text and may_doubt and not is_sure:
            doubtful.add(Line(line.number, text))
        return Line(line.number, text) if is_sure or (text and may_doubt) else _NO_ROW

    for step in (-1, 1):  # A line of words is judged by the rows above it, and then below.
        for at in range(len(rows))[::-step]:
            if rows[at] is _NO_ROW and lines[at] in worded:
                touches, is_between = bool(rows[at + step].text), rows[at - step].text
                if (near := _near(rows, at, step, doubtful)) and (touches or not is_between):
                    rows[at] = judge(lines[at], near, not touches, touches and not is_between)
    rows = list(_without_rules(rows, doubtful, required))
    # A line that stands alone is judged in the same way, by its neighbours or the largest grid.
    parts = [[row.text for row in part] for _, part in groupby(rows, lambda row: not row.text)]
    largest = max(parts, key=lambda part: len("".join(part)), default=[])[:_SAMPLE]
    headed = {fact.number + 1 for fact in facts}
    for at, row in enumerate(rows):
        if row.text and not (rows[at - 1].text or rows[at + 1].text):
            sides = filter(None, (_near(rows, at, -1), below := _near(rows, at, 1)))
            near = min(sides, key=lambda side: abs(len(side[0]) - len(row.text)), default=below)
            is_size = below and numbers_in(row.text)[1:]
            if not (is_size or row.number in headed or (required and largest == [row.text])):
                sample = near or (largest if largest[1:] and largest[0] else ["?" * 10] * 2)
                rows[at] = judge(row, sample, True, True)
    groups = (list(group) for _, group in groupby(rows, lambda row: row is _NO_ROW))
    spans = ((run, [at for at, row in enumerate(run) if row.text]) for run in groups)
    every = [run[written[0] : written[-1] + 1] for run, written in spans if written]
    sure = [run for run in every if any(ink(row.text) for row in set(run) - doubtful)]
    runs = sure or every[:required]
    kept = {row for run in runs for row in run}
    used = {line.number for line in kept.union(facts if runs else ())}
    skipped = [number for number, text in lines if number not in used and ink(text)]
    by_row = _by_row(sorted(facts), runs, [line for line in given if not line.text])
    return _Post(runs, by_row, doubtful, kept.difference(given), skipped)


def _is_fact(lines: list[Line], at: int) -> bool:
    """A row is none, though a fact stands beside it. Nor is `1x2x1`, which may yet be a header."""
    if len(ink(text := lines[at].text)) > 200 or not _LIKE_A_FACT.search(text):
        return False
    is_surely_stated = re.search("(?i)[/\u00d7\ufffd]|mine|total", text)
    rest = _words.without_fact(text) if is_surely_stated else text
    for other in _near(lines, at, -1)[:1] + _near(lines, at, 1)[:1]:
        row, other = (row_in(each, [other], False)[0] for each in (rest, other))
        is_alike = len(row) == len(other) or outline(row) == outline(other.rstrip(",;"))
        if ink(row) and is_alike and not (is_surely_stated and row == rest):
            return False
    return _words.fact_in(text) is not None


def _near(rows: list[Line], at: int, step: int, unless: Container[Line] = ()) -> list[str]:
    """The start of the next paragraph above or below, if no words come first."""
    places = range(at + step, at + step * _SAMPLE, step)
    plain = takewhile(lambda row: row is not _NO_ROW, map(rows.__getitem__, places))
    return list(takewhile(bool, dropwhile(not_, (row.text for row in plain if row not in unless))))


def _without_rules(rows: list[Line], doubtful: set[Line], required: bool) -> Iterator[Line]:
    """A stroke stays if it is written as the rows are, or could be one that is miscounted."""
    strokes = {row for row in rows if is_stroke(row.text)}
    others = [row.text for row in rows if strokes and row not in strokes and ink(row.text)]
    outlines = set(map(outline, others))
    symbols = set(re.sub(r"(?<=[ \t,;|])-1|-1(?=[ \t,;|])", "", "\n".join(others)))
    for at, row in enumerate(rows):
        if row in strokes and (others or not required):
            drawn, shape = set(ink(row.text)), outline(row.text)
            may_be_cut = drawn <= symbols and (at == 1 or rows[at - 1].text)
            is_cut = may_be_cut and any(each[:3] in (shape[:3], shape + "c") for each in outlines)
            if len(drawn) != 1 or not (shape in outlines or is_cut):
                continue
            doubtful.update([row] if drawn - symbols else [])
        yield row


def _by_row(facts: list[Line], runs: list[list[Line]], empty: list[Line]) -> dict[Line, list[Line]]:
    """A fact is of the grid in its paragraph, and else of the next, unless all are captions."""
    inked = [[row for row in run if ink(row.text)] or run for run in runs]
    firsts, by_row = [run[0] for run in inked], dict[Line, list[Line]]()
    for fact in facts if runs else ():
        index = bisect(firsts, fact)
        sides = firsts[index : index + 1] + [run[-1] for run in inked[index - 1 : index] if index]
        sides.sort(reverse=not (facts[0] > firsts[0] and facts[-1] > firsts[-1]))
        row = min(sides, key=lambda row: bisect(empty, row) != bisect(empty, fact))
        by_row.setdefault(row, []).append(fact)
    return by_row


def _boards(run: list[Line], post: _Post, wanted: Wanted) -> list[tuple[int, Reading]]:
    """Each board, and the line after it. A line with no symbol is a slip, blank cells or a gap."""
    written, inked = [line for line in run if line.text], [line for line in run if ink(line.text)]
    sure = [line for line in run if line not in post.doubtful] or run
    has_empty, is_ruled = len(written) < len(run), sure[-1].number - sure[0].number >= len(sure)
    # Unless zeros are written out, a line of blanks may be a row of them.
    has_zeros = any("0" in line.text or "." in line.text for line in sure[1:])
    parts = _paragraphs(kept := written if has_empty or is_ruled or not has_zeros else inked)
    header, may_part = _stated(run, post)[0], len(parts) > 1 and min(map(len, parts)) > 1
    is_double_spaced = len(sure) != 3 and not any(a.text and b.text for a, b in pairwise(sure))
    is_one = len(parts) < 2 or header or is_double_spaced
    # An editor that strips a row of zeros strips the end of every row.
    is_stripped = not any(line.text.endswith(" ") for line in run)
    is_uniform = len({(len(part), len(part[-1].text)) for part in parts}) == 1
    # The grids of each account and whether it applies. The first that can be read is taken.
    accounts = [
        ([written], is_one),
        ([run], is_stripped and (is_one or not is_uniform) if has_empty else not is_ruled),
        ([inked], inked and (header or (is_one and has_zeros))),
        (parts, may_part),
        ([kept], may_part or not has_empty),
    ]
    faults = []
    for grids in dict.fromkeys(tuple(map(tuple, grids)) for grids, may in accounts if may):
        try:
            prove = not is_one or len(grids[0]) > len(written)
            return [(rows[-1].number + 1, _board(rows, post, wanted, prove)) for rows in grids]
        except FormatError as fault:
            if fault.readings:
                raise
            faults.append(fault)
    if is_one or not has_empty:
        raise faults[0]
    cause = faults[-1] if may_part else "for one grid, write its size above it"
    raise FormatError(f"line {parts[0][-1].number + 1} is empty, with rows on both sides: {cause}")


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    """The parts between empty lines or rules, and the fields of a file that gives their sizes."""
    parts = [lines[:1]]
    for above, line in pairwise(lines):
        is_full = len(parts[-1]) - 1 in (size := numbers_in(parts[-1][0].text)) and size[1:]
        is_size = is_full and any(numbers_in(line.text)[1:]) and len(line.text) != len(above.text)
        # A size or a ruler that stands alone is of the rows below it.
        is_heading = len(parts[-1]) == 1 and (numbers_in(above.text) or columns_in(above.text))
        if (is_size or line.number > above.number + 1) and not is_heading:
            parts.append([])
        parts[-1].append(line)
    return parts


def _board(rows: Sequence[Line], post: _Post, wanted: Wanted, prove: bool) -> Reading:
    header, total, overruled = _stated(rows, post)
    if size := wanted.header:
        total = total if size.mines is None else size.mines
        header = Header(size.width, size.height, total, header and header.start)
    doubtful, starts = tuple(row for row in rows if row in post.doubtful), list[Draft]()
    for dropped in dict.fromkeys([doubtful, doubtful[:1], doubtful[-1:], ()]):
        if kept := sorted(set(rows).difference(dropped)):
            remarks = [row.number for row in kept if row in post.remarks]
            skipped = sorted(overruled + [row.number for row in dropped])
            notes = about("skipped the words on {}", remarks), about("skipped {}", skipped)
            needs_proof = bool(prove or remarks or set(doubtful) - post.remarks)
            draft = Draft(kept, header, total, notes, needs_proof)
            starts += [draft] if header or kept[0] in doubtful or not kept[1:] else _sized(draft)
    return choose(starts, wanted)


def _sized(draft: Draft) -> Iterator[Draft]:
    """Numbers on top may be a row, a size in any order or, above parted cells, a total."""
    (_, top), *rows = draft.rows
    numbers, is_like = numbers_in(top), outline(top) == outline(rows[0].text)
    is_ordered = bool(numbers) and "x" in top.lower()
    if len(numbers) == 1 and re.fullmatch("c(?:[^c]+c)+[,;]*", outline(rows[0].text)):
        yield draft.but(rows, total=numbers[0])
    elif len(numbers) > 1:
        rows = rows[:-1] if not is_like and numbers_in(rows[-1].text) == [0, 0] else rows
        for width, height, *total in [numbers] if is_ordered else sorted({*permutations(numbers)}):
            if width and height and (is_ordered or height == len(rows) > is_like):
                sized = draft.but(rows, is_like and not is_ordered, header=Header(width, height))
                yield sized._replace(total=total[0]) if total else sized
    yield draft.but(draft.rows, is_ordered)


def _stated(rows: Sequence[Line], post: _Post) -> tuple[Header | None, int | None, list[int]]:
    """A grid's header and total, and the lines that differ. A bare header counts before a title."""
    lines = [line for row in rows for line in post.facts.get(row, ())]
    bare = [line for line in lines if not has_words(line.text.replace("start", ""))]
    facts = {line: _words.fact_in(line.text) for line in bare + lines}
    if len(bare) > 1 and bare[-1] > rows[-1]:
        raise FormatError(f"the text is cut off: no rows follow line {bare[-1].number}")
    header = next((fact for fact in facts.values() if isinstance(fact, Header)), None)
    totals = {fact for fact in facts.values() if isinstance(fact, int)}
    if len(totals := {header.mines} if header and header.mines is not None else totals) > 1:
        raise FormatError(f"the grid at line {rows[0].number} is given two totals")
    total = min(totals, default=None)
    return header, total, [line.number for line in facts if facts[line] not in (header, total)]
