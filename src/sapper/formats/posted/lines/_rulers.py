"""Rulers: the lines of numbers or letters that label the columns of a grid."""

import re
from collections.abc import Iterable
from itertools import count, product
from string import ascii_lowercase

from sapper.formats.posted.lines._words import ink

# What may stand before the first label: `row`, `y/x`, or the `#` of a comment.
_CORNER = re.compile(r'^[\s|"]*(?:rows?|cols?|index|[rcxy][/\\][rcxy])\b|^\s*[#/\\]')


def columns_in(*texts: str) -> int:
    """How many columns some lines label: 0 if they are no ruler, and -1 if it skips some.

    A wide board spells its column numbers downward, so the last line has the units.
    """
    *upper, units = (ink(_CORNER.sub("", text.lower())) for text in texts)
    for digits, start in product((0, 1, 2), (0, 1)):
        labels = (f"{number:0{digits}}" if digits else number % 10 for number in count(start))
        columns = range(start, start + _spelt(units, labels))
        places = enumerate(reversed(upper), start=1)
        if columns and all(_is_place(text, columns, 10**power) for power, text in places):
            return len(columns)
    if upper:
        return 0
    if "   " in texts[0].strip() and any(_spelt(units, count(0, step)) for step in (5, 10)):
        return -1
    return _spelt(units, ascii_lowercase)


def margin_of(ruler: str) -> int:
    """How many characters stand before a ruler's first label."""
    return len(ruler) - len(_CORNER.sub("", ruler.lower()).lstrip(" "))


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
