"""What a line of text says: words, a size or a total, and whether cells stand among the words."""

import re

from sapper._base import SIZE_PATTERN, TOTAL_PATTERN, Header, board_size
from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats.posted._labels import is_ruler

_SEPARATORS = " \t,;\"'|[]"
_NO_SEPARATORS = dict.fromkeys(map(ord, _SEPARATORS))
_USUAL_SYMBOLS = " 012345678?*#~FHUXx"
_LETTER = r"[^\W\d_]"
# The letters that stand side by side in a row of some dialect. Any other two letters are a word.
_IN_ROWS = "[fhimo]+|[fux]+|[xhu]*p[xhup]*|[bemx]+|[ox]+"
_MARKUP = r"\[/?[a-z]{2,}(?:=[^\]]{0,99})?\]|</?[a-z][^<>]{0,99}>|```|^\s*~~~+(?=(?-i:[a-z]*)\s*$)"
_WORD = rf"(?<!{_LETTER})(?!(?:{_IN_ROWS})(?!{_LETTER}))(?P<first>{_LETTER})(?P=first)*+{_LETTER}+"
_WORDS = re.compile(rf"(?i){_MARKUP}|{_WORD}|\b[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}\b")
# In a line that has words: each with its punctuation and its number, as in "Game 2:" or "at 3,4?".
_REMARK = re.compile(
    rf"(?:^(?:#{{1,3}}|[-*]|[0-9]\.) (?={_LETTER}{{2}})|<-+ ?|// ?"
    r"|\(|\b3(?=BV)|\b[0-9]+ (?=mines?\b))?"
    rf"(?:http\S+|(?i:{_WORDS.pattern[4:]})|\b(?:I|[Aa]|s|[bm]e|[io]f|[Hh]i|[Oo]h|up)\b)"
    r"(?: [#(]?[0-9]{1,2}(?:, ?[0-9]{1,2}(?=[)?!.]*(?:\s|$))|(?=[:,.)]\s|[:.)]?$)))?"
    r"(?:(?<![\]>])[:,.!?)]{1,3}(?=\s|$)|:)?"
)
# A number of several digits, a date or a time. At the start of a row it may be a label.
_FIGURE = re.compile(r"(?<=[\s\0])(?:#[0-9]+|[0-9]+[0-9/:.]*[0-9])[%,.?!:)]?(?![^ \0])")
# Words neither run into cells nor stand far apart.
_NOT_PROSE = re.compile(rf"[1-8?#*](?!BV){_LETTER}|{_LETTER}[1-8]|\S  +\S")
_SIZE_IN_TITLE = re.compile(
    rf"(?i)(?<![\w.]){SIZE_PATTERN}(?:{TOTAL_PATTERN}|(?:,|\s+with)?\s+([0-9]{{1,18}})\s+mines)\b"
    r"(?:[\s,;]+start[\s(]+([0-9]{1,18})[\s,;]+([0-9]{1,18}))?"
)
_TOTAL = re.compile(
    r"(?i)(?:total mines|mines|total)[\s:=,;]+([0-9]{1,18})|([0-9]{1,18})\s+mines?(?: in all)?"
)


def ink(text: str) -> str:
    """The symbols of a line, without what may stand between cells."""
    return text.translate(_NO_SEPARATORS)


def outline(text: str) -> str:
    """How a line is spaced, with `c` for every symbol."""
    return text.strip().translate(dict.fromkeys(map(ord, set(ink(text))), "c"))


def is_rule(text: str) -> bool:
    """Whether a line can only be part of a frame or a table. Dashes alone may be a row."""
    if text.strip(" ,;") in ("[", "]"):
        return True  # It opens or closes a list of rows.
    is_table = "--" in text and "|" in text.strip().strip("|")
    return not text.strip("-+=|: \t") and (is_table or not set(text).isdisjoint("+=:"))


def without_tags(text: str) -> str:
    """A line without the markup around its cells. One that is all markup stays, as a word."""
    bare = re.sub(_MARKUP, "", text, flags=re.IGNORECASE) if has_words(text) else text
    return bare if bare.strip(" ") else text


def has_words(text: str) -> bool:
    is_plain = not ink(text).strip("012345678?.*#Fx")  # Much quicker to see in a long row.
    return not is_plain and _WORDS.search(text) is not None


def header_in(text: str) -> Header | None:
    """The header that a line is, though a spreadsheet, Markdown or an encoding has been at it."""
    if len(text := text.strip(_SEPARATORS)) > 200:
        return None
    if "/" in text:
        text = re.sub(r'(?<=[0-9])[;\t"]+(?=[0-9])', ",", text.strip("#* "))
    return Header.parse(text.replace("\ufffd", "x"))


def size_in_title(text: str) -> Header | None:
    if not (has_words(text) and (size := _SIZE_IN_TITLE.search(text))):
        return None
    start = (int(size[5]), int(size[6])) if size[5] else None
    return Header(*board_size(int(size[1]), int(size[2])), int(size[3] or size[4]), start)


def total_in(text: str) -> int | None:
    total = _TOTAL.fullmatch(text.strip(_SEPARATORS + "#*.()"))
    return int(total[1] or total[2]) if total else None


def _is_parted_alike(text: str, row: str, separators: str) -> bool:
    return any(text.count(each) == row.count(each) > 1 for each in separators)


def hides_blank_row(text: str, rows: list[str]) -> bool:
    """Whether a line starts or ends with enough spaces to be a row of blank zeros."""
    blanks = " " * max(3, *map(len, rows))
    return "0" not in "".join(rows) and (text.startswith(blanks) or text.endswith(blanks))


def might_be_cells(text: str, rows: list[str]) -> bool:
    """Whether a text has too much in common with the rows of a grid to be passed over."""
    width = len(ink(rows[0]))
    if re.fullmatch(r"[ \0]*#?[0-9]+[.)]? *|-+", text):
        return len(text.strip(" \0#.)")) == len(
            rows[0].strip()
        )  # A number or a rule, unless it fits.
    if ink(text).strip("\0") and _is_parted_alike(text, rows[0], ",;\t|"):
        return True  # Its cells may be empty, and so leave little ink.
    others = "[^" + re.escape("".join(set(_USUAL_SYMBOLS + ".").union(*rows))) + "]"
    stretches = list(map(ink, re.split(others, text)))
    return len(set(stretches[0])) > 1 or max(map(len, stretches)) >= max(min(3, width), width / 2)


def row_among_words(line: Line, rows: list[str]) -> Line | None:
    """The row that shares its line with a remark or a tag, or None if the line holds no cells.

    `rows` are those of the grid beside it, the nearest first.
    """
    symbols, width = set(_USUAL_SYMBOLS).union(*rows), len(ink(rows[0]))
    text = _REMARK.sub("\0", line.text)
    first, last = text.find("\0"), text.rfind("\0")
    is_packed = any("cc" in outline(row) for row in rows)
    has_blanks = " " in "".join(rows) and "0" not in "".join(rows)

    def unless_cells(figure: re.Match[str]) -> str:
        is_between = first < figure.start() < last
        fits = len(figure[0]) == width > (4 if is_between else 2) or (has_blanks and not is_between)
        is_row = is_packed and fits and set(figure[0]) <= symbols
        return figure[0] if is_row or figure.start() < first else "\0"

    pieces = _FIGURE.sub(unless_cells, text).split("\0")
    head, piece = pieces[0], max(pieces, key=lambda piece: (len(ink(piece)), len(piece)))
    if not (ink(piece) or piece in (head, pieces[-1])):
        return None
    spans_rows = piece is head or len(piece.strip()) <= max(map(len, rows))
    if len(ink(piece)) > 3 and (is_rule(piece) or (is_ruler(piece) and spans_rows)):
        return Line(line.number, piece if piece is head else piece[-len(rows[0]) :])
    if (row := _row_in(piece, piece is head, rows)) is not None:
        return Line(line.number, row)
    # Stripped of its trailing zeros, a row can be as short as any remark.
    is_ragged = len(set(map(len, rows))) > 1 and "0" not in "".join(rows)
    is_alike = len(line.text) == len(rows[0]) or _is_parted_alike(line.text, rows[0], ",;\t| ")
    # Letters that name cells, as in `1AB10000`, are no word, and the digits beside them no figure.
    is_lettered = " " not in line.text.strip() or (has_blanks and _NOT_PROSE.search(line.text))
    is_unbroken = is_lettered and len(line.text) == len(rows[0])
    cells, least = (line.text, 2) if is_unbroken else ("".join(pieces), max(2, width / 3))
    if is_alike and sum(map(ink(cells).count, symbols)) >= least:
        return line  # It is refused with the rest, at the very cell.
    if (
        might_be_cells(piece if piece is head else f"\0{piece}", rows)
        or (len(head) >= len(rows[0]) > 2 and bool(ink(head)))
        or (hides_blank_row(line.text, rows) and not ink(rows[0]).strip("12345678"))
        or (is_ragged and re.match(r" *[1-8]+(?: |$)", head) is not None)
        or (is_ragged and bool(ink(piece)) and set(piece) <= set("12345678").union(*rows))
    ):
        raise FormatError(f"line {line.number} is not a row like the others, but may hold cells")
    return None


def _row_in(piece: str, starts_line: bool, rows: list[str]) -> str | None:
    """The part of a text that is written as the rows are."""
    outlines, width = list(map(outline, rows)), max(map(len, rows))
    stands_apart = piece.endswith(" ") if starts_line else piece.startswith(" ")
    if stands_apart and _is_parted_alike(piece, rows[0], ",;\t|["):
        return piece.strip(" ")
    if len(set(outlines)) > 1 or "0" not in "".join(rows):
        # Where cells may be blank, the rows have only their width in common.
        row = piece[:width] if starts_line else piece[-width:]
        is_even = set(map(len, rows)) == {width}
        is_whole = len(row) == width and is_even and (ink(row) or " " in "".join(rows))
        is_apart = not piece[width : width + 1].strip() if starts_line else ink(row) == ink(piece)
        is_known = set(row) <= set(_USUAL_SYMBOLS).union(*rows)
        if is_apart and is_known and (is_whole or (starts_line and not is_even and ink(row))):
            return row if is_even else row.rstrip()
        if "0" not in "".join(rows) and any(row.endswith(" ") for row in rows):
            return None  # Its spacing would not show which of its cells are blank.
    usual = max(outlines, key=outlines.count)
    spacing = f" {outline(piece)} "
    at = spacing.find(f" {usual} ") if starts_line else spacing.rfind(f" {usual} ")
    row = piece.strip()[at : at + len(usual)] if at >= 0 else ""
    if len(ink(row)) > 2 or (ink(row) and might_be_cells(row, rows)):
        like = rows[outlines.index(usual)]
        return like[: len(like) - len(like.lstrip())] + row
    return None
