"""Finding a grid among the lines around it: titles, a size, a total, captions and reports."""

import re
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from sapper._base import SIZE_PATTERN, TOTAL_PATTERN, Header, board_size, brief
from sapper.errors import FormatError
from sapper.formats._lines import Line, is_prose
from sapper.formats.posted import _blanks, _shapes

_PADDING = ' \t,;"'
_SIZE_IN_TITLE = re.compile(
    rf"(?<![\w.]){SIZE_PATTERN}(?:{TOTAL_PATTERN}|(?:,|\s+with)?\s+([0-9]{{1,18}})\s+mines)\b"
    r"(?:[\s,;]+start[\s(]+([0-9]{1,18})[\s,;]+([0-9]{1,18}))?",
    re.IGNORECASE,
)
_TOTAL = re.compile(
    r"(?:total mines|mines|total)[\s:=,;]+([0-9]{1,18})|([0-9]{1,18})\s+mines?(?: in all)?",
    re.IGNORECASE,
)


class Posting(NamedTuple):
    """The lines of a grid, and what the lines around it say."""

    lines: list[Line]
    header: Header | None
    total: int | None

    def full_rows(self) -> list[Line]:
        """The rows, for a format in which a space is never a cell."""
        shapes = _shapes.shapes(self.lines, self.header)
        return min(shapes, key=lambda shape: (shape.has_blanks, shape.last_resort)).rows


def header_in(text: str) -> Header | None:
    """The header that a line is, though a spreadsheet or Markdown has been at it."""
    text = text.strip(_PADDING)
    if len(text) > 200:
        return None
    if "/" in text:
        text = re.sub(r'(?<=[0-9])[;\t"]+(?=[0-9])', ",", text.strip("#* "))
    return Header.parse(text)


def could_be_row(text: str) -> bool:
    """Whether a header, such as `1x2`, spells cells and labels too."""
    return not text.strip("0123456789xX" + _PADDING)


def rows_of_size(lines: list[Line], header: Header) -> list[Line]:
    """The rows at the top of `lines`, for a format that gives its size in a way of its own."""
    return Posting(_first_section(lines, header), header, header.mines).full_rows()


def find(lines: list[Line]) -> Posting:
    index, header = _header(lines)
    if header:
        above, below = lines[:index], lines[index + 1 :]
        if not _sections(below) and _sections(above):  # The size is a caption.
            above, below = [], above
        stray = [line for part in _sections(above) for line in part if _size(line) == header.width]
        if len(stray) > 1:
            raise FormatError(f"line {stray[0].number} starts rows that stand above the header")
        grid = _first_section(below, header)
        titles = [line for line in lines if line.number < grid[0].number]
        return Posting(grid, header, _total(titles) if header.mines is None else header.mines)
    sections = _sections(lines)
    if not sections:
        if written := [line for line in lines if line.text.strip()]:
            raise FormatError(
                f"no board or position was found: line {written[0].number} is "
                + brief(written[0].text.strip())
            )
        if not any(line.text for line in lines):
            raise FormatError("the input is empty")
        return Posting([line for line in lines if line.text], None, None)
    grid = max(sections, key=lambda section: sum(map(_size, section)))
    widths = set(map(_size, grid))
    for section in sections:
        if section is not grid and any(_size(line) in widths for line in section if _size(line)):
            between = min(section[-1].number, grid[-1].number) + 1
            raise FormatError(f"line {between} is not a row of cells, but has rows on both sides")
    if _starts_with_total(grid):
        return Posting(_tidy(grid[1:], None), None, int(grid[0].text.strip(_PADDING)))
    return Posting(_tidy(grid, None), None, _total(lines))


def _header(lines: list[Line]) -> tuple[int, Header | None]:
    for index, line in enumerate(lines):
        if not _is_row_like_a_size(lines, index) and (header := header_in(line.text)):
            return index, header
    for index, line in enumerate(lines):
        if is_prose(line.text) and (size := _SIZE_IN_TITLE.search(line.text)):
            start = (int(size[5]), int(size[6])) if size[5] else None
            width, height = board_size(int(size[1]), int(size[2]))
            return index, Header(width, height, int(size[3] or size[4]), start)
    return 0, None


def _is_row_like_a_size(lines: list[Line], index: int) -> bool:
    """`1x2x1` among rows of five cells is one of them, but `5x4x3` above them is their header."""
    text = "".join(lines[index].text.lower().split()).strip(_PADDING)
    if "x" not in text or not could_be_row(text):
        return False
    cells = _size(lines[index])

    def is_row(line: Line, slack: int = 0) -> bool:
        return 0 <= cells - _size(line) <= slack and not is_prose(line.text)

    if index and is_row(lines[index - 1], slack=1):  # A label can be a digit longer.
        return True
    below = list(takewhile(is_row, islice(lines, index + 1, None)))
    if not below or text[0] > "3":  # No corner shows more than 3.
        return False
    width, height, *_ = text.split("x")
    if width not in (str(cells), str(len(below[0].text))):
        return True
    return any("x" in line.text.lower() for line in below) and height != str(len(below))


def _size(line: Line) -> int:
    """The number of cells that a line spells out."""
    return len(line.text) - sum(map(line.text.count, _PADDING))


def _sections(lines: list[Line]) -> list[list[Line]]:
    """The runs of lines between lines of prose, without the empty lines at their ends."""
    words = [is_prose(line.text) for line in lines]
    for index in [index for index, prose in enumerate(words) if prose]:
        near = [i for i in (index - 1, index + 1) if 0 <= i < len(lines) and not words[i]]
        words[index] = not any(_is_damaged_row(lines[index], lines[i]) for i in near)
    runs = groupby(zip(words, lines, strict=True), lambda pair: pair[0])
    sections = [_trimmed([line for _, line in run]) for prose, run in runs if not prose]
    return [section for section in sections if not all(map(_is_ornament, section))]


def _is_damaged_row(line: Line, row: Line) -> bool:
    """A row with a word in it must be refused, not passed over as a title."""
    if len(line.text) == len(row.text) and 2 * sum(map(str.isalpha, line.text)) < _size(line):
        return True
    for separator in (",", ";", "\t", None):
        cells = line.text.split(separator)
        if len(cells) == len(row.text.split(separator)) > 2:
            lengths = [len(cell.strip(_PADDING)) for cell in cells]
            return lengths.count(1) > sum(length > 1 for length in lengths)
    return False


def _is_ornament(line: Line) -> bool:
    return not _size(line) or _shapes.is_rule(line.text)


def _trimmed(lines: list[Line]) -> list[Line]:
    kept = [index for index, line in enumerate(lines) if line.text]
    return lines[kept[0] : kept[-1] + 1] if kept else []


def _first_section(lines: list[Line], header: Header) -> list[Line]:
    sections = _sections(lines)
    if not sections:
        raise FormatError(
            f"the text is cut off: the header says {header.height} rows, but 0 follow"
        )
    grid = _tidy(sections[0], header)
    if len(sections) > 1 and len(grid) < header.height:
        raise FormatError(
            f"line {sections[0][-1].number + 1} is not a row of cells, "
            f"and the header says {header.height} rows"
        )
    return grid


def _tidy(section: list[Line], header: Header | None) -> list[Line]:
    """A section without a title or caption that has no word in it, such as a date."""
    if _blanks.is_exercism(section) or _blanks.are_even(section):  # Blank lines are rows here.
        return _trimmed(section)
    runs = groupby(section, lambda line: bool(line.text.strip()))
    paragraphs = [list(run) for written, run in runs if written]
    body = max(paragraphs, key=len, default=[])
    widths = {_size(line) for line in body} - {0}
    if len(body) > 1 and len(widths) == 1:
        for first, *more in (paragraphs[0], paragraphs[-1]):
            # In a pack that is cut off, this is what is left of the next header.
            is_stump = header is not None and str(header).startswith(first.text)
            if not (more or is_stump) and _size(first) not in widths | {0}:
                section = [line for line in section if line is not first]
    return _trimmed(section)


def _starts_with_total(grid: list[Line]) -> bool:
    """Code Golf puts the total on a line of its own, above rows whose cells are spaced."""
    rows = [line.text.strip(_PADDING) for line in grid if _size(line)]
    if len(rows) < 2 or not _size(grid[0]) or not re.fullmatch("0|[1-9][0-9]{0,8}", rows[0]):
        return False
    return all(re.fullmatch(r"\S(?:[ \t,;]+\S)+", row) for row in rows[1:])


def _total(lines: list[Line]) -> int | None:
    totals = (_TOTAL.fullmatch(line.text.strip(_PADDING + "#*.()")) for line in lines)
    return next((int(total[1] or total[2]) for total in totals if total), None)
