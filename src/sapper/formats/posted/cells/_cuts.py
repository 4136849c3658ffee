"""Each way to cut rows into cells. A space may part cells, be one, or lie outside the grid."""

import re
from collections.abc import Iterator
from itertools import compress, count, zip_longest
from math import gcd
from operator import sub

from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats.posted._symbols import symbol_of
from sapper.formats.posted.cells._draft import PACKED, SPACED, TABLE, Draft, Outcome
from sapper.formats.posted.cells._fields import joined, unquoted
from sapper.formats.posted.cells._rectangles import MARKDOWN_INDENT, rectangles
from sapper.formats.posted.cells._surroundings import without_surroundings

SIDE_BY_SIDE = " (if boards stand side by side, put one below the other)"
# So many mines do not keep to every second column by chance.
_MINES_TO_SHOW_SPACING = 8
# Between spaces, this may be one cell such as `10` or `-2`, or several that are packed.
_MAY_BE_PACKED = re.compile(r"[1-9][0-9]+|-[02-9]|-[0-9]{2,}|-?[0-9]+\.")


def cuts_of(drafts: list[Draft]) -> list[Outcome]:
    """The rectangles of the size that is stated, and why other cuts fail, the likeliest first."""
    return [each for draft in without_surroundings(drafts) for each in _cuts(draft)]


def _cuts(draft: Draft) -> Iterator[Outcome]:
    """At the delimiter that the rows have most of, or else at spaces."""
    rows, faults = draft.rows, []
    whole = draft.cells
    for delimiter in sorted(filter(whole.count, ",;|\t"), key=whole.count, reverse=True):
        fields = [row.text.split(delimiter) for row in rows]
        if column := _only_column_of_rows(fields):
            rows = [Line(row.number, text) for row, text in zip(rows, column, strict=True)]
        elif isinstance(table := joined(rows, fields), list):
            return _as_table(draft.but(rows), table, delimiter)
        elif 2 * sum(len(each) > 1 for each in fields) >= len(rows):
            faults.append(table)  # If most rows lack it, the delimiter itself is the fault.
    rows = [Line(number, unquoted(text)) for number, text in rows]
    return iter(faults) if faults else _at_spaces(draft.but(rows, is_ruled=False))


def _only_column_of_rows(fields: list[list[str]]) -> tuple[str, ...]:
    """The column of a sheet in which whole rows stand, if no other column is filled."""
    filled = list(filter(any, zip_longest(*fields, fillvalue="")))
    has_rows = len(filled) == 1 and max(len(each.lstrip().strip("\"'")) for each in filled[0]) > 1
    return filled[0] if has_rows else ()


def _as_table(draft: Draft, cells: list[Line], delimiter: str) -> Iterator[Outcome]:
    """Every field as a cell, and without the empty ones that may be indentation or padding."""
    texts, whole = [row.text for row in draft.rows], draft.cells
    # Where zeros are written or nothing else is covered, a first tab is far more often a cell.
    may_be_indented = "0" not in whole and whole.strip("\t 12345678F")
    is_indented = delimiter == "\t" and may_be_indented and all(text[:1] == "\t" for text in texts)
    is_ruled = draft.is_ruled and delimiter == "|"
    yield from rectangles(draft.but(cells, cut=TABLE, is_ruled=is_ruled), 1 if is_indented else 0)
    if any(" " in text.split(delimiter) for text in texts):  # A blank cell is not empty here.
        rows = [Line(n, text.strip(delimiter)) for n, text in draft.rows if text.strip(delimiter)]
        if rows != draft.rows and len({row.text.count(delimiter) for row in rows}) == 1:
            yield from _cuts(draft.but(rows))


def _at_spaces(draft: Draft) -> Iterator[Outcome]:
    """Spaces as no cells at all, as cells in every column, and as cells at even steps."""
    rows, whole = draft.rows, draft.cells
    fields = [row.text.split() for row in rows]
    spaced = joined(rows, fields)
    is_parted = max(map(len, fields)) > 1
    is_exercism = not whole.strip("* ")
    distinct = set().union(*fields)
    may_be_packed = any(map(_MAY_BE_PACKED.fullmatch, distinct))
    is_spaced = isinstance(spaced, list) and not may_be_packed

    if isinstance(spaced, FormatError):
        if _is_mostly_spaced(fields) or _is_table_of_spaces(fields):
            yield spaced  # The fault is in that field, and not in the spaces.
    elif may_be_packed and is_parted and _is_mostly_spaced(fields):
        yield from _with_no_blanks(draft, spaced, SPACED)
    if is_spaced and _has_gap(rows, distinct) and not draft.size[0]:
        yield FormatError(f"a gap runs down the grid from line {rows[0].number}{SIDE_BY_SIDE}")
    elif is_spaced and not is_exercism:
        assert isinstance(spaced, list)
        yield from _with_no_blanks(draft, spaced, SPACED)
    elif not (is_parted or is_exercism):
        yield from _with_no_blanks(draft, rows, PACKED)
    # No game has a blank zero beside every symbol.
    if is_exercism or (" " in whole and not (is_spaced and is_parted)):
        yield from rectangles(draft, MARKDOWN_INDENT)
    if " " in whole and is_spaced:
        yield from _at_even_steps(draft, is_exercism)
    yield FormatError(f"the rows from line {rows[0].number} are out of line with each other")


def _is_mostly_spaced(fields: list[list[str]]) -> bool:
    """Whether most rows are several cells with spaces between them."""
    is_cell = {field: bool(symbol_of(field)) for field in set().union(*fields)}
    spaced = [row for row in fields if len(row) > 1 and all(map(is_cell.__getitem__, row))]
    return 2 * len(spaced) > len(fields) and 2 * sum(map(len, spaced)) > len(fields) * max(
        map(len, fields)
    )


def _is_table_of_spaces(fields: list[list[str]]) -> bool:
    """Whether all rows have as many fields, and just one kind of field is no cell, such as `--`."""
    is_even = len(set(map(len, fields))) == 1 and len(fields) > 1 and len(fields[0]) > 2
    return is_even and sum(not symbol_of(field) for field in set().union(*fields)) == 1


def _has_gap(rows: list[Line], fields: set[str]) -> bool:
    """Whether every row is spaced unevenly. Cells of several widths are, to keep in line."""
    if any(len(field) > 1 for field in fields):
        return False
    texts = [row.text.strip() for row in rows if row.text.strip()]
    return bool(texts) and all(len(set(re.findall(" +", text))) > 1 for text in texts)


def _with_no_blanks(draft: Draft, cells: list[Line], cut: int) -> Iterator[Outcome]:
    """The cells with no space among them. Rows that are indented unevenly add a doubt."""
    texts = [row.text for row in draft.rows]
    width = min((len(text) for text in texts if text.strip()), default=0)
    indents = {len(t) - len(t.lstrip()) for t in texts if t.strip() or len(t) >= width}
    # Numbers of several widths are set flush right.
    is_flush_right = cut == SPACED and any(len(t.split()) < len("".join(t.split())) for t in texts)
    # Rows that are out of line may start with blanks. But a copy often loses a whole indentation.
    is_lost_indent = min(indents) == 0 and max(indents) > 1
    may_have_blank = len(indents) > 1 and not is_lost_indent and not set("0.") & set(draft.cells)
    if is_flush_right or not may_have_blank:
        cells = [Line(number, text.strip()) for number, text in cells]
        is_uneven = len(indents) > 1 and not is_flush_right
        yield from rectangles(draft.but(cells, doubt=is_uneven, cut=cut), 0)


def _at_even_steps(draft: Draft, is_exercism: bool) -> Iterator[Outcome]:
    """Spaced cells of which some are blank, if all the symbols keep to one step."""
    texts = [row.text for row in draft.rows if row.text.strip()]
    # No loop runs for each column, so that a vast line is refused quickly.
    columns = map("".join, zip_longest(*texts, fillvalue=" "))
    inked = list(compress(count(), map(str.strip, columns)))
    if not inked:
        return
    step = gcd(2 * is_exercism, *map(sub, inked[1:], inked)) or 2
    first = inked[0] % step
    cells = [Line(number, text[first::step]) for number, text in draft.rows]
    if is_exercism:  # It has no numbers to tell, and a few mines may keep to a step by chance.
        is_exact = not first and all(len(text) % 2 for _, text in draft.rows if text)
        is_shown = draft.cells.count("*") >= _MINES_TO_SHOW_SPACING
        may_be_spaced = is_shown or (is_exact and set(texts) != {"* *"})
    else:
        may_be_spaced = any(" " in text for _, text in cells)
    if step > 1 and may_be_spaced:
        yield from rectangles(draft.but(cells, cut=SPACED), MARKDOWN_INDENT // step)
