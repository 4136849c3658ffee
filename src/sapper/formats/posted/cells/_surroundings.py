"""Each way to take what stands around the cells of a grid: quotes, labels, frames and borders."""

import re
from collections.abc import Iterator

from sapper.formats._lines import Line
from sapper.formats.posted.cells._draft import Draft
from sapper.formats.posted.cells._labels import without_labels

_BORDER_MARKS = "#*/•-"


def without_surroundings(drafts: list[Draft]) -> list[Draft]:
    """Every account of what is around the cells, the likeliest first."""
    drafts = list(map(_without_quotes_and_brackets, drafts))
    for step in (without_labels, _without_frame, _without_border):
        drafts = [each for earlier in drafts for each in step(earlier)]
    return drafts


def _without_quotes_and_brackets(draft: Draft) -> Draft:
    """Quotation marks are dropped around the whole or beside a full row. Brackets become bars."""
    text = "\n".join(row.text for row in draft.rows)
    text = re.sub(r'\A(["`])([^"`]*\n[^"`]*)\1\Z', r"\2", text)
    if '"' in text or "`" in text:
        full = max(map(len, re.findall(r'(?m)^[^"`\n]*$', text)), default=0) or len(text)
        text = re.sub(rf'(?m)^["`](?=[^"`\n]{{{full}}}$)|(?<=^[^"`\n]{{{full}}})["`]$', "", text)
    if "[]" in text and re.sub(r"\[[^[\]]*\]|\s", "", text):
        text = text.replace("[]", "□")  # It is a box, since other cells have no brackets.
    texts = re.sub(r"\] *\[|\],?|\[", "|", text).split("\n")
    return draft.but([Line(row.number, text) for row, text in zip(draft.rows, texts, strict=True)])


def _without_frame(draft: Draft) -> Iterator[Draft]:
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
        yield draft.but(rows, doubt=left != right and not is_flush, is_ruled=left and right)
    if not (left and is_flush):
        yield draft
    elif all(re.fullmatch(r" [^|]+ ", text) for _, text in rows):
        is_exercism = not "".join(text for _, text in rows).strip("* ")  # It pads no frame.
        yield draft.but([Line(number, text[1:-1]) for number, text in rows], doubt=is_exercism)


def _without_border(draft: Draft) -> Iterator[Draft]:
    """Marks beside every row may be cells, or a frame of `#`, bullets, comments or bold type."""
    yield draft
    inked = [at for at, row in enumerate(draft.rows) if row.text.strip()]
    if len(draft.rows) < 3 or not inked:
        return
    rows = draft.rows[inked[0] : inked[-1] + 1]
    least_marked = min((row.text for row in rows), key=_length_of_marks)
    opening = re.match(rf"\s*([{_BORDER_MARKS}])\1?\s?", least_marked)
    if not opening or not all(row.text.startswith(opening[0]) for row in rows):
        return
    mark = opening[1]
    for inner in _inside(rows, opening[0], mark):
        cells = "".join(row.text for row in inner)
        # Only numbers can show that the grid is right without the border.
        if re.search("[1-8]", cells) and cells.strip("01 "):
            yield draft.but(inner, mark in cells, f"took {mark} for a border", needs_proof=True)


def _length_of_marks(text: str) -> int:
    return len(text) - len(text.lstrip(_BORDER_MARKS + " "))


def _inside(rows: list[Line], opening: str, mark: str) -> Iterator[list[Line]]:
    """The rows inside a border on the left, which has a space after it, or on both sides."""
    rows = [Line(number, text.removeprefix(opening)) for number, text in rows]
    if opening.endswith(" "):
        yield rows
    closing = opening.lstrip()[::-1]
    if all(row.text.endswith(closing) and row.text != closing for row in rows):
        top, bottom = rows[0].text, rows[-1].text
        is_closed = len(rows) > 3 and top == bottom and not top.strip(mark + " ")
        inner = rows[1:-1] if is_closed else rows
        yield [Line(number, text.removesuffix(closing)) for number, text in inner]
