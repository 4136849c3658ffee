"""Telling the words and the markup in a line from what may be cells."""

import re

_SEPARATORS = " \t,;\"'|[]"
_NO_SEPARATORS = dict.fromkeys(map(ord, _SEPARATORS))
_LETTER = r"[^\W\d_]"
# The letters that stand side by side in a row of some dialect. Any other two letters are a word.
_IN_ROWS = r"(?!(?-i:[Hh]i)\b)[fhimo]+|[fux]+|[xhu]*p[xhup]*|[bemx]+|[ox]+"
_WORD = rf"(?<!{_LETTER})(?!(?:{_IN_ROWS})(?!{_LETTER}))({_LETTER})\1*+{_LETTER}"
_NO_CELL = "[acdgi-lnq-tv-wyz]"
_ACCENT = rf"[a-z]{{0,9}}(?:{_NO_CELL}\ufffd|\ufffd{_NO_CELL})"  # From an older encoding.
_DATE = r"(?:19|20)\d\d-\d\d-\d\d"  # No row starts with 19 or 20.
# Words with no letters: an arrow, a date, a time, odds or a smiley.
_ASIDE = rf"<-+|\b{_DATE}\b|^\d\d:\d\d$|\b50/50|(?<!\S):-?[()]"
# What a chat or a log puts before a line.
_TIME = rf"\[?(?:{_DATE}[ T])?\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?\]? "
_LEVEL = r"(?-i:- (?:DEBUG|INFO) - |\[?(?:DEBUG|INFO)\b\]?(?::[a-z_][\w.]+:|(?: [a-z]\w+:|:)? ?))"
_MARKUP = re.compile(
    r"(?i)\[/?(?!none|null|nan)[a-z]{2,}(?:=[^\]]{0,99})?\]|</?[a-z][^<>]{0,99}>"  # Tags,
    r"|&#x200b;|```|^ *~~~+(?-i:[a-z]{2,})$|\\(?=[*#_]|$)"  # Markdown,
    r"|(?:^\w+ = )?(?:\"{3}|'{3})\\?|^ *row ?(?=\d+:)"  # a program's quotes and labels,
    rf"|^(?:{_TIME}.{{0,40}}?)?{_LEVEL}|^(?=\[|\d\d\W?\d\d\S){_TIME}(?:<\w+> |\w+: )?"  # a log's.
)
_ANY_WORD = re.compile(rf"{_WORD}|{_ACCENT}|{_ASIDE}", re.IGNORECASE)
# Beside other words, so are a link, a fraction, a time, "I" and "Q3".
_LONE_LETTER = rf"(?<!\S)(?:[aIs]|p\.s|{_NO_CELL}\d)(?=[.,]? )"
_SMALL_WORD = rf"https?:\S*|\b\d{{1,4}}/\d[\d/]*|\b\d\d?(?::\d\d)+\b|{_LONE_LETTER}"
_WHOLE_WORD = re.compile(
    r"(?i)(?:^ *(?:#{1,3}|[-*]|\d\.) |[\u2013\u2014] )?(?:(?<!\S)[(*_\"']{1,2})?"  # A marker,
    rf"(?:{_SMALL_WORD}|{_ANY_WORD.pattern})(?:['\u2019-]?{_LETTER}|\ufffd| #\d+)*"  # the word,
    r"(?:\S{0,20}?:|[?!.:)*_\"']*[,;]*(?!\S))?(?:\t+| ?)"  # and its punctuation.
)


def ink(text: str) -> str:
    """The symbols of a line, without what may stand between cells."""
    return text.translate(_NO_SEPARATORS)


def outline(text: str) -> str:
    """How a line is spaced, with `c` for every symbol."""
    return text.strip().translate(dict.fromkeys(map(ord, set(ink(text))), "c"))


def has_words(text: str) -> bool:
    is_plain = not text.strip("012345678?.*#Fx \t,;|")  # Much quicker to see in a long row.
    return not is_plain and bool(_ANY_WORD.search(text) or _MARKUP.search(text))


def is_stroke(text: str) -> bool:
    """Whether a line is drawn as a rule is. Some such lines are rows."""
    is_bracket = text.strip(" ,;") in ("[", "]")
    return is_bracket or (len(ink(text)) > 1 and not text.strip("-_+=~:| \t,;"))


def without_markup(text: str) -> str:
    """A line without the markup around its cells. One that is all markup stays, as a word."""
    bare = _MARKUP.sub("", text) if has_words(text) else text
    return bare if bare.strip(" ") or text.endswith("   ") else text  # Blanks may be a row.


def between_words(text: str, width: int = 0) -> list[str]:
    """What stands before, between and after the words of a line.

    A mark that ends a row of this `width`, after blanks, is a cell and no bullet.
    """
    row = text[:width] if re.match(rf" {{{max(width, 2) - 1}}}[#*-] ", text) else ""
    return (row + _WHOLE_WORD.sub("\0", _MARKUP.sub("\0", text[len(row) :]))).split("\0")
