"""Whether a line with words in it, or one that stands alone, is a row like those near it."""

import re
from math import ceil

from sapper.formats.posted._dialects import SYMBOLS, TABLE, spelling
from sapper.formats.posted._words import between_words, has_words, ink, is_stroke, outline

_DELIMITERS = ",;\t|"
_FIELD = re.compile(r"[^\s,;|[\]]+")
_LETTER_AMONG_CELLS = re.compile(r"[\d?][^\W\d_]|[^\W\d_]\d|[A-Z]\?\?")
# A number or a pair, as in "Game 12" and "at 3,4?", and the marks that join any more, as in 1-2-1.
_FIGURE = re.compile(r"[ (#=]*\d+(?:[.,] ?\d+|(?:x\d+)+|((?:[- ]\d+)*))[?!.)]*[,:]? *")
_NARROW = 4
_WIDEST_CELL = len(" | 1")


def likeness(text: str, rows: list[str], is_apart: bool) -> tuple[str, bool]:
    """What may be cells in a line, and whether it is surely a row. If not, it is tried in and out.

    It is sure if it fits `rows`, or has too many of their symbols to pass over. An empty line sets
    a line apart.
    """
    symbols = set("012345678").union(*rows)
    if not is_apart and (_has_word_for_cells(text, rows, symbols) or _is_beside_blanks(text, rows)):
        return text, True
    width = max(map(len, rows))
    head, *others = pieces = between_words(text, width if " " in symbols else 0)
    start = None if is_apart else head
    cells = [piece for piece in pieces if _has_cells(piece, symbols, starts_line=piece == start)]
    if not (others or is_apart) and ink(text):  # A line of a double-spaced grid.
        cells = pieces
        symbols.add(" ")
    piece = max(cells or pieces, key=lambda piece: (len(ink(piece)), len(piece)))
    row = piece if piece == head or head.strip() else head + piece  # It keeps its indentation.
    if len(cells) > 1 or (cells and _is_parted_as(rows, text) and not _is_parted_as(rows, row)):
        row = text  # If it is taken, it is refused at the very word.
    elif piece != pieces[-1]:
        row = row[: max(width, len(row.rstrip(" ")))]
    if cells and not is_stroke(row):
        # A row may bring a new symbol, such as the only flag. A legend stands apart.
        allowed = symbols if is_apart and others else symbols | SYMBOLS - {" "}
        # With no words, it may be a board of one row in any dialect, unless it is like `* * *`.
        count = sum(not others or symbol in symbols for symbol in ink("".join(cells)))
        is_ornament = is_apart and len(set(ink(row))) == 1 < len(set(ink("".join(rows))))
        enough = max(min(3, len(rows[0].strip(" "))), max(len(ink(each)) for each in rows) / 2)
        is_sure = _fits(row, rows, allowed) or (count >= enough and not is_ornament)
    else:
        # Among words, a figure, a stroke or blanks may fit a narrow grid by chance.
        is_by_chance = others and (is_apart or width <= _NARROW or len(piece) > width + 2)
        is_sure = not is_by_chance and _fits(row, rows, symbols if ink(row) else symbols | {" "})
    is_sure = is_sure or (not is_apart and _is_mistyped(row, rows, symbols))
    may_be_row = is_sure or (not is_apart and (len(row) == width or ink(row)))
    return row if may_be_row else "", is_sure


def _is_parted_as(rows: list[str], row: str) -> bool:
    return any(row.count(each) == rows[0].count(each) > 1 for each in _DELIMITERS)


def _fits(row: str, rows: list[str], symbols: set[str]) -> bool:
    """Whether a row is parted as the others are, or is as long and in their symbols."""
    if _is_parted_as(rows, row):
        return True
    is_spaced_alike = len(ink(row)) > _NARROW and outline(row) == outline(rows[0])
    return set(row) <= symbols and (len(row) == max(map(len, rows)) or is_spaced_alike)


def _is_mistyped(row: str, rows: list[str], symbols: set[str]) -> bool:
    """Whether a row would fit but for one slip: a foreign symbol, or a cell too few or too many."""
    least = _NARROW
    if _FIGURE.fullmatch(row):
        # A first or last row that is all open has at most three mines beside each cell.
        symbols, least = symbols - set("45678"), _NARROW + 1
    elif not is_stroke(row):
        symbols = symbols | SYMBOLS - {" "}
    cells = row.strip()
    foreign = [symbol for symbol in cells if symbol not in symbols]
    if len(foreign) > 1 or foreign == [" "] or len(row if foreign else cells) < least:
        return False
    row = row.replace(foreign[0], "1") if foreign else row
    # A cell's share of the row includes what parts it from the next.
    steps = range(1 + min(_WIDEST_CELL, ceil(len(cells) / max(1, len(ink(row))))))
    tries = {row, row.rstrip(" ")}
    longer = [each + each[-step:] for each in tries for step in steps[1:] if not foreign]
    shorter = [each[: len(each) - step] for each in tries for step in steps]
    return any(_fits(each, rows, symbols) for each in shorter + longer)


def _has_cells(piece: str, symbols: set[str], starts_line: bool) -> bool:
    """A figure is none, unless the rows have the marks in it, or it starts a line as a row does."""
    if not (figure := _FIGURE.fullmatch(piece)):
        return not (symbols | SYMBOLS).isdisjoint(ink(piece))
    if starts_line and piece.strip().isdigit():
        return len(piece.strip()) > 2
    marks = re.sub(r"\d", "", piece.strip() if starts_line else figure[1] or "")
    return not symbols.isdisjoint(marks)


def _has_word_for_cells(text: str, rows: list[str], symbols: set[str]) -> bool:
    """Whether a line is shaped as the rows are, with letters or a `None` where cells belong."""
    fields = _FIELD.findall(text)
    words = [field for field in fields if len(field) > 1]
    is_tabled = all(len(_FIELD.findall(row)) == len(fields) for row in rows)
    if is_tabled and len(set(words)) == 1 and (len(words) > 1 or len(fields) > 3):
        return True
    width = max(map(len, rows))
    if len(text) == width and _LETTER_AMONG_CELLS.search(text):
        return all(symbol.isalnum() or symbol in symbols for symbol in text)
    known = symbols.union("HUXx")
    as_wide = [word for word in words if abs(len(word) - width) < 3 and re.search("[A-Za-z]", word)]
    return any(has_words(w) and sum(map(known.__contains__, w)) > len(w) / 2 for w in as_wide)


def _is_beside_blanks(text: str, rows: list[str]) -> bool:
    """Whether a line has words to the right of a table's symbols, after what may be a blank row."""
    head = between_words(text)[0]
    for delimiter in _DELIMITERS if ink(text) and not ink(head) else "":
        blanks, full = head.count(delimiter), rows[0].count(delimiter)
        reach = max(row.rstrip(delimiter + " ").count(delimiter) for row in rows)
        is_remark = blanks == full and head.endswith(" ")
        if reach < blanks <= full and not is_remark:
            return bool(spelling({" ", *ink("".join(rows))}, TABLE, ()))
    return False
