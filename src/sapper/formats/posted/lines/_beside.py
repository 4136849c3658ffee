"""What a line beside a grid is: plainly a sentence, or else a row.

A row that is dropped makes Sapper call mines safe. A sentence that is taken for a row makes only a
refusal, which names its line. So a line is a row if any rule here says that it may be one.
"""

import re
from itertools import pairwise

from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats.posted._symbols import DIGITS
from sapper.formats.posted.lines._look import Look
from sapper.formats.posted.lines._rulers import columns_in
from sapper.formats.posted.lines._strokes import is_stroke
from sapper.formats.posted.lines._words import between_words, has_words, ink, is_markup

ADVICE = "if it is no row, delete it or put an empty line between it and the grid"
_NUMBER = r"(?:-?\d+\.\d+(?!\.)s?|0|[1-9]\d*+)"
# Numbers as a sentence has them: "Game 12", "at 3,4?", "(4x5)" or "a 1-2-1".
_FIGURE = re.compile(
    rf"[ (=]*(?:# ?)?{_NUMBER}(?:(?:, ?| x |[-x\u00d7 ]){_NUMBER})*+[%?!.)]{{0,2}}[,:;]? *-? *"
)
_PATTERN = re.compile(r" *\d+(?:-\d+)+[?!.,:]? *")
# The start of a line of a legend, such as "? = covered".
_LEGEND = re.compile(r"[\s,;]*\S{1,3}(?: [-=]|[=:]) ")
# A title between marks, such as "--- turn 3 ---".
_BANNER = re.compile(r"\s*(([-=*#~])\2+) [^\W\d_].* \1\s*")
# A sentence that leads up to the grid, such as "Enter a move (e.g. A5):".
_INTRODUCTION = re.compile(r"\s*[A-Z][a-z]+ [a-z]{2}[^\t:]*: ?")
# Words that lead up to a row, such as "Look here: ".
_OPENER = re.compile(r"\s*(?:[^\W\d_][\w']*+ ?){1,8}: ")
# A name with a number, such as "sweeper_99" or "board12.txt".
_NAME = re.compile(r"[@/]?(?:[a-z]/)?(?!(.)\1\1)[a-z]{3}[\w./-]*+[,:]?", re.IGNORECASE)
_PLAIN_WORD = re.compile(r"""[("*_]*[^\W\d_]{2,}(?:['-][^\W\d_]+)*[)"*_]*[?!.,:;]*""")
_FILE_OR_SETTING = re.compile(r"\w{3,}\.(?:txt|csv|json|mine|log)|[a-z]{4,}=\d+")
# Such as `p q r   <- here`: a sentence has no wide gap after its first few symbols.
_CELLS_AND_BLANKS = re.compile(r"(?:(?:\d+|[A-Za-z]) )+ ")
_LETTERS = re.compile(r"[A-Za-z]{2,}")
_VOWEL = re.compile(r"[aeiouy]", re.IGNORECASE)
_HEADING = re.compile(r"(#{2,3}) +(\S+)")
# In a grid no wider than this, a figure may fit by chance.
_NARROW = 4


def row_in(line: Line, look: Look, is_apart: bool) -> str | None:
    """The row in a line that has words, or None if the line is plainly a sentence.

    If words stand where cells belong, the row is the whole line. It is later refused at the word.
    """
    text = line.text
    if is_markup(text) and not _is_blank_row(max(between_words(text), key=len), look):
        return None
    if _BANNER.fullmatch(text) or _INTRODUCTION.fullmatch(text):
        return None
    if not is_apart and _has_words_for_cells(text, look):
        return text
    pieces = _pieces(text, look)
    found = [at for at in range(len(pieces)) if _may_be_cells(text, pieces, at, look)]
    if is_apart:
        found = [at for at in found if look.fits(pieces[at]) and ink(pieces[at])]
    if not found:
        return None if is_apart or _starts_as_a_sentence(text, look) else text
    if len(found) > 1:
        return text
    row = pieces[found[0]]
    if _FIGURE.fullmatch(row) and found[0] and look.size <= _NARROW and look.width <= _NARROW:
        raise FormatError(f"line {line.number} may be a row or words: {ADVICE}, else cut the words")
    if _FIGURE.fullmatch(row) and look.has_blanks and not look.fits(row):
        return text  # Filled out with blanks, the 1 of "1 more thing" could pass for a row.
    if found[0] and not pieces[0].strip():
        row = pieces[0] + row  # It keeps its indentation.
    if found[0] < len(pieces) - 1:
        # The spaces before a remark go, but for those that fill out a row among others with spaces.
        has_spaces = any(" " in each for each in look.rows) or not ink(row)
        row = row[: max(look.width if has_spaces else 0, len(row.rstrip(" ")))]
    return row


def _starts_as_a_sentence(text: str, look: Look) -> bool:
    """Whatever else it holds, a line that starts as a row may start is not plainly a sentence."""
    opener = _OPENER.match(text)
    rest = text[opener.end() :] if opener else text
    if look.has_blanks and _indent(text) > min(map(_indent, look.rows)):
        return False  # Its first blanks may be zeros.
    if opener and set(ink(rest)) <= look.symbols and len(rest) >= look.width - 1 >= _NARROW:
        return False  # Nothing but cells follows the colon.
    if _CELLS_AND_BLANKS.match(text):
        return False
    first = next(iter(rest.split()), "")
    return not (look.is_packed and _has_cells_within(first, look))


def _has_cells_within(word: str, look: Look) -> bool:
    """As in `FoopsF..` or `bcdexxxx`. A word that is spelt as one needs half a row of them."""
    marks = look.symbols - set(DIGITS) | {"F", "?"}
    cells = sum(map(marks.__contains__, word.rstrip("?.")))
    is_cased_as_a_word = word.islower() or word.isupper() or word.istitle()
    is_word = bool(_PLAIN_WORD.fullmatch(word)) and is_cased_as_a_word
    return word[:1].isalnum() and cells >= (max(3, look.size / 2) if is_word else 2)


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip(" "))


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
    return _is_pattern(text, look) or not look.is_half_a_row(text)


def _pieces(text: str, look: Look) -> list[str]:
    """What stands between the words. Marks that may be cells are not taken for a bullet."""
    if marks := _marks_of_short_row(text, look):
        return [marks, *between_words(text)[1:]]
    if re.match(rf" {{{max(look.width, 2) - 1}}}[#*-] ", text):
        head, *others = between_words(text[look.width :])
        return [text[: look.width] + head, *others]
    return between_words(text)


def _marks_of_short_row(text: str, look: Look) -> str:
    """The `###` of `### (last row)`, among rows that have `#`. A heading starts with a capital."""
    heading = _HEADING.match(text)
    if not heading or "#" not in look.symbols or not look.is_packed:
        return ""
    is_heading = _is_capitalised(heading[2]) and not look.is_half_a_row(heading[1])
    return "" if is_heading else heading[1] + " "


def _may_be_cells(text: str, pieces: list[str], at: int, look: Look) -> bool:
    piece = pieces[at]
    starts_line = at == 0
    follows_colon = at > 0 and text.removesuffix(piece).endswith(": ") and at == len(pieces) - 1
    may_be_sparse = look.is_table or not ink(piece)
    if may_be_sparse and _is_blank_row(piece, look) and (starts_line or follows_colon):
        return True
    if not ink(piece):
        return False
    if starts_line and look.is_table and piece.count(look.delimiter) > 1:
        return True  # It is the start of a row of the table.
    if _is_pattern(piece, look) or _is_decoration(piece, look):
        return False
    if _FIGURE.fullmatch(piece):
        return _is_figure_a_row(piece, look, starts_line, follows_colon)
    if look.fits(piece):
        return starts_line or follows_colon or look.count(piece) > 1
    if _LEGEND.fullmatch(piece):
        return False
    if starts_line and look.is_packed and len(piece.strip()) == look.width and look.count(piece):
        return True  # It is as long as a row, however many slips it has.
    if starts_line:
        shared = sum(map(look.symbols.__contains__, ink(piece)))
        if shared >= (1 if look.has_blanks or _is_blank_row(piece, look) else 2):
            return True
    if follows_colon and 2 * len(piece) > look.width > _NARROW:
        return True  # It is half as long as a row, whatever its symbols are.
    has_few_slips = starts_line or follows_colon or len(ink(piece)) - look.count(piece) < 2
    is_enough = look.is_half_a_row(piece) and look.count(piece) >= (2 if follows_colon else 3)
    return is_enough and has_few_slips


def _is_blank_row(piece: str, look: Look) -> bool:
    """Whether the spaces or the empty fields beside some words are enough to be cells."""
    if look.is_table:
        return piece.count(look.delimiter) >= max(2, look.delimiters - 1)
    return look.has_blanks and len(piece) >= look.width


def _is_pattern(piece: str, look: Look) -> bool:
    """`1-2-1` is no row, unless the rows have dashes."""
    return bool(_PATTERN.fullmatch(piece)) and "-" not in look.symbols


def _is_decoration(piece: str, look: Look) -> bool:
    """The `====` of `==== Help` is no row, unless the rows have all its marks but a slip."""
    foreign = len(ink(piece)) - sum(map(look.symbols.__contains__, ink(piece)))
    return is_stroke(piece) and foreign > 1 and not look.fits(piece)


def _is_figure_a_row(figure: str, look: Look, starts_line: bool, follows_colon: bool) -> bool:
    """Numbers are a row where a row would stand, if they are about as many as a row has."""
    if starts_line:
        is_half = look.is_half_a_row(figure) and look.count(figure) > 1
        has_blank_cells = look.has_blanks and (figure[0] == " " or "  " in figure or "?" in figure)
        return look.fits(figure) or is_half or has_blank_cells
    if columns_in(figure) > _NARROW and look.fits(figure):
        return True
    # An edge row that is all open has at most three mines beside each cell. One slip is allowed.
    if figure.strip().isdigit() and sum(map(figure.count, "45678")) > 1:
        return False
    if look.fits(figure):
        return follows_colon or look.size > _NARROW
    is_one_off = look.is_packed and abs(look.count(figure) - look.size) <= 1
    is_parted = len(re.findall(r"\d+", figure)) > 2 or (look.has_blanks and "  " in figure)
    is_wide = look.size > _NARROW or (look.has_blanks and look.width > _NARROW and is_parted)
    return follows_colon and is_wide and (is_one_off or is_parted)


def _has_words_for_cells(text: str, look: Look) -> bool:
    opener = _OPENER.match(text)
    row = text[opener.end() :] if opener else text
    if _is_row_but_for_one_word(row, look):
        return True
    if look.is_table:
        return _has_word_in_a_field(text, look)
    return (
        _is_spaced_row_with_a_word(row, look)
        or _has_row_with_letters(row, look)
        or _starts_with_lettered_cells(row, look, is_whole_line=not opener)
        or _is_as_long_with_no_sentence(row, look)
        or _is_mistyped_row(row, look)
        or (row[look.width :].startswith(" ") and _is_mistyped_row(row[: look.width], look))
    )


def _is_row_but_for_one_word(text: str, look: Look) -> bool:
    """As in `00oops1? help`: with one cell for its first word, the line starts with a row."""
    word = _LETTERS.search(text)
    if not word or word.start() >= look.width or not has_words(word[0]):
        return False
    if word[0].istitle() and not text[: word.start()].strip(" #*_"):
        return False
    if look.is_table and look.delimiter not in text[word.end() :]:
        return False  # The rows of a table vary in length, so this may be a remark after one.
    may_have_blanks = not look.is_table and not any("0" in row for row in look.rows)
    for rest in (text[word.end() :], text[word.end() :].removeprefix("?")):
        mended = f"{text[: word.start()]}0{rest}"
        row, remark = mended[: look.width], mended[look.width :]
        is_apart = not remark or remark.startswith(" ")
        is_cells = look.fits(row) or (may_have_blanks and look.count(row) == len(ink(row)))
        if len(row) == look.width > 2 and is_apart and is_cells:
            return True
    return False


def _has_word_in_a_field(text: str, look: Look) -> bool:
    """As in `0,1,oops,?`, or `,,,,Mines,3` where the empty fields may be a row."""
    fields, pieces = text.split(look.delimiter), between_words(text)
    head, tail = pieces[0], pieces[-1]
    # Where no row has an empty field, words in the last field stand for its cell.
    may_end_empty = any(not each.strip() for row in look.rows for each in row.split(look.delimiter))
    has_last_cell = may_end_empty or bool(head.rpartition(look.delimiter)[2].strip())
    is_whole_row = head.count(look.delimiter) == look.delimiters
    if is_whole_row and not has_last_cell:
        return True
    has_remark = is_whole_row and head.endswith(" ")
    _, colon, first_cell = fields[0].rpartition(": ")
    is_full = tail.count(look.delimiter) == look.delimiters
    has_opener = colon and is_full and not has_words(first_cell)
    if len(fields) < look.delimiters or has_remark or has_opener:
        return False
    distinct = {field.strip() for field in fields}
    if len(distinct) == 1:
        return True  # One word stands for a kind of cell.
    if any(len(ink(field)) == 1 for field in distinct):
        is_remark = head.endswith(" ") and ink(head) and look.delimiter not in text[len(head) :]
        return not is_remark
    reach = max(row.rstrip(look.delimiter + " ").count(look.delimiter) for row in look.rows)
    return head.count(look.delimiter) > reach


def _is_spaced_row_with_a_word(text: str, look: Look) -> bool:
    """As in `0 1 oops ?` or `a b c ? help`: where a row would stand, most fields are one symbol."""
    if not any(len(row.split()) > 2 and len(row.split()) == len(ink(row)) for row in look.rows):
        return False
    if " = " in text and "=" not in look.symbols:
        return False  # It is a legend.
    cells = max(look.size, (len(look.rows[0].strip()) + 1) // 2 if look.has_blanks else 0)
    fields = text.split()[:cells]
    words = list(filter(has_words, fields))
    if len(text.split()) == cells and len(words) > len(set(words)) == 1:
        return True  # One word stands for a kind of cell.
    starts_with_cells = all(len(field) == 1 for field in fields[:3]) or len(words) == 1
    single = sum(len(field) == 1 for field in fields)
    is_mostly_cells = single > 2 and 2 * single > len(fields) and starts_with_cells
    has_letters = any(field[0].isalpha() and field not in look.symbols for field in fields)
    head = between_words(text)[0]
    is_row_and_remark = look.fits(head) or columns_in(head) > _NARROW
    return is_mostly_cells and has_letters and not is_row_and_remark


def _has_row_with_letters(text: str, look: Look) -> bool:
    """As in `00ab1??`: letters stand among half a row of symbols, or as many as a row has."""
    known = look.symbols.union("FHUXx")
    for word in text.split():
        if not (re.search("[A-Za-z]", word) and has_words(word)) or word.startswith("http"):
            continue
        if re.search(r"\d{4}-\d\d|=", word) and "=" not in look.symbols:
            continue  # A date, or a setting such as seed=1234.
        cells = sum(map(known.__contains__, word))
        is_about_as_long = abs(len(word) - look.size) <= 2
        if is_about_as_long and 2 * cells > len(word):
            return True
        if cells >= max(_NARROW, look.size - 1):
            return True
        is_name = _PLAIN_WORD.fullmatch(word) or _NAME.fullmatch(word)
        if cells >= (3 if look.has_blanks else max(2, look.size / 2)) and not is_name:
            return True
    return False


def _starts_with_lettered_cells(text: str, look: Look, is_whole_line: bool) -> bool:
    """As in `abcd?`: the first word is as long as a row, and is not written as a title's is."""
    if not look.is_packed:
        return False
    word, *others = text.split() or [""]
    lengths = {len(row.strip()) for row in look.rows} | {look.width}
    starts_with_cells = look.symbols.issuperset(word[:2])
    is_label = word.endswith(":") and not starts_with_cells
    if not re.search("[A-Za-z]", word) or not between_words(word)[1:] or is_label:
        return False
    if _is_capitalised(word) and word[0] not in look.symbols | {"F"}:
        return False
    if len(word) > _NARROW and _has_alphabet(word):
        return True
    end = text.find(word) + len(word)  # Blanks before the word may be cells too.
    if len(word) not in lengths and not (look.has_blanks and end == look.width):
        return len(word) - 1 in lengths and not (_PLAIN_WORD.fullmatch(word) or _NAME.match(word))
    if _FILE_OR_SETTING.fullmatch(word):
        return False
    has_cell = any(not each.isalpha() for each in look.symbols.intersection(word))
    is_one_case = word.islower() or word.isupper() or word.istitle()
    is_no_word = not (_PLAIN_WORD.fullmatch(word) and is_one_case and _VOWEL.search(word))
    stands_alone = is_whole_line and not others and word.isalpha()
    return stands_alone or has_cell or starts_with_cells or is_no_word or _has_alphabet(word)


def _has_alphabet(word: str) -> bool:
    """Whether half a word or more runs through the alphabet, as letters for cells do."""
    steps = sum(ord(after) - ord(before) == 1 for before, after in pairwise(word))
    return 2 * steps >= len(word)


def _is_as_long_with_no_sentence(text: str, look: Look) -> bool:
    """As in `  2XY `: the line is about as long as a row, with letters right beside cells."""
    words = [word for word in text.split() if has_words(word)]
    if any(map(_FILE_OR_SETTING.fullmatch, words)):
        return False
    if not words or any(map(_is_capitalised, words)) or not re.search("[A-Za-z]", text):
        return False
    if look.has_blanks and len(text) == look.width and "  " in text:
        return True
    has_cells = not look.symbols.isdisjoint(text)
    is_as_long = abs(len(text) - look.width) <= 1 or (look.has_blanks and len(text) < look.width)
    return is_as_long and has_cells and not any(map(_PLAIN_WORD.fullmatch, words))


def _is_mistyped_row(text: str, look: Look) -> bool:
    """As in `pq 11` or `1/21 1`: a row's length of cells, and of slips that spell no word."""
    has_slips = 0 < look.count(text) < len(ink(text))
    has_word = any(map(_VOWEL.search, _LETTERS.findall(text)))
    return has_slips and not has_word and abs(len(text) - look.width) <= 1


def _is_capitalised(word: str) -> bool:
    return bool(_PLAIN_WORD.fullmatch(word)) and word.istitle()
