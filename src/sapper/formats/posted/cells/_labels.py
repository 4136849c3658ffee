"""Taking away the numbers or letters that label the rows and the columns of a grid."""

import re
from collections.abc import Iterator
from string import ascii_lowercase

from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats.posted.cells._draft import LAST_RESORT, Draft
from sapper.formats.posted.lines import columns_in, ink, margin_of

_LABEL = r'^[\s|"]*([0-9]{1,9}|[a-z])(?:\.0(?=[,;\t"]))?"?'
_AFTER_LABEL = r"(?: +\| ?|[:)] ?|\.(?= )|\s*?[|,;\t]| |$)"
_BEFORE = re.compile(_LABEL + _AFTER_LABEL, re.IGNORECASE)
# A letter is no cell, so it may stand right before the first one.
_LETTER_BEFORE = re.compile(r"^\s*([a-z]) ?", re.IGNORECASE)
_AFTER = re.compile(r"[\s|,;](\w{1,9})[\s|]{0,9}$")
# Numbers that count up along an edge of a whole board are never possible as clues. Fewer than this
# many, spaced as the cells are, may still be a slip in a small position.
_LABELS_TO_TRUST = 4


def without_labels(draft: Draft) -> Iterator[Draft]:
    """The rows without the labels that are sure, then as they are, then without unsure ones."""
    written = [line for line in draft.rows if line.text.strip(" \t,;|")]
    sure: list[Draft] = []
    unsure: list[Draft] = []
    body, ruler, columns = _without_rulers(written)
    if ruler:
        ruled = draft._replace(labelled_columns=max(columns, 0))
        is_long = not 0 < columns < _LABELS_TO_TRUST
        ends_in_cells = re.search(r"[,;|\t][ ,;\t]\|?$", ruler.text)  # As `0,1,,` does.
        on_both_sides = _without_row_labels(body, ruler.text)
        (sure if is_long or not ends_in_cells else unsure).append(ruled.but(on_both_sides))
        if not (on_both_sides or draft.header):
            _require_no_lettered_cells(ruler, body)
        below_ruler = sorted(set(draft.rows).difference(written).union(body))
        (sure if is_long else unsure).append(ruled.but(below_ruler))
    rows = _without_row_labels(written, "")
    stand_apart = all(re.fullmatch(r"\s*\w+[:)]? +\S\S+\s*", line.text) for line in written)
    is_enough = len(rows) >= (2 if stand_apart else _LABELS_TO_TRUST)
    (sure if is_enough else unsure).append(draft.but(rows))
    ways = [way for way in [*sure, draft, *unsure] if way.rows]
    for place, way in enumerate(ways):
        yield way.but(way.rows, doubt=place * LAST_RESORT)


def _without_rulers(lines: list[Line]) -> tuple[list[Line], Line | None, int]:
    """The lines between the rulers, the last ruler, and how many columns it labels."""
    body, ruler, columns = lines, None, 0
    for _ in ("top", "bottom"):
        # Wide boards spell their column numbers downward, over two or three lines.
        for edge in (sorted(body[:depth]) for depth in (3, 2, 1) if depth < len(body)):
            if counted := columns_in(*(line.text for line in edge)):
                body, ruler, columns = body[len(edge) :], edge[-1], counted
                break
        body = body[::-1]
    return body, ruler, columns


def _require_no_lettered_cells(ruler: Line, body: list[Line]) -> None:
    """People letter the covered cells that they ask about: `abcd`. None would touch a zero."""
    beside = body[0] if ruler < body[0] else body[-1]
    is_lettered = ink(ruler.text).isalpha() and abs(ruler.number - beside.number) == 1
    has_clues = any(re.search("[1-8]", row.text) for row in body)
    if is_lettered and has_clues and "0" not in beside.text:
        raise FormatError(
            f"line {ruler.number} may be the labels of the columns, or a row of covered cells: "
            "delete it, or write ? for each of its letters"
        )


def _without_row_labels(lines: list[Line], ruler: str) -> list[Line]:
    """The rows without the labels before them, after them or both. Empty if they have none."""
    # Only under a ruler is a line of dashes with no label a rule. Elsewhere it is a row.
    lines = [line for line in lines if line.text.strip(" \t|-" if ruler else " \t|")]
    rows = _without_labels_before(lines, ruler) or lines
    after = _in_order(_AFTER, rows)
    if len(after) >= _LABELS_TO_TRUST - (rows is not lines):
        rows = [Line(n, text[: m.start()]) for (n, text), m in zip(rows, after, strict=True)]
    return rows if rows is not lines and any(row.text for row in rows) else []


def _without_labels_before(rows: list[Line], ruler: str) -> list[Line]:
    margin = margin_of(ruler)
    labels = _in_order(_BEFORE, rows)
    if not labels and len(rows) > 2:
        labels = _in_order(_LETTER_BEFORE, rows)
    if not labels:
        # Only a ruler can show that numbers right before the cells are labels.
        in_margin = [Line(number, text[:margin]) for number, text in rows]
        is_labelled = len(rows) > 1 and _in_order(_BEFORE, in_margin)
        return [Line(number, text[margin:]) for number, text in rows] if is_labelled else []
    ends = [label.end() for label in labels]
    if len({label.end(1) for label in labels}) == 1 and max(ends) - min(ends) == 1:
        ends = [min(ends)] * len(rows)  # A space after only some of the labels is a blank cell.
    # Where spaces are cells, only the ruler shows at which of them the grid starts.
    if any(row.text[end:margin].strip() for row, end in zip(rows, ends, strict=True)):
        margin = 0
    return [Line(n, text[max(margin, end) :]) for (n, text), end in zip(rows, ends, strict=True)]


def _in_order(pattern: re.Pattern[str], rows: list[Line]) -> list[re.Match[str]]:
    """The labels, if every row has one and they count up or down by one, from 0, 1 or a."""
    labels = [label for row in rows if (label := pattern.search(row.text))]
    names = [label[1].lower().lstrip("0") or "0" for label in labels]
    orders = [list(ascii_lowercase[: len(rows)])]
    for numbers in (range(len(rows)), range(1, len(rows) + 1)):
        orders += [list(map(str, numbers)), [str(number % 10) for number in numbers]]
    return labels if len(names) == len(rows) and (names in orders or names[::-1] in orders) else []
