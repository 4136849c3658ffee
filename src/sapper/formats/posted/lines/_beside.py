"""What a line beside a grid is: a row with words around it, plainly a sentence, or else a row.

A row that is dropped makes Sapper call mines safe. A sentence that is taken for a row makes only a
refusal, which names its line.
"""

import re

from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats.posted.lines._look import Look
from sapper.formats.posted.lines._rulers import columns_in
from sapper.formats.posted.lines._sentences import (
    OPENER,
    is_remark,
    is_sentence,
)
from sapper.formats.posted.lines._strokes import is_stroke
from sapper.formats.posted.lines._tokens import NARROW, is_large, is_pattern
from sapper.formats.posted.lines._words import between_words, has_words, indent_of, ink, is_markup

ADVICE = "if it is no row, delete it or put an empty line between it and the grid"
_TOKEN = re.compile(r"\S+")


def row_in(line: Line, look: Look, is_apart: bool) -> str | None:
    """The row in a line that has words, or None if the line is no row.

    If words stand where cells belong, the row is the whole line. It is later refused at the word.
    """
    text = line.text
    if is_markup(text):
        blanks = max(between_words(text), key=len)
        return blanks if look.has_blanks and len(blanks) >= look.width and not is_apart else None
    row = _before_remark(text, look) or _after_words(text, look)
    if row is not None and look.fits(row) and not _is_part_of_sentence(row, line, look):
        return row if ink(row) or not is_apart else None
    if is_apart or is_sentence(text, look) or (row is not None and _is_rule(row, look)):
        return None
    return row if row is not None and _is_nearly_a_row(row, look) else text


def is_ornament(text: str, look: Look) -> bool:
    """Whether a line with no words, that stands alone, is too unlike the rows to be one."""
    symbols = set(ink(text))
    if not symbols or look.fits(text) or (look.has_blanks and symbols <= look.symbols):
        return False
    is_one_mark = len(symbols) == 1 and not text.strip().isdigit()
    if is_one_mark and abs(len(ink(text)) - look.size) > 1:
        return True
    if is_one_mark and not symbols <= look.symbols:
        return True
    return is_pattern(text, look) or not look.is_half_a_row(text)


def _before_remark(text: str, look: Look) -> str | None:
    """What stands after an opener and before a remark, if no other word is in the line."""
    indent = indent_of(text)
    if opener := OPENER.match(text, len(indent)):
        text = indent + text[opener.end() :]
    if not has_words(text):
        return text
    text = re.sub(r"(?<=\S)<-", " <-", text)
    start = _start_of_remark(text)
    if not start or not is_remark(text[start:], look):
        return None
    row = text[: start - 1]
    if _may_end_at_a_word(row, text[start - 1], look):
        return None
    # The spaces before a remark go, but for those that fill out a row among others with spaces.
    has_spaces = any(" " in each for each in look.rows) or not ink(row)
    return row[: max(look.width if has_spaces else 0, len(row.rstrip(" ")))]


def _after_words(text: str, look: Look) -> str | None:
    """The whole row that ends a line such as `My board is 001??`."""
    pieces = between_words(text)
    head, tail = pieces[0], pieces[-1]
    words, row = text.removesuffix(tail), re.sub(r"^[-=]> ", "", tail)
    indent = indent_of(text)
    lacks_first_cell = look.is_table and row.lstrip(" ").startswith(look.delimiter)
    is_row = look.count(row) > 1 and look.fits(indent + row) and not lacks_first_cell
    are_words = not head.strip() and words.endswith((" ", ":")) and is_remark(words, look)
    return indent + row if is_row and are_words else None


def _may_end_at_a_word(row: str, gap: str, look: Look) -> bool:
    """Whether the first word of a remark stands where the row still has a cell."""
    if not look.is_table:
        return look.has_blanks and len(row) < min(map(len, look.rows))
    fields = {field for each in look.rows for field in each.split(look.delimiter)}
    last = row.rpartition(look.delimiter)[2]
    is_blank_cell = any(last.startswith(field) for field in fields if not field.strip())
    return gap == look.delimiter or not (last.strip() or is_blank_cell)


def _start_of_remark(text: str) -> int:
    """Where the first word is, or the `I`, `a` or dash that leads up to it."""
    tokens = list(_TOKEN.finditer(text))
    at = next((at for at, token in enumerate(tokens) if has_words(token[0])), 0)
    if at and tokens[at - 1][0] in ("I", "a", "\u2013", "\u2014"):
        at -= 1
    return tokens[at].start()


def _is_part_of_sentence(row: str, line: Line, look: Look) -> bool:
    """Whether what fits the rows is a bullet, a pattern or a figure all the same."""
    is_bullet = len(row) == 1 and line.text.startswith(row)
    if is_bullet or is_pattern(row, look) or (is_large(row) and "9" not in look.symbols):
        return is_sentence(line.text, look)
    is_few = look.width <= NARROW or (look.size < NARROW and not OPENER.match(line.text.lstrip()))
    if is_few and ink(row).isdigit() and not line.text.startswith(row):
        raise FormatError(f"line {line.number} may be a row or words: {ADVICE}, else cut the words")
    return False


def _is_rule(text: str, look: Look) -> bool:
    """The `+---+` of a frame is no row, unless the rows have all its marks but a slip."""
    foreign = sum(symbol not in look.symbols for symbol in ink(text))
    return is_stroke(text) and foreign > 1 and look.delimiter not in text


def _is_nearly_a_row(text: str, look: Look) -> bool:
    """Whether cells that do not fit may be judged without the words beside them.

    Where a short row is filled out with blanks, the first word may have stood for a cell.
    """
    if columns_in(text) > NARROW:
        return True
    if look.is_table:
        return text.endswith(look.delimiter) and text.count(look.delimiter) > 1
    return look.is_half_a_row(text) and not (look.has_blanks and len(text) < look.width)
