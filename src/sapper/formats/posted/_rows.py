"""Accounting for each line of a text: it is words, a fact or a rule, or else it is a row."""

import re
from collections.abc import Container
from itertools import groupby

from sapper.formats._lines import Line
from sapper.formats.posted._facts import by_row, is_fact, numbers_in, without_fact
from sapper.formats.posted._labels import columns_in
from sapper.formats.posted._likeness import likeness
from sapper.formats.posted._words import (
    between_words,
    has_words,
    ink,
    is_stroke,
    outline,
    without_markup,
)

# What Sapper prints beside a board: a table of chances, and a report's lines with their wrapping.
_REPORT = re.compile(
    r"(?m)^ *Chance of a m.*(?:\n.*\S.*)*|^ *(?:Board[ \d,:]+x\d+/\d+,|Position:? +\d+x\d+,"
    r"|Move 1: ).*(?:\n(?: {6,}\S|[A-Z][a-z]{3}).*)*"
)
# So many rows show how a grid is written.
_SAMPLE = 30
# Stands in a list of rows for each line that is none, and at both ends.
_NO_ROW = Line(0, "")
# What a line is judged by where there is no grid.
_ANY_GRID = ["?" * 10] * 2


class Post:
    """The lines of a text, sorted. Unless a grid is `required`, a stray line is taken for none."""

    def __init__(self, given: list[Line], required: bool) -> None:
        whole = "\n".join(without_markup(line.text) for line in given)
        texts = _REPORT.sub(lambda report: re.sub(".+", "report", report[0]), whole).split("\n")
        lines = [Line(line.number, text) for line, text in zip(given, texts, strict=False)]
        self._facts = _fact_lines(lines)
        worded = {line for line in lines if has_words(line.text) and not columns_in(line.text)}
        worded |= self._facts
        # The rows that may be none are `doubtful`.
        rules, self.doubtful = _strokes(lines, worded, required)
        self._lines = [_NO_ROW, *(line for line in lines if line not in rules), _NO_ROW]
        self._rows = [_NO_ROW if line in worded else line for line in self._lines]
        largest = _largest(self._rows)
        self._judge_worded(worded)
        self._judge_lone(largest, required)
        # The stretches of rows with no words between them. Each holds one grid or more.
        self.runs = _runs(self._rows, self.doubtful, required)
        kept = {row for run in self.runs for row in run}
        # Sizes and totals, by the row that they stand beside.
        self.facts = by_row(sorted(self._facts), self.runs, [row for row in given if not row.text])
        # The rows that had words beside them.
        self.remarks = kept.difference(given)
        used = {line.number for line in kept.union(*self.facts.values())}
        self.skipped = [number for number, text in given if number not in used and ink(text)]

    def _judge_worded(self, worded: set[Line]) -> None:
        """A line of words is judged by the rows above it, and then by those below."""
        rows = self._rows
        for step in (-1, 1):
            for at in range(len(rows))[::-step]:
                if rows[at] is _NO_ROW and self._lines[at] in worded:
                    touches, behind = bool(rows[at + step].text), rows[at - step]
                    is_backed = bool(behind.text) and behind not in self.doubtful
                    near = _near(rows, at, step, self.doubtful)
                    if near and (touches or not is_backed):
                        self._judge(at, near, not touches, may_doubt=touches and not is_backed)

    def _judge_lone(self, largest: list[str], required: bool) -> None:
        """A line that stands alone is judged by its neighbours, or else by the largest grid."""
        rows, has_grid = self._rows, len(largest) > 1
        for at, row in enumerate(rows):
            beside = [each for each in rows[at - 1 : at + 2 : 2] if each.text]
            if not row.text or (beside and (row in self.doubtful or {*beside} - self.doubtful)):
                continue
            below = _near(rows, at, 1)
            sides = [side for side in (_near(rows, at, -1), below) if side]
            is_size = below and len(numbers_in(row.text)) > 1
            may_be_the_grid = required and not has_grid and (row.text in largest or not sides)
            if not (is_size or may_be_the_grid or self._lines[at - 1] in self._facts):
                sides = sides or [largest if has_grid else _ANY_GRID]
                near = min(sides, key=lambda side: abs(len(side[0]) - len(row.text)))
                self._judge(at, near, is_apart=True, may_doubt=True)

    def _judge(self, at: int, near: list[str], is_apart: bool, may_doubt: bool) -> None:
        line = self._lines[at] if self._rows[at] is _NO_ROW else self._rows[at]
        plain = without_fact(line.text) if line in self._facts else line.text
        text, is_sure = likeness(plain, near, is_apart and len(near) > 1)
        if is_sure and ink(text) and line in self._facts:
            self._facts.remove(line)
            if plain != line.text:
                text = line.text  # It will be refused, since the fact may be of this row alone.
        self._rows[at] = Line(line.number, text) if is_sure or (text and may_doubt) else _NO_ROW
        if text and may_doubt and not is_sure:
            self.doubtful.add(self._rows[at])


def _fact_lines(lines: list[Line]) -> set[Line]:
    """The sizes and totals. One like `1x2x1` is a row if it is shaped as a line beside it is."""
    written = [_NO_ROW, *(line for line in lines if line.text), _NO_ROW]
    facts = set()
    for above, line, below in zip(written, written[1:], written[2:], strict=False):
        if is_fact(text := line.text):
            beside = between_words(above.text) + between_words(below.text)
            outlines = [outline(each.rstrip(",;")) for each in beside]
            is_alike = len(text) in map(len, beside) or outline(text) in outlines
            if not is_alike or ink(text).strip("0123456789xX"):
                facts.add(line)
    return facts


def _largest(rows: list[Line]) -> list[str]:
    """The start of the largest paragraph. Any of several lines is larger than a single one."""
    parts = [[row.text for row in part] for _, part in groupby(rows, lambda row: not row.text)]
    return max(parts, key=lambda part: (any(part[1:]), len("".join(part))))[:_SAMPLE]


def _may_underline(title: str, stroke: str, below: str) -> bool:
    is_title = title.lstrip("#*_ ")[:1].isalpha() and has_words(title) and not is_fact(title)
    return is_title and not stroke.strip("-=") and stroke != below


def _strokes(lines: list[Line], no_rows: set[Line], required: bool) -> tuple[set[Line], set[Line]]:
    """The strokes that are rules, and those that may be. The others are rows."""
    strokes = {line for line in lines if is_stroke(line.text)}
    rows = [line.text for line in set(lines) - strokes - no_rows if strokes and ink(line.text)]
    shapes = {outline(line.text) for line in strokes}
    pieces = (piece for line in no_rows if strokes for piece in between_words(line.text))
    rows += [piece for piece in pieces if outline(piece) in shapes and not is_stroke(piece)]
    outlines = set(map(outline, rows))
    symbols = set(re.sub(r"(?<=[ \t,;|])-1|-1(?=[ \t,;|])", "", "\n".join(rows)))
    rules, doubtful = set(), set()
    padded = [Line(0, "^"), *lines, _NO_ROW]  # The first line is under neither a gap nor a title.
    for above, line, below in zip(padded, lines, padded[2:], strict=False):
        if line in strokes and (rows or not required):
            drawn, shape = set(ink(line.text)), outline(line.text)
            # In the rows' symbol and spacing it may be a row that is miscounted, if under no title.
            may_be_cut = drawn <= symbols and above.text and above not in no_rows
            is_cut = may_be_cut and any(each[:3] in (shape[:3], shape + "c") for each in outlines)
            if len(drawn) != 1 or not (shape in outlines or is_cut):
                rules.add(line)
            elif drawn - symbols or _may_underline(above.text, line.text, below.text):
                doubtful.add(line)
    return rules, doubtful


def _near(rows: list[Line], at: int, step: int, unless: Container[Line] = ()) -> list[str]:
    """The start of the next paragraph above or below, if no words come first."""
    near: list[str] = []
    for row in (rows[at + step * distance] for distance in range(1, _SAMPLE)):
        if row is _NO_ROW or (near and not row.text):
            break
        if row.text and row not in unless:
            near.append(row.text)
    return near


def _runs(rows: list[Line], doubtful: set[Line], required: bool) -> list[list[Line]]:
    """The stretches that have a sure symbol, without the empty lines at their ends."""
    runs = []
    for _, group in groupby(rows, lambda row: row is _NO_ROW):
        run = list(group)
        if written := [at for at, row in enumerate(run) if row.text]:
            runs.append(run[written[0] : written[-1] + 1])
    sure = [run for run in runs if any(ink(row.text) for row in run if row not in doubtful)]
    return sure or (runs[:1] if required else [])
