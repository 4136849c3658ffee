"""A first line of bare numbers, which may be a row, a size or a total."""

import re
from collections.abc import Iterator
from itertools import permutations

from sapper._base import Header
from sapper.formats._lines import Line
from sapper.formats.posted.cells._draft import Draft
from sapper.formats.posted.lines import numbers_in, outline


def with_numbers_on_top(draft: Draft) -> Iterator[Draft]:
    """The draft with each meaning that its first line may have."""
    top, *rows = draft.rows
    numbers = numbers_in(top.text)
    has_parted_cells = re.fullmatch("c(?:[^c]+c)+[,;]*", outline(rows[0].text))
    # `5x4x3` says which number is which, and is far more often a size than a row.
    is_ordered = bool(numbers) and "x" in top.text.lower()
    is_total = len(numbers) == 1 and numbers[0] <= len(draft.cells)
    if is_total and has_parted_cells and not _has_blanks_around(top, rows):
        yield draft.but(rows, total=numbers[0])
    elif len(numbers) > 1:
        yield from _sized(draft, numbers, is_ordered)
    yield draft.but(draft.rows, doubt=is_ordered)


def _has_blanks_around(top: Line, rows: list[Line]) -> bool:
    """Whether a number has spaces beside it that the rows have not, and that may be cells."""
    indent = top.text.removesuffix(top.text.lstrip(" "))
    end = "  " if top.text.endswith("  ") else ""
    return not all(row.text.startswith(indent) and row.text.endswith(end) for row in rows)


def _sized(draft: Draft, numbers: list[int], is_ordered: bool) -> Iterator[Draft]:
    """The numbers as a width, a height and perhaps a total, in each order that fits the rows."""
    top, *rows = draft.rows
    is_like_a_row = outline(top.text) == outline(rows[0].text)
    if not is_like_a_row and numbers_in(rows[-1].text) == [0, 0]:
        rows = rows[:-1]  # The UVa kata ends so.
    if is_like_a_row and len(rows) < 2 and not is_ordered:
        return
    for width, height, *total in [numbers] if is_ordered else sorted({*permutations(numbers)}):
        if width and height and (is_ordered or height == len(rows)):
            doubt = is_like_a_row and not is_ordered
            mines = total[0] if total else draft.total
            yield draft.but(rows, doubt, header=Header(width, height), total=mines)
