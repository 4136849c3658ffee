"""What a line says besides cells: words, markup, a size or a total."""

import re

from sapper._base import SIZE_PATTERN, TOTAL_PATTERN, Header, board_size
from sapper.formats.posted._dialects import SYMBOLS

_SEPARATORS = " \t,;\"'|[]"
_NO_SEPARATORS = dict.fromkeys(map(ord, _SEPARATORS))
_LETTER = r"[^\W\d_]"
# The letters that stand side by side in a row of some dialect. Any other two letters are a word.
_IN_ROWS = "[fhimo]+|[fux]+|[xhu]*p[xhup]*|[bemx]+|[ox]+"
_WORD = rf"(?<!{_LETTER})(?!(?:{_IN_ROWS})(?!{_LETTER}))(?P<first>{_LETTER})(?P=first)*+{_LETTER}"
_DATE = r"(?:19|20)\d\d-\d\d-\d\d"  # No row starts with 19 or 20.
_STAMP = rf"\[?(?:{_DATE}[ T])?\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?\]? "
_LEVEL = r"(?-i:- (?:DEBUG|INFO) - |\[?(?:DEBUG|INFO)\b\]?(?::[a-z_][\w.]+:|(?: [a-z]\w+:|:)? ?))"
# Tags, fences, a program's quotes and escapes, and what a log or a chat puts before a line.
_MARKUP = (
    r"\[/?[a-z]{2,}(?:=[^\]]{0,99})?\]|</?[a-z][^<>]{0,99}>|&#x200b;|```|^ *~~~+(?-i:[a-z]{2,})$"
    r"|(?:^\w+ = )?(?:\"{3}|'{3})\\?|\\(?=[*#_]|$)|^ *row ?(?=\d+:)"
    rf"|^(?:{_STAMP}.{{0,40}}?)?{_LEVEL}|^(?=\[|\d\d\W?\d\d\S){_STAMP}(?:<\w+> |\w+: )?"
)
# Words with no letters: an arrow, a date, a time, odds or a smiley.
_ASIDE = rf"<-|\b{_DATE}\b|^\d\d:\d\d$|\b50/50|(?<!\S):-?[()]"
_WORDS = re.compile(rf"(?i){_MARKUP}|{_WORD}|{_ASIDE}")
# What is never cells: markup, a list's marker, a link, an arrow, a date, a time or a fraction.
_MARKER = rf"^ *(?:#{{1,3}}|[-*]|\d\.) (?={_LETTER}{{2}})"
_REMARK = rf"(?:http|{_ASIDE}|\d+[/:]\d|(?<=[a-z]{{2}} )#\d|[aIs](?=,? [^ ,]{{2}}))\S* ?"
_TOKEN = re.compile(rf"(?i)({_MARKUP}|{_MARKER}|{_REMARK})|(\S+?(?:(?<=[a-z]):|(?!\S)))(?:\t+| ?)")
_GLUED = re.compile(rf"[\d?]{_LETTER}|{_LETTER}\d|[A-Z]\?\?")
_FIELD = re.compile(r"[^\s,;|[\]]+")
_FIGURE = re.compile(r" *#?\d+(?:[.,] ?\d+)?[?!.,:)]? *")
_NUMBERS = re.compile(r'[\s"]*[0-9]{1,9}(?:[\s,;"xX]+[0-9]{1,9}){0,2}[\s,;"]*')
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


def has_words(text: str) -> bool:
    is_plain = not text.strip("012345678?.*#Fx \t,;|")  # Much quicker to see in a long row.
    return not is_plain and _WORDS.search(text) is not None


def is_stroke(text: str) -> bool:
    """Whether a line is drawn as a rule is. Some such lines are rows."""
    return text.strip(" ,;") in ("[", "]") or (not text.strip("-+=~:| \t,;") and len(ink(text)) > 1)


def without_fact(text: str) -> str:
    """A line with a plain word for its size or total, so that these figures pass for no cells."""
    plain = _TOTAL.sub("word", _SIZE_IN_TITLE.sub("word", text))
    return re.sub(r"(?:^#{1,3} |[,;\t]+)word", " word", plain)


def without_markup(text: str) -> str:
    """A line without the markup around its cells. One that is all markup stays, as a word."""
    bare = re.sub(_MARKUP, "", text, flags=re.IGNORECASE) if has_words(text) else text
    return bare if bare.strip(" ") or text.endswith("   ") else text  # Blanks may be a row.


def numbers_in(text: str) -> list[int]:
    """The one, two or three bare numbers that a line is."""
    return list(map(int, re.findall("[0-9]+", text))) if _NUMBERS.fullmatch(text) else []


def fact_in(text: str) -> Header | int | None:
    """The header or the total that a line states, though a spreadsheet or Markdown was at it."""
    text = text.strip(_SEPARATORS)
    if not has_words(text.replace("start", "")):
        text = re.sub(r'(?<=\d)[;\t"]+(?=\d)', ",", text.strip("#* ")) if "/" in text else text
        return Header.parse(text.replace("\ufffd", "x"))
    if size := _SIZE_IN_TITLE.search(text):
        start = (int(size[5]), int(size[6])) if size[5] else None
        return Header(*board_size(int(size[1]), int(size[2])), int(size[3] or size[4]), start)
    total = _TOTAL.fullmatch(text.strip(_SEPARATORS + "#*.()"))
    return int(total[1] or total[2]) if total else None


def row_in(text: str, rows: list[str], is_apart: bool) -> tuple[str, bool]:
    """What is left of a line without its words, and whether that is too like `rows` to pass over.

    Less than that, such as a figure, may be a row or not. An empty line sets a line apart.
    """
    fields = _FIELD.findall(text)
    if not is_apart and all(len(_FIELD.findall(row)) == len(fields) for row in rows):
        words = [field for field in fields if len(field) > 1]
        if len(set(words)) == 1 and (words[1:] or fields[3:]):
            return text, True  # One word stands where cells do, as `None` may.
    known = SYMBOLS.union(_SEPARATORS, *rows)
    width, span = max(map(len, rows)), max(len(row.strip(" ")) for row in rows)

    def unless_word(token: re.Match[str]) -> str:
        # Lettered cells in a line as long as a row, or a row of `#` that looks like a heading.
        is_row = (len(text) == width and _GLUED.search(token[0])) or token[0].count("#") == span > 1
        core = (token[2] or "").strip("?!.,;:*_\"'[]")
        cells = sum(map(known.__contains__, core))
        is_few = cells < min(3, len(core)) or cells < min(len(core) / 2, max(span, 4))
        is_word = token[1] or (is_few and len(set(ink(token[2]))) > 1 and token[2][1] not in ",;")
        return "\0" if is_word and not is_row else token[0]

    # The pieces between the words. A small number among them is a figure, as in "Game 12".
    head, *others = pieces = _TOKEN.sub(unless_word, text).split("\0")
    is_figure = {piece for piece in others if _FIGURE.fullmatch(piece)}
    if head.strip().isdigit() and (len(head.strip()) < 3 if others else is_apart):
        is_figure.add(head)
    cells = [piece for piece in pieces if ink(piece) and piece not in is_figure]
    piece = max(cells or pieces, key=lambda piece: (len(ink(piece)), len(piece)))
    row = piece if piece == head or head.strip() else head + piece
    if len(cells) > 1:
        row = text  # It is refused with the rest, at the very cell.
    elif piece != pieces[-1]:
        row = row[: max(width, len(row.rstrip(" ")))]
    is_parted_alike = any(row.count(each) == rows[0].count(each) > 1 for each in ",;\t|")
    is_drawn_alike = len(ink(row)) > 4 and outline(row) == outline(rows[0])
    fits = len(row) == width or is_parted_alike or is_drawn_alike
    if cells and not is_stroke(row):
        usual = set("012345678").union(*rows) if others else set(text)
        count = sum(map(usual.__contains__, ink("".join(cells))))
        enough = max(min(3, span), max(len(ink(each)) for each in rows) / 2)
        is_ornament = is_apart and 1 == len(set(ink(row))) < len(set(ink("".join(rows))))  # `* * *`
        is_sure = fits or (count >= enough and not is_ornament)
    else:  # A figure, blanks or a stroke can fit a narrow grid by chance.
        is_wide = width > 4 and len(piece) <= width + 2
        is_sure = fits and (is_wide and not is_apart if others else is_wide or not is_apart)
    return row if is_sure or (not is_apart and (fits or ink(row))) else "", is_sure
