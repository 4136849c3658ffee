"""Marks around every row that could be cells too: a frame of `#`, a bullet, a comment, bold."""

import re
from collections.abc import Iterator
from itertools import takewhile

from sapper.formats._lines import Line

_OPENING = re.compile(r"\s*([#*/-])\1?\s?")


def borders(lines: list[Line]) -> Iterator[tuple[list[Line], str]]:
    """The rows inside each possible border, and its mark. Their numbers must show if it is one."""
    texts = [line.text for line in lines if line.text.strip()]
    mark = "".join(texts).strip()[:1]
    if len(texts) < 3 or not "".join(texts).strip(f"{mark} "):
        return
    ends = {text.strip(f"{mark} ") for text in (texts[0], texts[-1])}
    inner = lines[1:-1] if ends == {""} and len(texts) > 3 else lines
    texts = [line.text for line in inner if line.text.strip()]
    # What the first and the last in order begin with, they all do.
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(min(texts), max(texts), strict=False))
    opening = _OPENING.match("".join(symbol for symbol, _ in shared))
    if not opening or opening[1] != mark:
        return
    closing = opening[0].lstrip()[::-1]
    if closing[0].isspace():  # A mark on one side only stands apart from its row.
        yield [Line(number, text[opening.end() :]) for number, text in lines], mark
    if all(text.rstrip().endswith(closing) for text in texts):
        yield [Line(n, text.rstrip()[opening.end() : -len(closing)]) for n, text in inner], mark
