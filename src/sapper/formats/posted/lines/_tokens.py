"""What a token is: a word, a name, a figure, or perhaps cells. Spaces part a line into tokens."""

import re
from itertools import pairwise

from sapper.formats.posted.lines._look import Look
from sapper.formats.posted.lines._words import has_words

# In a grid no wider than this, a few numbers in a sentence may be written as a row by chance.
NARROW = 4
_OPENING, _CLOSING = r"""[("'*_\[]{0,2}""", r"""[)"'*_\]?!.,:;]{0,4}"""
_LETTERS = (
    r"[^\W\d_]{2,}(?:['\u2019/,:-][^\W\d_]+)*|[AaI](?:['\u2019][a-z]+)?|(?:[A-Za-z]\.)+[A-Za-z]"
)
WORD = re.compile(rf"{_OPENING}({_LETTERS}){_CLOSING}")
_USUAL_CASE = re.compile(r"[^a-z]+|(?:[A-Z]?[a-z]++|[^A-Za-z]|I')++")
_LETTERS_OF_CELLS = "FHUXx"
_THREE_ALIKE = re.compile(r"(.)\1\1")
_ABBREVIATION = re.compile(r"(?:[a-z]{2,3}|[A-Z]{2,4}|(?:[A-Za-z]\.)+[A-Za-z])[.,:]?")
# Such as print(board), Out[4]:, <board>, @anna, game_12 or a folder's name.
_CODE = re.compile(
    r"(?:[@<\u00bf\u00a1]|/?(?:[ur]/)?|[A-Z]:\\)[^\W\d_][^\W\d_A-Z]+(?:[(\[_/\\]\S*|\d+:?|>)?"
)
_FILE = r"(?!(.)\1)[A-Za-z]{3}[\w/\\-]*\.(?:txt|csv|json|log|md|py)"
LINK_FILE_OR_SETTING = re.compile(
    rf"(?:{_FILE}|https?:\S+|[a-z]\S*@\w+\.\S+|[a-z_]{{3,}}=\S*|3BV\S*|P\.S){_CLOSING}"
)
_NUMBER = r"(?:0|[1-9]\d*+)"
# Such as 12, #12, 12.5s, 40%, 3,4, 4x5, 1-2-1, 50/50 or 2nd.
_AMOUNT = rf"[#v-]?{_NUMBER}(?:[-x\u00d7,/]{_NUMBER})*+(?:\.\d+)*(?:%|m?s|st|nd|rd|th)?"
DATE = r"\d{4}-\d\d-\d\d(?:T[\d:.]+Z?)?"
_TIME = r"\d\d?(?:[:/]\d\d+)++"
FIGURE = re.compile(rf"""[("'\[]?(?:{_AMOUNT}|{DATE}|{_TIME})[)"'\]]?[?!.,:;]?""")
_PATTERN = re.compile(r"\d+(?:-\d+)+[?!.,:]?")


def may_be_cells(token: str, look: Look) -> bool:
    """Whether a token with letters may be a packed row, as `00oops1?` and `abcd?` may."""
    letters = re.sub(r"[\W\d_]", "", token)
    if len(letters) > NARROW and _runs_through_alphabet(letters):
        return True
    if not look.is_packed:
        return False
    cells = look.cells_in(token)
    if is_capitalised(token, look):
        return cells > 1 and look.is_as_long(token)
    if cells >= min(len(token), max(2, look.size / 2)):
        return True
    if 2 * sum(map(_LETTERS_OF_CELLS.__contains__, token)) >= len(token) > NARROW:
        return True  # The other rows need not have them.
    is_word = is_spelt_as_word(token)
    if look.is_as_long(token) and not token.endswith(":") and letters.isascii():
        return cells > 0 or not is_word or _runs_through_alphabet(letters)
    is_code = _CODE.fullmatch(token) and not token.isalpha() and cells < max(2, len(token) / 4)
    return not (is_word or is_code or (_ABBREVIATION.fullmatch(token) and has_words(token)))


def is_plain(token: str, look: Look) -> bool:
    """Whether a token may stand inside a sentence: it is a word, a figure, or has few cells."""
    is_word = WORD.fullmatch(token) and (has_words(token) or len(token) < look.size - 1)
    if is_word or FIGURE.fullmatch(token) or LINK_FILE_OR_SETTING.fullmatch(token):
        return True
    cells = look.cells_in(token)
    return cells < max(2, look.size / 2) or (has_words(token) and 3 * cells < len(token))


def is_amount(token: str, look: Look) -> bool:
    """Whether a figure that starts a line, as in `10 flags` or `9x9 game`, is unlike a row."""
    if is_pattern(token, look):
        return not re.search(r"\d\d", token)
    if not FIGURE.fullmatch(token) or (look.is_table and look.delimiter in token):
        return False
    is_size = "x" in token and ("x" not in look.symbols or is_large(token.replace("x", "")))
    if is_size or re.search(r"\d[:/%a-w]", token):
        return abs(len(token) - look.width) > 1
    return not (look.has_blanks or look.is_half_a_row(token))


def is_pattern(text: str, look: Look) -> bool:
    """`1-2-1` is no row, unless the rows have dashes."""
    return bool(_PATTERN.fullmatch(text.strip())) and "-" not in look.symbols


def is_capitalised(token: str, look: Look) -> bool:
    """Whether a token is written as a title's first word is, with no cell among its letters."""
    word = WORD.fullmatch(token)
    if not word or look.cells_in(word[1]) > 1:
        return False
    if look.cells_in(word[1][0]) and not word[1].startswith(("Field", "Fig", "Flag")):
        return False
    return word[1][0].isupper() and word[1][1:].islower()


def is_spelt_as_word(token: str) -> bool:
    """A word has a vowel, capitals only where they are usual, and no letter thrice in a row."""
    word = WORD.fullmatch(token)
    if not word or _THREE_ALIKE.search(word[1]):
        return False
    return not word[1].isascii() or (bool(_USUAL_CASE.fullmatch(word[1])) and has_vowel(token))


def is_large(figure: str) -> bool:
    """An edge row that is all open has at most three mines beside each cell, but for a slip."""
    return figure.isdigit() and sum(map(figure.count, "456789")) > 1


def has_vowel(text: str) -> bool:
    return bool(re.search("(?i)[aeiouy]", text))


def _runs_through_alphabet(letters: str) -> bool:
    """Whether half the letters or more do, as those that people give to cells do."""
    steps = sum(ord(after) - ord(before) == 1 for before, after in pairwise(letters))
    return 2 * steps >= len(letters)
