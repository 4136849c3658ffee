"""Each way to take what stands around the cells of a grid: quotes, labels, frames and borders."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from sapper._base import Header
from sapper.formats._lines import Line
from sapper.formats.posted._labels import unlabelled

# The doubt of a draft that counts only if no dialect spells any other.
LAST_RESORT = 100


class Draft(NamedTuple):
    """One account of a grid's lines. Once they are cut, each character of a row is a cell."""

    rows: list[Line]
    header: Header | None = None
    total: int | None = None
    notes: tuple[str, ...] = ()
    skipped: tuple[int, ...] = ()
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
    for step in (_enclosures, _labels, _frames, _borders):
        found = [each for earlier in found for each in step(earlier)]
    return found


def _enclosures(draft: Draft) -> Iterator[Draft]:
    """Quotation marks are dropped around the whole or beside a full row. Brackets become bars."""
    text = "\n".join(row.text for row in draft.rows)
    text = re.sub(r'\A(["`])([^"`]*\n[^"`]*)\1\Z', r"\2", text)
    if '"' in text or "`" in text:
        full = max(map(len, re.findall(r'(?m)^[^"`\n]*$', text)), default=0) or len(text)
        text = re.sub(rf'(?m)^["`](?=[^"`\n]{{{full}}}$)|(?<=^[^"`\n]{{{full}}})["`]$', "", text)
    if "[]" in text and re.sub(r"\[[^[\]]*\]|\s", "", text):
        text = text.replace("[]", "□")  # It is a box, since other cells have no brackets.
    texts = re.sub(r"\] *\[|\],?|\[", "|", text).split("\n")
    yield draft.but([Line(row.number, text) for row, text in zip(draft.rows, texts, strict=True)])


def _labels(draft: Draft) -> Iterator[Draft]:
    for place, (rows, width) in enumerate(unlabelled(draft.rows)):
        header = draft.header or (Header(width, len(rows)) if width > 0 else None)
        yield draft.but(rows, place * LAST_RESORT, header=header)


def _frames(draft: Draft) -> Iterator[Draft]:
    """Outer bars may be a frame, with padding or none, or have a blank cell beyond them."""
    rows = draft.rows
    texts = [row.text for row in rows if row.text.strip()] or [""]
    left = all(text.lstrip().startswith("|") for text in texts)
    right = all(text.rstrip().endswith("|") for text in texts)
    is_flush = all(text[:1] == "|" for text in texts) or all(text[-1:] == "|" for text in texts)
    if left:
        rows = [Line(number, text.lstrip()[1:]) for number, text in rows]
    if right:
        rows = [Line(number, text.rstrip()[:-1]) for number, text in rows]
    if left or right:
        yield draft.but(rows, left != right and not is_flush)
    if not (left and is_flush):
        yield draft
    elif all(re.fullmatch(r" [^|]+ ", text) for _, text in rows):
        is_exercism = not "".join(text for _, text in rows).strip("* ")  # Its frames have none.
        yield draft.but([Line(number, text[1:-1]) for number, text in rows], is_exercism)


def _borders(draft: Draft) -> Iterator[Draft]:
    """Marks beside every row may be cells, or a frame of `#`, bullets, comments or bold type."""
    yield draft
    inked = [at for at, row in enumerate(draft.rows) if row.text.strip()]
    if len(draft.rows) < 3 or not inked:
        return
    rows = draft.rows[inked[0] : inked[-1] + 1]
    least = min((text for _, text in rows), key=lambda text: len(text) - len(text.lstrip("#*/-• ")))
    opening = re.match(r"\s*([#*/•-])\1?\s?", least)
    if not opening or not all(row.text.startswith(opening[0]) for row in rows):
        return
    mark, closing = opening[1], opening[0].lstrip()[::-1]
    rows = [Line(number, text[opening.end() :]) for number, text in rows]
    ways = [rows] if opening[0].endswith(" ") else []  # On one side only, it stands apart.
    if all(row.text.endswith(closing) for row in rows):
        top, bottom = rows[0].text, rows[-1].text
        is_closed = len(rows) > 3 and top == bottom and not top.strip(mark + " ")
        inner = rows[1:-1] if is_closed else rows
        ways.append([Line(number, text.removesuffix(closing)) for number, text in inner])
    for inner in ways:
        cells = "".join(row.text for row in inner)
        if re.search("[1-8]", cells) and cells.strip("01 "):  # Only clues can vouch for it.
            yield draft.but(inner, mark in cells, f"took {mark} for a border", needs_proof=True)
