"""The numbers or letters that label the rows and the columns of a grid."""

import re
from collections.abc import Iterable
from itertools import count
from string import ascii_lowercase

from sapper.formats._lines import Line
from sapper.formats.posted._words import ink

_BEFORE = re.compile(
    r'(?i)^[\s|"]*([0-9]{1,9}|[a-z])(?:\.0(?=[,;\t"]))?"?(?: +\| ?|[:)] ?|\.(?= )|\s*?[|,;\t]| |$)'
)
_AFTER = re.compile(r"[\s|,;](\w{1,9})[\s|]{0,9}$")
_AROUND_RULER = re.compile(r'^[\s|"]*(?:rows?|cols?|index|[rcxy][/\\][rcxy])\b|^\s*[#/\\]')
# Numbers that count up along an edge are never possible as clues. Fewer than this many, spaced as
# the cells are, may still be a slip in a small position.
_LABELS_TO_TRUST = 4


def unlabelled(lines: list[Line]) -> list[tuple[list[Line], int]]:
    """The rows without each set of labels and with all, each with its ruler's width, if any."""
    written = body = [line for line in lines if line.text.strip(" \t,;|")]
    ruler, columns = "", 0
    for _ in ("top", "bottom"):
        # Wide boards spell their column numbers downward, over two or three lines.
        for edge in (sorted(body[:depth]) for depth in (3, 2, 1) if depth < len(body)):
            if counted := columns_in(*(line.text for line in edge)):
                body, ruler, columns = body[len(edge) :], edge[-1].text, counted
                break
        body = body[::-1]
    sure: list[tuple[list[Line], int]] = []
    unsure = sure.copy()  # Labels that are unsure count only if they cannot be cells.
    if ruler:
        is_long = not 0 < columns < _LABELS_TO_TRUST
        ends_in_cells = re.search(r"[,;|\t][ ,;\t]\|?$", ruler)  # `0,1,,` is a row with blanks.
        both = _without_row_labels(body, ruler)
        (sure if is_long or not ends_in_cells else unsure).append((both, columns))
        below = sorted(set(lines).difference(written).union(body))
        (sure if is_long else unsure).append((below, columns))
    rows = _without_row_labels(written, "")
    is_apart = all(re.fullmatch(r"\s*\w+[:)]? +\S\S+\s*", line.text) for line in written)
    (sure if len(rows) >= (2 if is_apart else _LABELS_TO_TRUST) else unsure).append((rows, 0))
    return [way for way in [*sure, (lines, 0), *unsure] if way[0]]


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
    if before := _in_order(_BEFORE, rows):
        # Where spaces are cells, only the ruler shows at which of them the grid starts.
        margin = len(ruler) - len(_AROUND_RULER.sub("", ruler.lower()).lstrip(" "))
        if any(label.string[label.end() : margin].strip() for label in before):
            margin = 0
        rows = [Line(n, t[max(margin, m.end()) :]) for (n, t), m in zip(rows, before, strict=True)]
    if len(after := _in_order(_AFTER, rows)) >= _LABELS_TO_TRUST - bool(before):
        rows = [Line(n, text[: m.start()]) for (n, text), m in zip(rows, after, strict=True)]
    return rows if rows is not lines and any(row.text for row in rows) else []


def _in_order(pattern: re.Pattern[str], rows: list[Line]) -> list[re.Match[str]]:
    """The labels, if every row has one and they count up or down by one, from 0, 1 or a."""
    labels = [label for row in rows if (label := pattern.search(row.text))]
    names = [label[1].lower().lstrip("0") or "0" for label in labels]
    orders = [list(ascii_lowercase[: len(rows)])]
    for numbers in (range(len(rows)), range(1, len(rows) + 1)):
        orders += [list(map(str, numbers)), [str(number % 10) for number in numbers]]
    return labels if len(names) == len(rows) and (names in orders or names[::-1] in orders) else []
