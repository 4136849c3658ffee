"""Accounting for each line of a text: as a row of some grid, as a fact, or as words alone."""

import re
from bisect import bisect
from itertools import groupby, starmap
from typing import NamedTuple

from sapper._base import Header
from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats.posted import _prose
from sapper.formats.posted._labels import is_ruler
from sapper.formats.posted._prose import has_words, ink, is_rule, outline
from sapper.formats.posted._shapes import numbers_in

# What Sapper prints beside a board: a report's lines and their wrapping, and a table of chances.
_REPORT = re.compile(
    r"\s*(?:Board[ 0-9,:]+x\d+/\d+,|Position:? +\d+x\d+,|Move 1: |(Chance of a m))"
)
# So many rows show how a grid is written.
_SAMPLE = 30


class Section(NamedTuple):
    """Lines with no words between them, which hold one grid or more, and what is said of them."""

    lines: list[Line]
    header: Header | None = None
    total: int | None = None
    # The lines from which a row was taken, and words were left.
    remarks: tuple[int, ...] = ()
    # Whether the header and the total stand below, and so are of the last grid and not the first.
    is_below: bool = False


def account_for(
    lines: list[Line], required: bool
) -> tuple[list[Section], list[int], Header | None]:
    """The sections, the lines that hold no cells and no fact, and a last header with no rows.

    Unless a grid is `required`, a line that stands alone is not taken for one without good cause.
    """
    given, lines = lines, [Line(number, _prose.without_tags(text)) for number, text in lines]
    headers, report = _headers(lines), set[int]()
    begun = None
    for at, (_, text) in enumerate(lines):
        goes_on = begun and (begun[1] or re.match(r" {6,}\S|[A-Z][a-z]{3}", text)) and text.strip()
        if begun := begun if goes_on else _REPORT.match(text):
            report.add(at)
    worded = {at for at, (_, text) in enumerate(lines) if has_words(text) and not is_ruler(text)}
    worded -= report
    totals = {at: total for at in worded if (total := _prose.total_in(lines[at].text)) is not None}
    facts = headers.keys() | totals.keys()
    bare_headers = {at for at in headers if _prose.header_in(lines[at].text)}
    lines, remarks = _with_rows_found(lines, worded - facts, report | facts)
    runs = _runs(lines, (worded - remarks) | report | facts, bare_headers, required)
    about = _facts_by_run(
        sorted(facts), runs, [at for at, (_, text) in enumerate(lines) if not text]
    )
    sections = []
    for index, run in enumerate(runs):
        # A bare header counts before a size in a title, and one above before one below.
        sizes = [
            (at in bare_headers, at < run[0], at) for at in about.get(index, ()) if at in headers
        ]
        header = headers.pop(max(sizes)[2]) if sizes else None
        stated = {totals[at] for at in about.get(index, ()) if at in totals}
        if header and header.mines is not None:
            stated = {header.mines}
            facts -= {
                at for at in about.get(index, ()) if totals.get(at, header.mines) != header.mines
            }
        is_below = min(about.get(index, [-1])) > run[0]
        if len(stated) > 1:
            raise FormatError(f"the grid at line {lines[run[0]].number} is given two totals")
        taken = tuple(lines[at].number for at in run if lines[at] != given[at])
        sections.append(
            Section([lines[at] for at in run], header, min(stated, default=None), taken, is_below)
        )
    used = facts.union(*runs)
    skipped = [line.number for at, line in enumerate(lines) if at not in used and ink(line.text)]
    unused = [at for at in bare_headers & headers.keys() if at > (runs[-1][-1] if runs else -1)]
    return sections, skipped, headers[min(unused)] if unused else None


def _facts_by_run(facts: list[int], runs: list[range], empty: list[int]) -> dict[int, list[int]]:
    """A fact is of the grid in its paragraph, and else of the next, unless all are captions."""
    starts, about = [run[0] for run in runs], dict[int, list[int]]()
    are_captions = bool(runs and facts) and facts[0] > starts[0] and facts[-1] > starts[-1]
    for at in facts:
        index = bisect(starts, at)
        joins_last = index > 0 and bisect(empty, runs[index - 1][-1]) == bisect(empty, at)
        joins_next = index < len(runs) and bisect(empty, starts[index]) == bisect(empty, at)
        is_caption = are_captions if joins_last == joins_next else joins_last
        about.setdefault(min(index - is_caption, len(runs) - 1), []).append(at)
    return about


def paragraphs(lines: list[Line]) -> list[list[Line]]:
    """The parts between empty lines, and the fields of a UVa file without its closing `0 0`."""
    has_empty = not all(line.text for line in lines)
    runs = groupby(lines, lambda line: bool(line.text if has_empty else ink(line.text)))
    parts: list[list[Line]] = []
    for part in (list(run) for is_written, run in runs if is_written):
        if len(part) > 1 and parts and len(parts[-1]) == 1 and numbers_in(parts[-1][0].text):
            part = parts.pop() + part
        while end := _end_of_field(part):
            parts.append(part[:end])
            part = part[end:]
        if not (parts and len(parts[-1]) > len(part) == 1 and numbers_in(part[0].text) == [0, 0]):
            parts.append(part)
    return parts


def _end_of_field(lines: list[Line]) -> int:
    numbers = numbers_in(lines[0].text)
    if len(lines) > 2 and outline(lines[0].text) != outline(lines[1].text):
        for height in numbers if len(ink(lines[1].text)) in numbers else ():
            if 0 < height < len(lines) - 1 and len(numbers_in(lines[height + 1].text)) > 1:
                return height + 1
    return 0


def _headers(lines: list[Line]) -> dict[int, Header]:
    found: dict[int, Header] = {}
    written = [at for at, line in enumerate(lines) if line.text.strip()]
    texts, due = [lines[at].text for at in written], -1
    for place, text in enumerate(texts):
        if not re.search("[0-9]\\s*[xX\u00d7\ufffd]\\s*[0-9]", text):
            continue
        above, below = texts[max(place - 1, 0) : place], texts[place + 1 : place + _SAMPLE]
        token = max(text.split(), key=lambda token: token.lower().count("x"))
        if (place != due or "|" in text) and _is_row(
            token if has_words(text) else text, above, below
        ):
            continue
        if header := _prose.header_in(text) or _prose.size_in_title(text):
            found[written[place]], due = header, place + header.height + 1
    return found


def _is_row(text: str, above: list[str], below: list[str]) -> bool:
    """`1x2x1` among rows of five cells is one of them, but `5x4x3` above them is their header."""

    def is_like(other: str) -> bool:
        return not has_words(other) and (len(other) == len(text) or outline(other) == outline(text))

    cells = ink(text).lower()
    if not re.fullmatch("[0-9]*x[0-9x]*", cells) or any(map(is_like, above)):
        return not cells.strip("0123456789x")
    width, height, *_ = cells.split("x")
    if not any(map(is_like, below[:1])) or width[:1] > "3":  # No corner shows more than 3.
        return False
    if width not in (str(len(ink(below[0]))), str(len(below[0]))):
        return True
    return "x" in "".join(below).lower() and height != str(sum(map(is_like, below)))


def _with_rows_found(
    lines: list[Line], worded: set[int], settled: set[int]
) -> tuple[list[Line], set[int]]:
    """The lines, with its row in place of each line of words that has one, and which those are."""
    lines, found = list(lines), set[int]()
    for order in (range(len(lines)), range(len(lines))[::-1]):
        near: list[Line] = []
        for at in order:
            rows = _sample(near[: -_SAMPLE - 1 : -1]) if at in worded and at not in found else []
            if rows and (row := _prose.row_among_words(lines[at], rows)):
                lines[at] = row
                found.add(at)
            if at in settled or (at in worded and at not in found):
                near = []
            else:
                near.append(lines[at])
    return lines, found


def _sample(lines: list[Line]) -> list[str]:
    """The first rows among some lines. An empty line ends them, unless it is double spacing."""
    texts = [text for _, text in lines[:_SAMPLE] if not (text and is_rule(text))]
    end = next(
        (at for at in range(2, len(texts)) if texts[at - 2] and texts[at - 1] and not texts[at]),
        None,
    )
    texts = [text for text in texts[:end] if text]
    return sorted(texts, key=lambda text: not ink(text)) if any(map(ink, texts)) else []


def _runs(lines: list[Line], words: set[int], headers: set[int], required: bool) -> list[range]:
    """The stretches between lines of words, less what stands alone at their ends and is no row."""
    runs = [
        [
            list(part)
            for is_written, part in groupby(run, lambda at: bool(lines[at].text))
            if is_written
        ]
        for is_words, run in groupby(range(len(lines)), words.__contains__)
        if not is_words
    ]

    def likeness_to_a_grid(part: list[int]) -> tuple[bool, bool, int, list[int]]:
        cells = ink("".join(_sample([lines[at] for at in part])))
        return len(part) > 1 and bool(cells), cells not in ("", "---"), len(cells), part

    largest = max((part for run in runs for part in run), key=likeness_to_a_grid, default=[])
    rows = _sample([lines[at] for at in largest])
    if not (required or (rows and len(largest) > 1)):
        largest, rows = [], ["?" * 10]

    def is_ornament(part: list[int], beside: list[list[int]]) -> bool:
        text = lines[part[0]].text
        if part is largest or (part[0] - 1 in headers and not is_rule(text)):
            return False
        # The rows of a grid that is double spaced all stand alone.
        alone = [lines[other[0]].text for other in beside if len(other) == 1]
        lengths = {len(row) - cut for row in alone for cut in (0, len(ink(row)) * (not ink(text)))}
        if len(part) == 1 and len(text) > 1 and len(text) in lengths and not is_rule(text):
            return False
        if not (rows and _sample([lines[at] for at in part])):
            return True
        if _prose.hides_blank_row(text, rows):
            return False
        numbers = numbers_in(text) if beside and part < beside[0] else []
        is_size = len(numbers) > 1 or (numbers and re.fullmatch("c( +c)+", outline(rows[0])))
        tests = [(text, rows), (ink(text), rows), *((text, [row]) for row in alone if ink(row))]
        return not (len(part) > 1 or is_size or any(starmap(_prose.might_be_cells, tests)))

    for run in runs:
        while run and is_ornament(run[0], run[1:2]):
            del run[0]
        while run and is_ornament(run[-1], run[-2:-1]):
            del run[-1]
    return [range(run[0][0], run[-1][-1] + 1) for run in runs if run]
