"""Row and column labels around a grid."""

import re
from collections.abc import Iterator
from string import ascii_lowercase, digits
from typing import NamedTuple

from sapper.formats._lines import Line

_ROW_LABEL = re.compile(
    r'[\s|"]*([0-9]{1,9}|[a-z])(?:\.0(?=[,;\t"]))?"?(?: +\| ?|[:)] ?|\.(?= )|\s*?[|,;\t]| |$)',
    re.IGNORECASE,
)
_REPEATED_LABEL = re.compile(r"[\s|,;](\w{1,9})[\s|]{0,9}$")
_CORNER = re.compile(r'^[\s|"]*(?:rows?|cols?|index|[rcxy][/\\][rcxy])\b', re.IGNORECASE)
_RULER = re.compile(r'[\s|,;"#/\\]*([0-9a-z][0-9a-z\s|,;"]*)', re.IGNORECASE)
_NO_SEPARATORS = dict.fromkeys(map(ord, '|,;"#/\\'))


# Numbers that count up along an edge are never possible as clues. Fewer than this many, spaced as
# the cells are, may still be a slip in a small position.
_LABELS_TO_TRUST = 4


class Unlabelled(NamedTuple):
    lines: list[Line]
    is_sure: bool = True
    # How many are labelled, if all are.
    columns: int | None = None


def ways_to_unlabel(lines: list[Line]) -> Iterator[Unlabelled]:
    """Each way in which some of these lines could be labels, the fullest first."""
    written = [line for line in lines if line.text.strip(" \t,;|")]
    body, ruler, columns = _without_rulers(written)
    if ruler and (rows := _without_row_labels(body, ruler) or _without_end_labels(body)):
        yield Unlabelled(rows.lines, True, columns)
    if ruler and (columns or 0) >= _LABELS_TO_TRUST:
        rulers = set(written) - set(body)
        yield Unlabelled([line for line in lines if line not in rulers], True, columns)
    elif ruler:
        yield Unlabelled(body, columns is None, columns)
    if rows := _without_row_labels(written, None) or _without_end_labels(written):
        yield rows
    yield Unlabelled(lines)


def is_ruler(text: str) -> bool:
    return _columns_in([text]) != 0


def _without_rulers(lines: list[Line]) -> tuple[list[Line], str | None, int | None]:
    body, ruler = lines, None
    columns: int | None = 0
    for _ in ("top", "bottom"):
        # Wide boards spell their column numbers downward, over two or three lines.
        for depth in (3, 2, 1):
            edge = sorted(body[:depth])
            if len(body) > depth and (counted := _columns_in([line.text for line in edge])) != 0:
                body, ruler, columns = body[depth:], edge[-1].text, counted
                break
        body = body[::-1]
    return body, ruler, columns


def _columns_in(texts: list[str]) -> int | None:
    """How many columns these lines number: 0 if they are no ruler, and None if it skips some."""
    texts = [_CORNER.sub("", text) for text in texts]
    if not all(map(_RULER.fullmatch, texts)):
        return 0
    *upper, units = (_symbols(text) for text in texts)
    if len(units) < 2:
        return 0
    for first in (0, 1):
        numbers = range(first, first + len(units))
        if (digits * (len(units) // 10 + 1)).startswith(units, first):
            places = enumerate(reversed(upper), start=1)
            if all(_is_place(text, numbers, 10**power) for power, text in places):
                return len(units)
    if upper:
        return 0
    if units in ascii_lowercase and units.startswith("a"):
        return len(units)
    for first, pad in ((0, 1), (1, 1), (0, 2), (1, 2)):
        # Numbers of two digits run together over cells that are two characters wide.
        if (numbered := _numbers_in(units, first, pad)) > 1:
            return numbered
    labels = texts[0].split()
    for step in (5, 10):
        if len(labels) > 1 and all(label == str(step * at) for at, label in enumerate(labels)):
            return None if "   " in texts[0].strip() else 0
    return 0


def _symbols(ruler: str) -> str:
    return "".join(ruler.lower().split()).translate(_NO_SEPARATORS)


def _numbers_in(text: str, first: int, pad: int) -> int:
    """How many numbers in order a text spells, or 0, found at the first that is out of place."""
    number, end = first, 0
    while end < len(text):
        label = f"{number:0{pad}}"
        if not text.startswith(label, end):
            return 0
        number, end = number + 1, end + len(label)
    return number - first


def _is_place(text: str, numbers: range, place: int) -> bool:
    """Whether these are the tens or hundreds of the numbers, on all or only where they change."""
    every = "".join(str(number // place % 10) for number in numbers)
    changes = "".join(str(number // place % 10) for number in numbers if number % place == 0)
    return numbers[-1] >= place and text.lstrip("0") in (every.lstrip("0"), changes.lstrip("0"))


def _without_row_labels(lines: list[Line], ruler: str | None) -> Unlabelled | None:
    labels = []
    for line in lines:
        if not (label := _ROW_LABEL.match(line.text)):
            return None
        labels.append(label)
    if not labels or not _are_in_order([label[1].lower() for label in labels]):
        return None
    rests = [label.string[label.end() :] for label in labels]
    # Where spaces are cells, only the ruler shows at which of them the grid starts.
    margin = len(ruler) - len(ruler.lstrip(" ")) if ruler else 0
    if all(
        label.end() <= margin and not label.string[label.end() : margin].strip() for label in labels
    ):
        rests = [line.text[margin:] for line in lines]
    repeats = [_REPEATED_LABEL.search(rest) for rest in rests]
    if len(lines) > 2 and [repeat and repeat[1] for repeat in repeats] == [m[1] for m in labels]:
        rests = [repeat.string[: repeat.start()] for repeat in repeats if repeat]
    set_apart = all(
        label[0].rstrip()[-1] in ":)"
        or (rest.startswith(" ") and "  " not in rest.strip())
        or re.fullmatch(r"[^\s,;|]{2,}", rest.strip(" |"))
        for label, rest in zip(labels, rests, strict=True)
    )
    rows = [Line(line.number, rest) for line, rest in zip(lines, rests, strict=True)]
    return Unlabelled(rows, len(rows) >= _LABELS_TO_TRUST or (set_apart and len(rows) > 1))


def _without_end_labels(lines: list[Line]) -> Unlabelled | None:
    """The rows without the labels that follow them."""
    labels = [label for line in lines if (label := _REPEATED_LABEL.search(line.text))]
    if len(labels) < max(len(lines), _LABELS_TO_TRUST):
        return None
    if not _are_in_order([label[1].lower() for label in labels]):
        return None
    # Labels that are aligned at their right have spaces before them that are no cells.
    is_aligned = len({label.end(1) for label in labels}) == 1
    end = min(label.start() for label in labels)
    return Unlabelled(
        [
            Line(line.number, line.text[: end if is_aligned else label.start()])
            for line, label in zip(lines, labels, strict=True)
        ]
    )


def _are_in_order(labels: list[str]) -> bool:
    """Whether labels count up or down by one, from 0, 1 or a."""
    for order in (labels, labels[::-1]):
        if "".join(order) == ascii_lowercase[: len(order)]:
            return True
        if all(map(str.isdigit, order)) and int(order[0]) in (0, 1):
            numbers = range(int(order[0]), int(order[0]) + len(order))
            if list(map(int, order)) in (list(numbers), [number % 10 for number in numbers]):
                return True
    return False
