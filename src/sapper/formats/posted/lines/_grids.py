"""Which rows of a run make one grid. A line with no symbol may be a slip, blank cells or a gap."""

from itertools import pairwise
from typing import NamedTuple

from sapper.formats._lines import Line
from sapper.formats.posted.lines._facts import numbers_in, stated
from sapper.formats.posted.lines._post import Post
from sapper.formats.posted.lines._rulers import columns_in
from sapper.formats.posted.lines._words import ink, outline


class Grouping(NamedTuple):
    """The ways to make grids of a run, the likeliest first. Each way is a list of grids."""

    ways: list[list[list[Line]]]
    # Whether nothing suggests that the run is more than one grid.
    is_one: bool
    may_be_pack: bool
    # The number of an empty line that has rows on both sides.
    gap: int | None


def groupings(run: list[Line], post: Post) -> Grouping:
    written = [line for line in run if line.text]
    sure = [line for line in run if line not in post.doubtful] or run
    has_empty_line = len(written) < len(run)
    has_rule = sure[-1].number - sure[0].number >= len(sure)
    is_parted = has_empty_line or has_rule
    joined = written if is_parted else _without_gaps(written, sure)
    parts = _paragraphs(joined)
    has_header = stated(run, post.facts).header is not None
    is_double_spaced = len(sure) != 3 and not any(a.text and b.text for a, b in pairwise(sure))
    is_one = len(parts) < 2 or is_double_spaced or has_header
    may_be_pack = len(parts) > 1 and min(map(len, parts)) > 1
    # An editor that empties a row of zeros strips every row, and leaves parts of any size.
    is_stripped = has_empty_line and not any(line.text.endswith(" ") for line in run)
    is_uneven = len({(len(part), len(part[-1].text)) for part in parts}) > 1

    ways = []
    if is_one or not is_parted:  # Empty lines mean nothing.
        ways.append([written])
    if is_stripped and (is_one or is_uneven):  # Empty lines are rows of zeros.
        ways.append([run])
    if has_header:  # Lines of spaces or of empty fields mean nothing either.
        ways.append([[line for line in run if ink(line.text)] or run])
    if may_be_pack:  # Each paragraph is a board.
        ways.append(parts)
    is_sheet = all("," in line.text or ";" in line.text for line in written)
    if may_be_pack or (len(parts) > 1 and (is_sheet or not has_empty_line)):  # The gaps are slips.
        ways.append([joined])
    gap = parts[0][-1].number + 1 if has_empty_line and not is_one else None
    return Grouping(ways, is_one, may_be_pack, gap)


def _without_gaps(written: list[Line], sure: list[Line]) -> list[Line]:
    """A line of blanks is a row of them, unless the grids that it fits write their zeros out."""
    if not _has_zeros(sure[1:]):
        return written
    parts = _paragraphs([line for line in written if ink(line.text)])
    widths = {len(line.text) for part in parts if not _has_zeros(part) for line in part}
    return [line for line in written if ink(line.text) or len(line.text) in widths]


def _has_zeros(rows: list[Line]) -> bool:
    return any("0" in row.text or "." in row.text for row in rows)


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    """The parts between empty lines or rules, and the boards of a file that gives their sizes."""
    parts = [lines[:1]]
    for above, line in pairwise(lines):
        is_after_gap = line.number > above.number + 1
        if (is_after_gap or _is_next_size(line, parts[-1])) and not _is_heading(parts[-1]):
            parts.append([])
        parts[-1].append(line)
    return parts


def _is_next_size(line: Line, part: list[Line]) -> bool:
    """Whether a line is a size, after a board that has as many rows as its own size says."""
    size = numbers_in(part[0].text)
    is_full = len(size) > 1 and len(part) - 1 in size
    is_size = is_full and any(numbers_in(line.text)[1:])
    return is_size and outline(line.text) != outline(part[-1].text)


def _is_heading(part: list[Line]) -> bool:
    """A size or a ruler that stands alone belongs to the rows below it."""
    return len(part) == 1 and bool(numbers_in(part[0].text) or columns_in(part[0].text))
