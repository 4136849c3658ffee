"""Lines of dashes and the like, which may be rules or rows of covered cells."""

import re

from sapper.formats._lines import Line
from sapper.formats.posted.lines._words import between_words, has_words, ink, outline

_DRAWN = "-_+=~:\u2013\u2014| \t,;"
_BRACKETS = re.compile(r"\s*(?:[\[({]+|[\])}]+[,;.]?)[\s,;]*")
# Single marks in the fields of a table. Nobody draws a rule so, but for one that starts with a bar.
_FIELDS = re.compile(r" *(?:[^,;\t| ]|(?=[,;\t]))(?: *[,;\t|] *[^,;\t| ]){2,} *")
_MINUS_SIGN = re.compile(r"(?<=[ \t,;|])-(?=\d)|-(?=\d[ \t,;|])")


def is_stroke(text: str) -> bool:
    """Whether a line is drawn as a rule is, or holds only the brackets around a list."""
    return bool(_BRACKETS.fullmatch(text)) or (len(ink(text)) > 1 and not text.strip(_DRAWN))


def sorted_strokes(
    lines: list[Line], worded: set[Line], facts: set[Line], required: bool
) -> tuple[set[Line], set[Line]]:
    """The strokes that are rules, and those that may be rules or rows. The others are rows."""
    strokes = {line for line in lines if is_stroke(line.text)}
    if not strokes:
        return set(), set()
    rows = _other_rows(lines, strokes, worded)
    if required and not rows:
        return set(), set()  # The strokes are all the grid that there is.
    outlines = set(map(outline, rows))
    lengths = {len(row) for row in rows if " " in row}
    symbols = set(_MINUS_SIGN.sub("", "\n".join(rows)))
    rules, doubtful = set(), set()
    edge = Line(0, "^")  # The first line is under neither an empty line nor a title.
    for above, line, below in zip([edge, *lines], lines, [*lines[1:], edge], strict=False):
        if line not in strokes:
            continue
        if _may_be_slips_among_blanks(line.text, lengths):
            continue
        drawn, shape = set(ink(line.text)), outline(line.text)
        is_row_with_slip = len(drawn) == 2 and shape in outlines and bool(drawn & symbols)
        is_like_a_row = len(drawn) == 1 and shape in outlines
        # A mark that stands once among many of another may be a slip.
        repeated = {mark for mark in drawn if line.text.count(mark) > 1}
        is_miscounted_row = (
            len(repeated) == 1
            and len(drawn) <= 2
            and repeated <= symbols
            and (
                bool(above.text and above not in worded)
                or _is_one_short_or_long(above, line, below)
            )
            and any(each[:3] in (shape[:3], shape + "c") for each in outlines)
        )
        has_fields = bool(_FIELDS.fullmatch(line.text))
        if has_fields and shape not in outlines:
            continue  # Even Markdown's rule has as many fields as the rows have.
        if not (is_like_a_row or is_miscounted_row or is_row_with_slip or has_fields):
            rules.add(line)
        elif not drawn & symbols or (
            is_like_a_row and above not in facts and _may_underline(above, line, below)
        ):
            doubtful.add(line)
    return rules, doubtful


def _other_rows(lines: list[Line], strokes: set[Line], worded: set[Line]) -> list[str]:
    """What the strokes are compared with: the rows, and those beside a remark."""
    rows = [line.text for line in set(lines) - strokes - worded if ink(line.text)]
    shapes = {outline(line.text) for line in strokes}
    pieces = (piece for line in worded for piece in between_words(line.text))
    return rows + [piece for piece in pieces if outline(piece) in shapes and not is_stroke(piece)]


def _may_be_slips_among_blanks(text: str, lengths: set[int]) -> bool:
    """Nobody fills out a short rule or a bracket with spaces to the length of the rows."""
    is_as_long = any(abs(len(text) - length) <= 2 for length in lengths)
    return is_as_long and len(ink(text)) <= 3 <= text.count(" ")


def _is_one_short_or_long(above: Line, stroke: Line, below: Line) -> bool:
    """Whether a stroke is within a cell of the row below it, and is not as long as a title."""
    is_near = abs(len(ink(stroke.text)) - len(ink(below.text))) == 1
    return is_near and len(stroke.text) != len(above.text)


def _may_underline(above: Line, stroke: Line, below: Line) -> bool:
    is_title = above.text.lstrip("#*_ ")[:1].isalpha() and has_words(above.text)
    return is_title and not stroke.text.strip("-=") and stroke.text != below.text
