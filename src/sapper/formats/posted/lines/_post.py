"""Sorting the lines of a text into sentences, facts, rules and rows."""

import re
from itertools import groupby

from sapper.formats._lines import Line
from sapper.formats.posted._symbols import USUAL
from sapper.formats.posted.lines._beside import is_ornament, row_in
from sapper.formats.posted.lines._facts import by_row, is_fact, numbers_in, without_fact
from sapper.formats.posted.lines._look import Look
from sapper.formats.posted.lines._rulers import columns_in
from sapper.formats.posted.lines._strokes import sorted_strokes
from sapper.formats.posted.lines._words import (
    SOME_WORD,
    between_words,
    has_words,
    ink,
    outline,
    without_markup,
)

# What Sapper prints beside a board: a table of chances, and a report's lines with their wrapping.
_CHANCES = r"^ *Chance of a m.*(?:\n.*\S.*)*"
_REPORT_START = r"^ *(?:Board[ \d,:]+x\d+/\d+,|Position:? +\d+x\d+,|Move 1: ).*"
_REPORT = re.compile(rf"(?m){_CHANCES}|{_REPORT_START}(?:\n(?: {{6,}}\S|[A-Z][a-z]{{3}}).*)*")
# So many rows show how a grid is written.
_SAMPLE = 30
# Stands in the list of rows for each line that is none, and at both ends.
_NO_ROW = Line(0, "")
# What a line is compared with where there is no grid.
_ANY_GRID = ["?" * 10] * 2
_ABOVE, _BELOW = -1, 1


class Post:
    """The lines of a text, sorted. Unless a grid is `required`, a stray line is taken for none."""

    # The stretches of rows with no words between them. Each holds one grid or more.
    runs: list[list[Line]]
    # The rows that may be rules instead.
    doubtful: set[Line]
    # The rows that had words or markup beside them.
    remarks: set[Line]
    # The numbers of the lines that have words, but were taken for rows.
    worded_rows: set[int]
    # Sizes and totals, by the row that they stand beside.
    facts: dict[Line, list[Line]]
    # The numbers of the lines that are none of these.
    skipped: list[int]

    def __init__(self, given: list[Line], required: bool) -> None:
        lines = _without_markup_and_reports(given)
        self._facts = _fact_lines(lines)
        worded = {line for line in lines if has_words(line.text) and not columns_in(line.text)}
        worded |= self._facts
        rules, self.doubtful = sorted_strokes(lines, worded, self._facts, required)
        self._lines = [_NO_ROW, *(line for line in lines if line not in rules), _NO_ROW]
        self._rows = [_NO_ROW if line in worded else line for line in self._lines]
        largest = _largest_paragraph(self._rows)
        for side in (_ABOVE, _BELOW):
            self._find_rows_among_words(worded, side)
        self._drop_ornaments(largest, required)

        self.runs = _runs(self._rows, self.doubtful, required)
        kept = {row for run in self.runs for row in run}
        self.remarks = kept.difference(given)
        self.worded_rows = {row.number for row in kept} & {line.number for line in worded}
        self.facts = by_row(sorted(self._facts), self.runs, [row for row in given if not row.text])
        used = {line.number for line in kept.union(*self.facts.values())}
        self.skipped = [number for number, text in given if number not in used and ink(text)]

    def _find_rows_among_words(self, worded: set[Line], side: int) -> None:
        """Compares each line of words with the rows on one side, working outward from them."""
        for at in range(len(self._rows))[::-side]:
            line = self._lines[at]
            if self._rows[at] is not _NO_ROW or line not in worded:
                continue
            near = [row.text for row in self._near(at, side) if row not in self.doubtful]
            touches, touches_other_side = self._rows[at + side].text, self._rows[at - side].text
            is_grid = len(near) > 1 or not USUAL.isdisjoint("".join(near))
            if not is_grid or (touches_other_side and not touches):
                continue
            is_double_spaced = len(near) == 1
            plain = without_fact(line.text) if line in self._facts else line.text
            row = row_in(Line(line.number, plain), Look(near), not (touches or is_double_spaced))
            if row is None:
                continue
            if line in self._facts and (ink(row) or row == plain):
                self._facts.remove(line)
                if plain != line.text:
                    row = line.text  # It will be refused, since the fact may be of this row alone.
            self._rows[at] = Line(line.number, row)

    def _drop_ornaments(self, largest: list[str], required: bool) -> None:
        """Compares each line that stands alone with the next grid, or else with the largest."""
        rows, has_grid = self._rows, len(largest) > 1
        for at, row in enumerate(rows):
            if not row.text or rows[at - 1].text or rows[at + 1].text:
                continue
            above, below = self._near(at, _ABOVE), self._near(at, _BELOW)
            is_size = below and len(numbers_in(row.text)) > 1
            has_header = self._lines[at - 1] in self._facts
            has_numbers = bool(re.search("[0-8]", row.text))
            is_only_one = row.text in largest or not (above or below)
            may_be_the_grid = not has_grid and (is_only_one or has_numbers)
            if is_size or has_header or (required and may_be_the_grid):
                continue
            grids = [[row.text for row in side] for side in (above, below) if side]
            grids = grids or [largest if has_grid else _ANY_GRID]
            if all(is_ornament(row.text, Look(grid)) for grid in grids):
                rows[at] = _NO_ROW

    def _near(self, at: int, side: int) -> list[Line]:
        """The nearest rows of the next paragraph above or below, if no words come first."""
        near: list[Line] = []
        for distance in range(1, _SAMPLE):
            row = self._rows[at + side * distance]
            if row is _NO_ROW or (near and not row.text):
                break
            if row.text:
                near.append(row)
        return near


def _without_markup_and_reports(given: list[Line]) -> list[Line]:
    whole = "\n".join(without_markup(line.text) for line in given)
    whole = _REPORT.sub(lambda report: re.sub(".+", SOME_WORD, report[0]), whole)
    return [Line(line.number, text) for line, text in zip(given, whole.split("\n"), strict=False)]


def _fact_lines(lines: list[Line]) -> set[Line]:
    """The sizes and totals. One like `1x2x1` is a row if it is shaped as a line beside it is."""
    written = [_NO_ROW, *(line for line in lines if line.text), _NO_ROW]
    facts = set()
    for above, line, below in zip(written, written[1:], written[2:], strict=False):
        if is_fact(text := line.text):
            beside = between_words(above.text) + between_words(below.text)
            outlines = [outline(each.rstrip(",;")) for each in beside]
            is_alike = len(text) in map(len, beside) or outline(text) in outlines
            has_only_cells = not ink(text).strip("0123456789xX")
            if not (is_alike and has_only_cells):
                facts.add(line)
    return facts


def _largest_paragraph(rows: list[Line]) -> list[str]:
    """Its first rows. Any paragraph of several lines is larger than a single line."""
    parts = [[row.text for row in part] for _, part in groupby(rows, lambda row: not row.text)]
    return max(parts, key=lambda part: (any(part[1:]), len("".join(part))))[:_SAMPLE]


def _runs(rows: list[Line], doubtful: set[Line], required: bool) -> list[list[Line]]:
    """The stretches that have a sure symbol, without the empty lines at their ends."""
    runs = []
    for _, group in groupby(rows, lambda row: row is _NO_ROW):
        run = list(group)
        if written := [at for at, row in enumerate(run) if row.text]:
            runs.append(run[written[0] : written[-1] + 1])
    sure = [run for run in runs if any(ink(row.text) for row in run if row not in doubtful)]
    return sure or (runs[:1] if required else [])
