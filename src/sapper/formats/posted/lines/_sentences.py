"""Whether a line beside a grid is plainly a sentence.

It is one if it is not laid out as a row is, starts with a word, and holds no row further on. So a
row that is damaged in a way that nobody foresaw is no sentence.
"""

import re
from itertools import groupby

from sapper.formats.posted.lines._look import Look
from sapper.formats.posted.lines._strokes import is_stroke
from sapper.formats.posted.lines._tokens import (
    DATE,
    FIGURE,
    LINK_FILE_OR_SETTING,
    NARROW,
    WORD,
    has_vowel,
    is_amount,
    is_capitalised,
    is_large,
    is_plain,
    is_spelt_as_word,
    may_be_cells,
)
from sapper.formats.posted.lines._words import SOME_WORD, has_words, indent_of, without_markup

# Words that lead up to what follows, such as "Look here: ".
OPENER = re.compile(r"(?:[^\W\d_][\w']*+ ?){1,8}: ")

# A title between marks, such as "--- turn 3 ---".
_BANNER = re.compile(r"\s*(([-=*#~])\2+) [^\W\d_].* \1\s*")
# A sentence that leads up to the grid, such as "Enter a move (e.g. A5):".
_INTRODUCTION = re.compile(r"\s*[A-Z][a-z]+ [a-z]{2}[^\t:]*: ?")
# A game's counters, such as "Time: 45   Flags: 3".
_STATUS = re.compile(r"\s*(?:[A-Za-z]{3,}(?: [a-z]+)*: +[\w:./%-]{1,8}(?:[ ,|]+|$)){2,}")

_DURATION = re.compile(r"[\d.]+ ?(?:m?s|sec\w*|min|minutes)\b")
_COMMENTS = ("// ", "-- ")
_EMPHASIS = re.compile(r"^(\*\*?|__?)([^\W\d_]{2}[^*_]*)\1(?![*_])")
_HEADING = re.compile(r"#{2,3} (?=[A-Z])|Q?\d\. (?=\S)")
_LEGEND = re.compile(r"(?:^|(?<=[,;] ))(?:\S{1,3} [-=]|\S\S?[=:]) (?=[^\W\d_]{2})")
_SMILEY_OR_DATE = re.compile(rf"[:;]-?[()DP]|{DATE}")


def is_sentence(text: str, look: Look) -> bool:
    if any(kind.fullmatch(text) for kind in (_BANNER, _INTRODUCTION, _STATUS)):
        return True
    text = without_markup(text)
    text = text[min(len(look.margin), len(indent_of(text))) :]
    if (
        all(row.lstrip().startswith(comment := text[:3]) for row in look.rows)
        and comment in _COMMENTS
    ):
        text = text.removeprefix(comment)
    if look.is_table:
        text = text.rstrip(look.delimiter)  # A sheet fills out a title's line with empty fields.
    if _is_laid_out_as_a_row(text, look):
        return False
    text = _without_lead_in(_EMPHASIS.sub(r"\2", text.strip()), look)
    return _starts_with_a_word(text, look) and _holds_no_row(text, look)


def is_remark(text: str, look: Look) -> bool:
    """Whether what follows a row is words, with nothing among them that may be more cells."""
    return has_words(text) and all(is_plain(token, look) for token in without_markup(text).split())


def _is_laid_out_as_a_row(text: str, look: Look) -> bool:
    """Whether a line has a row's fields, spaces or blanks, whatever words stand among them."""
    tokens = text.split()
    if len(tokens) > 2 and len(set(tokens)) == 1:
        return True  # One word stands for a kind of cell.
    if look.is_table:
        has_fields = text.count(look.delimiter) >= max(2, look.delimiters - 1)
        return has_fields or text.lstrip(" ").startswith(look.delimiter)
    if look.has_spaced_row and _has_spaced_cells(text, look):
        return True
    if look.has_blanks:
        return _has_blank_cells(text, look)
    # This may be the only row that has zeros, and write them as blanks.
    cells = OPENER.sub("", text, count=1)
    is_filled_out = (cells != cells.strip(" ") or "  " in cells) and len(cells) >= look.width - 2
    is_text = is_spelt_as_word(next(iter(cells.split()), "")) and look.cells_in(cells) < 2
    is_words = is_text and not text.startswith(" " * look.width)
    return is_filled_out and not is_words and not any("0" in row for row in look.rows)


def _has_spaced_cells(text: str, look: Look) -> bool:
    """As in `0 1 oops ? ?`: where a row would stand, all but two tokens are single symbols."""
    tokens = OPENER.sub("", text, count=1).split()[: look.size + 1]
    single = [each for each in tokens if len(each) == 1 and (each != "=" or each in look.symbols)]
    return len(single) >= max(2, look.size - 2, len(tokens) / 2)


def _has_blank_cells(text: str, look: Look) -> bool:
    """A sentence starts at the margin, has single spaces, and may end with Markdown's two."""
    if text.startswith(" ") or "  " in re.sub(r"(?<=\S)  $", "", text):
        return True
    lengths = (len(look.margin + each) for each in (text, OPENER.sub("", text, count=1)))
    is_as_long = any(abs(length - look.width) <= 1 for length in lengths)
    return is_as_long and (text.endswith(" ") or not has_vowel(text))


def _without_lead_in(text: str, look: Look) -> str:
    """Without what may stand before the first word: a bullet, a prompt, a number or a symbol."""
    first, rest = _first_and_rest(text)
    if _LEGEND.match(text):
        return f"{SOME_WORD} {_LEGEND.sub('', text)}"
    if not rest or WORD.fullmatch(first) or (has_words(first) and not FIGURE.fullmatch(first)):
        return text
    is_short_row = look.symbols.issuperset(first) and look.is_half_a_row(first)
    is_heading = _HEADING.match(text) and not is_short_row
    is_apart = rest[0].isupper() or not look.is_half_a_row(first)
    is_decoration = is_stroke(first) and is_apart and not (look.cells_in(first) or look.fits(first))
    # A row may be cut short after one cell only where blanks would fill it out.
    most_cells = 0 if look.has_blanks and first not in ("#", "*", "-") else 1
    is_short = len(first) < max(2, look.width - 1) and sum(map(str.isalnum, first)) < 2
    is_sign = is_short and look.count(first) <= most_cells
    return rest if is_heading or is_decoration or is_sign or is_amount(first, look) else text


def _starts_with_a_word(text: str, look: Look) -> bool:
    first, rest = _first_and_rest(text)
    if not first or _SMILEY_OR_DATE.fullmatch(first) or LINK_FILE_OR_SETTING.fullmatch(first):
        return True
    if not (has_words(first) or WORD.fullmatch(first)) or may_be_cells(first, look):
        return False
    if len(first) == 1:
        return _starts_with_a_word(rest, look) and bool(WORD.fullmatch(_first_and_rest(rest)[0]))
    if is_capitalised(first, look) or not look.is_packed:
        return True
    if look.is_as_long(first) and first.isascii() and not rest and first[-1] != ":":
        return False  # Any letters may have been given to the cells.
    beside = text[len(first) : look.width + 3]  # A word for one cell makes a row longer.
    return not (look.has_blanks and look.cells_in(beside) > 1)


def _holds_no_row(text: str, look: Look) -> bool:
    """No token after the first is half a row of cells, and no stretch of numbers is a whole one."""
    tokens = text.split()
    if not all(is_plain(token, look) for token in tokens[1:]):
        return False
    stretches = (list(each) for are_words, each in groupby(tokens, has_words) if not are_words)
    if any(_may_be_row(stretch, look) for stretch in stretches):
        return False
    opener = OPENER.match(text)
    return not (opener and _may_be_damaged_row(text[opener.end() :], look))


def _may_be_row(tokens: list[str], look: Look) -> bool:
    """Whether what stands between two words is written as a row, or is many symbols in a line."""
    text = " ".join(tokens)
    if look.size > NARROW and look.fits(text) and not is_large(text):
        return True
    return sum(len(token) == 1 for token in tokens) > max(NARROW + 1, look.size / 2)


def _may_be_damaged_row(text: str, look: Look) -> bool:
    """What follows a colon, as in `Look here: 22 11`, is short, or a figure, or more words."""
    first = text.split()[0]
    if len(text) < look.width - 1 or (look.width <= NARROW and FIGURE.fullmatch(text)):
        return False
    if is_large(text) or _DURATION.match(text) or (first[-1] == "," and not look.is_table):
        return False
    is_one_word = text.isalpha() and not may_be_cells(text, look)
    return not (is_one_word or (has_words(text) and is_sentence(look.margin + text, look)))


def _first_and_rest(text: str) -> tuple[str, str]:
    first, _, rest = text.partition(" ")
    return first, rest.lstrip()
