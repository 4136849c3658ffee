"""Telling the words and the markup in a line from what may be cells."""

import re

from sapper.formats.posted._symbols import CELL_WORDS

_SEPARATORS = dict.fromkeys(map(ord, " \t,;\"'|[]"))
# Stands in a line for words that Sapper has already dealt with.
SOME_WORD = "Word"


def _either(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


# Markup: what a forum, a program or a log puts around a row.
_DATE = r"(?:19|20)\d\d-\d\d-\d\d"  # No row starts with 19 or 20.
_TIME = rf"\[?(?:{_DATE}[ T])?\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?\]? "
_LOG_LEVEL = (
    r"(?-i:- (?:DEBUG|INFO) - |\[?(?:DEBUG|INFO)\b\]?(?::[a-z_][\w.]+:|(?: [a-z]\w+:|:)? ?))"
)
_LOG_PREFIX = rf"^(?:{_TIME}.{{0,40}}?)?{_LOG_LEVEL}"
_CHAT_PREFIX = rf"^(?=\[|\d\d\W?\d\d\S){_TIME}(?:<\w+> |\w+: )?"
_FORUM_TAG = r"\[/?(?!none|null|nan|true|false)[a-z]{2,}(?:=[^\]]{0,99})?\]"
_HTML = r"</?(?!NA>)[a-z][^<>]{0,99}>|&#x200b;"
_FENCE = r"^ *(?:~~~+|```)(?-i:[a-z]{2,})$|```"
_MARKDOWN_ESCAPE = r"\\(?=[*#_]|$)"
_TRIPLE_QUOTES = r"""(?:^\w+ = )?(?:"{3}|'{3})\\?"""
_ROW_PREFIX = r"^ *row ?(?=\d+:)"
_YAML_ITEM = r"^ *- (?=\[[^][]*,[^][]*\]$)"
_MARKUP = re.compile(
    _either(
        _FORUM_TAG,
        _HTML,
        _FENCE,
        _MARKDOWN_ESCAPE,
        _TRIPLE_QUOTES,
        _ROW_PREFIX,
        _YAML_ITEM,
        _LOG_PREFIX,
        _CHAT_PREFIX,
    ),
    re.IGNORECASE,
)

# A word has two different letters side by side, unless some dialect has them so in its rows.
_LETTER = r"[^\W\d_]"
_LETTERS_OF_A_ROW = _either(
    r"(?!(?-i:[Hh]i)\b)[fhimo]+", "[fux]+", "[xhu]*p[xhup]*", "[bemx]+", "[ox]+", "[fns]+"
)
_CELL_WORD = re.compile(rf"\b(?-i:{'|'.join(CELL_WORDS)})\b")
_NO_WORD = rf"{_either(_LETTERS_OF_A_ROW, _CELL_WORD.pattern)}(?!{_LETTER})"
_WORD_START = rf"(?<!{_LETTER})(?!{_NO_WORD})({_LETTER})\1*+{_LETTER}"
# These have no word in them, but are no cells either.
_ARROW, _CLOCK, _ODDS, _SMILEY = r"<-+", r"^\d\d:\d\d$", r"\b50/50", r"(?<!\S):-?[()]"
_COORDINATES = r"\[?\(\d{1,3}, ?\d{1,3}\)\]?"
_ASSIGNMENT = r"^ *(?:(?!f)[a-z] ?= ?-?\d{1,9}(?:; *| *$))++$"
_ASIDE = _either(_ASSIGNMENT, _ARROW, rf"\b{_DATE}\b", _CLOCK, _ODDS, _SMILEY, _COORDINATES)
_ANY_WORD = re.compile(_either(_WORD_START, _ASIDE), re.IGNORECASE)

# These count as words only in a line that has others.
_LINK = r"https?:\S*"
_FRACTION = r"(?<=[ (])\d{1,4}/\d[\d/]*+(?=[?!.,:)]?(?!\S))"
_TIME_OF_DAY = r"(?<![^ (])\d\d?(?::\d\d)++(?=[?!.,:)]?(?!\S))"
_SHORT_WORD = r"(?<!\S)(?:[aIs]|p\.s|[acdgi-lnq-tv-wyz]\d)(?=[.,]? )"  # Such as "I" and "Q3".
_WEAK_WORD = _either(_LINK, _FRACTION, _TIME_OF_DAY, _SHORT_WORD)

# A word takes along what is written with it.
_BULLET = r"(?:^ *(?:#{1,3}|[-*]|\d\.) |[\u2013\u2014] )?"
_OPENING_MARKS = r"""(?:(?<!\S)[(*_"']{1,2})?"""
_REST_OF_WORD = rf"(?:['\u2019-]?{_LETTER}| #\d+)*"
_CLOSING_MARKS = r"""(?:\S{0,20}?:|[?!.:)*_"']*[,;]*(?!\S))?"""
_WHOLE_WORD = re.compile(
    rf"{_BULLET}{_OPENING_MARKS}{_either(_WEAK_WORD, _ANY_WORD.pattern)}{_REST_OF_WORD}"
    rf"{_CLOSING_MARKS}(?:\t+| ?)",
    re.IGNORECASE,
)


def ink(text: str) -> str:
    """The symbols of a line, without what may stand between cells."""
    return text.translate(_SEPARATORS)


def indent_of(text: str) -> str:
    return text.removesuffix(text.lstrip())


def outline(text: str) -> str:
    """How a line is spaced, with `c` for every symbol."""
    return text.strip().translate(dict.fromkeys(map(ord, set(ink(text))), "c"))


def without_cell_words(text: str) -> str:
    return _CELL_WORD.sub("", text)


def has_words(text: str) -> bool:
    is_plain = not text.strip("012345678?.*#Fx \t,;|")  # Much quicker to see in a long row.
    return not is_plain and bool(_ANY_WORD.search(text) or _MARKUP.search(text))


def without_markup(text: str) -> str:
    """A line without the markup around its cells. One that is all markup stays, as a word."""
    bare = _MARKUP.sub("", text) if has_words(text) else text
    may_be_blank_row = text.endswith("   ")
    return bare if bare.strip(" ") or may_be_blank_row else text


def is_markup(text: str) -> bool:
    """Whether a line is only a tag or a fence."""
    return not _MARKUP.sub("", text.strip())


def between_words(text: str) -> list[str]:
    """What stands before, between and after the words of a line."""
    return _WHOLE_WORD.sub("\0", _MARKUP.sub("\0", text)).split("\0")
