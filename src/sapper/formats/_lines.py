"""From bytes to clean, numbered lines: the one place that undoes how a file was saved or pasted."""

import codecs
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

# Zero-width characters, and those that turn a digit into a keycap emoji.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u2060\u200e\u200f\ufe0e\ufe0f\u20e3"))
_FRAMES = dict.fromkeys(range(0x2500, 0x2580), "+") | dict.fromkeys(map(ord, "│┃║"), "|")
_UNDECODED = dict.fromkeys(range(0xDC80, 0xDD00), "\ufffd")
_RESPELT = _INVISIBLE | _FRAMES | _UNDECODED
# The names in a RAWVF replay stay as they were saved, with a surrogate for a byte that is no UTF-8.
_NAME = re.compile(r"\s*(?:player|program|version)\s*:", re.IGNORECASE)
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# A command copied along with its output, whose arguments are not the board.
_COMMAND = re.compile(r"(?:.{0,200}?[$%#>\u276f] *)?(sapper [a-z]+) ")
_PROMPT = re.compile(r"(?:[^\s@]+@.{1,200})?\$ ?")
# The marks of a quotation. One that stands where a table has its first cell is left to be refused.
_QUOTE = re.compile(r"^(?!>[,;]|> \| .*[^|\s]\s*$)(?:> ?)+")
# With the name of a language, if that has two different letters as no row of covered cells does.
_FENCE = re.compile(r"\s*```(?:([a-z])\1*+[a-z]+)?\s*")
_BACKTICK_AS_FIELD = re.compile(r"[,;|] ?` ?[,;|]")


class Line(NamedTuple):
    number: int
    text: str


def lines_of(head: bytes, rest: Iterable[bytes], lines_before: int = 0) -> Iterator[Line]:
    """The lines of UTF-8, UTF-16 or UTF-32, as they come. Any other byte becomes U+FFFD."""
    encoding = json.detect_encoding(head)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    texts = codecs.iterdecode(chain([head], rest), encoding, errors)
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    number, unfinished = lines_before, ""
    for text in chain(texts, "\n"):
        *finished, unfinished = (unfinished + newlines.decode(text)).split("\n")
        for line in finished:
            number += 1
            yield Line(number, _clean(line))


def _clean(text: str) -> str:
    if not text.isascii():
        if _NAME.match(text):
            return text
        # NFKC makes plain spaces of non-breaking ones, and plain digits of full-width ones.
        text = unicodedata.normalize("NFKC", text.translate(_RESPELT))
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    if "sapper " in text and (command := _COMMAND.match(text)):
        return command[1]
    if "$" in text and _PROMPT.fullmatch(text):
        return ""
    if text.startswith(">"):
        text = _QUOTE.sub("", text)
    # A fence that stands alone parts two boards, and a stray backtick may stand for a cell.
    if "`" not in text or _FENCE.fullmatch(text) or _BACKTICK_AS_FIELD.search(text):
        return text
    return text.replace("`", "") if "```" in text or text.count("`") % 2 == 0 else text
