"""Each way to take what stands around the cells of a grid: labels, frames and borders."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import count, takewhile
from string import ascii_lowercase
from typing import Any, NamedTuple, Self

from sapper._base import Header
from sapper.formats._lines import Line
from sapper.formats.posted._words import ink

# The doubt of a draft that counts only if no dialect spells any other.
LAST_RESORT = 100
_BEFORE = re.compile(
    r'(?i)[\s|"]*([0-9]{1,9}|[a-z])(?:\.0(?=[,;\t"]))?"?(?: +\| ?|[:)] ?|\.(?= )|\s*?[|,;\t]| |$)'
)
_AFTER = re.compile(r"[\s|,;](\w{1,9})[\s|]{0,9}$")
_AROUND_RULER = re.compile(r'^[\s|"]*(?:rows?|cols?|index|[rcxy][/\\][rcxy])\b|^\s*[#/\\]')
# Numbers that count up along an edge are never possible as clues. Fewer than this many, spaced as
# the cells are, may still be a slip in a small position.
_LABELS_TO_TRUST = 4


class Draft(NamedTuple):
    """One account of a grid's lines. Once they are cut, each character of a row is a cell."""

    rows: list[Line]
    header: Header | None = None
    total: int | None = None
    notes: tuple[str, ...] = ()
    # It rests on an assumption, and so is taken only if some layout fits it.
    needs_proof: bool = False
    # How much it discards that could be cells.
    doubt: int = 0
    cut: int = 0
    # What is wrong with the rows, unless the blanks that make them even are zeros.
    ragged: str = ""

    def but(self, rows: list[Line], doubt: int = 0, note: str = "", **more: Any) -> Self:
        return self._replace(rows=rows, doubt=self.doubt + doubt, notes=(*self.notes, note), **more)


def drafts(found: list[Draft]) -> list[Draft]:
    """Every account of what is around the cells, the likeliest first."""
    for step in (_enclosures, _labels, _bars, _borders):
        found = [each for earlier in found for each in step(earlier)]
    return found


def _enclosures(draft: Draft) -> Iterator[Draft]:
    """Quotation marks around the whole are dropped, and brackets become bars."""
    text = "\n".join(row.text for row in draft.rows)
    text = re.sub(r'\A(["`])([^"`]*\n[^"`]*)\1\Z', r"\2", text)
    if "[]" in text and re.sub(r"\[[^[\]]*\]|\s", "", text):
        text = text.replace("[]", "□")  # It is a box, since other cells have no brackets.
    texts = re.sub(r"\] *\[|\],?|\[", "|", text).split("\n")
    yield draft.but([Line(row.number, text) for row, text in zip(draft.rows, texts, strict=True)])


def _bars(draft: Draft) -> Iterator[Draft]:
    """Outer bars are a frame, unless there is room for a blank cell beyond them."""
    rows, texts = draft.rows, [row.text for row in draft.rows if row.text.strip()] or [""]
    left = all(text.startswith("|") for text in texts)
    has_room = not left and all(re.search(r"\| . \|  $", text) for text in texts)
    if not has_room and all(text.rstrip().endswith("|") for text in texts):
        rows = [Line(number, text.rstrip()[:-1]) for number, text in rows]
        left = all(text.lstrip().startswith("|") for text in texts)
    yield draft.but([Line(number, text.lstrip()[1:]) for number, text in rows] if left else rows)


def _borders(draft: Draft) -> Iterator[Draft]:
    """Marks beside every row may be cells, or a frame of `#`, bullets, comments or bold type."""
    yield draft
    rows = [row for row in draft.rows if row.text.strip()]
    shared = min(rows, key=lambda row: len(row.text) - len(row.text.lstrip("#*/-• ")), default=None)
    opening = re.match(r"\s*([#*/•-])\1?\s?", shared.text) if shared and draft.rows[2:] else None
    if not opening or not all(row.text.startswith(opening[0]) for row in rows):
        return
    mark, closing = opening[1], opening[0].lstrip()[::-1]
    # A mark on one side only stands apart from its row. Only numbers can vouch for the rest.
    ends = {None: closing[0] == " ", -len(closing): all(t.endswith(closing) for _, t in rows)}
    # Only marks on both sides can be closed above and below, as a frame.
    is_closed = rows[3:] and rows[0].text == rows[-1].text and not rows[0].text.strip(mark + " ")
    for end in filter(ends.get, ends):
        inner = [Line(n, t[opening.end() : end]) for n, t in rows]
        inner = inner[1:-1] if is_closed and end else inner
        if re.search("[1-8]", text := "".join(row.text for row in inner)) and text.strip("01 "):
            yield draft.but(inner, mark in text, f"took {mark} for a border", needs_proof=True)


def _labels(draft: Draft) -> Iterator[Draft]:
    """The rows without each set of labels, and with all. The first that is sure comes first."""
    written = body = [line for line in draft.rows if line.text.strip(" \t,;|")]
    ruler, columns = "", 0
    for _ in ("top", "bottom"):
        # Wide boards spell their column numbers downward, over two or three lines.
        for edge in (sorted(body[:depth]) for depth in (3, 2, 1) if depth < len(body)):
            if counted := columns_in(*(line.text for line in edge)):
                body, ruler, columns = body[len(edge) :], edge[-1].text, counted
                break
        body = body[::-1]
    labelled = _without_row_labels(written, "")
    is_apart = all(re.fullmatch(r"\s*\w+[:)]? +\S\S+\s*", line.text) for line in written)
    is_long = not 0 < columns < _LABELS_TO_TRUST
    ends_in_cells = re.search(r"[,;|] \|?$", ruler)  # `0,1, ` is a row with a blank cell.
    # Whether each way is sure, its rows, and the width that its ruler gives.
    ways = [
        (is_long or not ends_in_cells, ruler and _without_row_labels(body, ruler), columns),
        (is_long, ruler and sorted(set(draft.rows).difference(written).union(body)), columns),
        (len(labelled) >= (2 if is_apart else _LABELS_TO_TRUST), labelled, 0),
        (True, draft.rows, 0),
    ]
    doubt = 0
    for _, rows, width in sorted(ways, key=lambda way: not way[0]):
        if isinstance(rows, list) and rows:
            header = draft.header or (Header(width, len(rows)) if width > 0 else None)
            yield draft.but(rows, doubt, header=header)
            doubt += LAST_RESORT


def columns_in(*texts: str) -> int:
    """How many columns some lines number: 0 if they are no ruler, and -1 if it skips some."""
    *upper, units = (ink(_AROUND_RULER.sub("", text.lower())) for text in texts)
    for start, pad in ((0, 0), (1, 0), (0, 1), (1, 1), (0, 2), (1, 2)):
        numbers = (f"{number:0{pad}}" if pad else number % 10 for number in count(start))
        columns = range(start, start + _spelt(units, numbers))
        places = enumerate(reversed(upper), start=1)
        if columns and all(_is_place(text, columns, 10**power) for power, text in places):
            return len(columns)
    is_sparse = "   " in texts[0].strip() and any(_spelt(units, count(0, by)) for by in (5, 10))
    return 0 if upper else -1 if is_sparse else _spelt(units, ascii_lowercase)


def _spelt(text: str, labels: Iterable[object]) -> int:
    """How many of the labels a text spells, or 0 if it spells fewer than two, or anything else."""
    end = 0
    for number, label in enumerate(map(str, labels), start=1):
        if not text.startswith(label, end):
            break
        if (end := end + len(label)) == len(text) and number > 1:
            return number
    return 0


def _is_place(text: str, numbers: range, place: int) -> bool:
    """Whether these are the tens or hundreds of the numbers, on all or only where they change."""
    every = "".join(str(number // place % 10) for number in numbers)
    changes = "".join(str(number // place % 10) for number in numbers if number % place == 0)
    return numbers[-1] >= place and text.lstrip("0") in (every.lstrip("0"), changes.lstrip("0"))


def _without_row_labels(lines: list[Line], ruler: str) -> list[Line]:
    """The rows without the labels before them, after them or both. A row would have one."""
    rows = lines = [line for line in lines if line.text.strip(" \t|-")]
    if before := _in_order(_BEFORE.match, rows):
        # Where spaces are cells, only the ruler shows at which of them the grid starts.
        margin = len(ruler) - len(_AROUND_RULER.sub("", ruler.lower()).lstrip(" "))
        margin *= not any(label.string[label.end() : margin].strip() for label in before)
        rows = [Line(n, t[max(margin, m.end()) :]) for (n, t), m in zip(rows, before, strict=True)]
    if len(after := _in_order(_AFTER.search, rows)) >= _LABELS_TO_TRUST - bool(before):
        rows = [Line(n, text[: m.start()]) for (n, text), m in zip(rows, after, strict=True)]
    return rows if rows is not lines and any(row.text for row in rows) else []


def _in_order(pattern: Callable[[str], re.Match[str] | None], rows: list[Line]) -> list[Any]:
    """The labels, if every row has one and they count up or down by one, from 0, 1 or a."""
    labels: list[Any] = list(takewhile(bool, (pattern(row.text) for row in rows)))
    names = [label[1].lower().lstrip("0") or "0" for label in labels]
    orders = [list(ascii_lowercase[: len(rows)])]
    for numbers in (range(len(rows)), range(1, len(rows) + 1)):
        orders += [list(map(str, numbers)), [str(number % 10) for number in numbers]]
    return labels if len(names) == len(rows) and (names in orders or names[::-1] in orders) else []
