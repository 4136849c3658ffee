"""From bytes to clean, numbered lines: the one place that undoes how a file was saved or pasted."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

# Letters that stand for a cell in some dialect. A word made of others is prose.
_CELL_LETTERS = "fhimoux"
_WORD = re.compile(r"[^\W\d_]{2,}")

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Zero-width characters, and those that turn a digit into a keycap emoji.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u2060\u200e\u200f\ufe0e\ufe0f\u20e3"))
# Bytes that are not UTF-8 arrive as surrogates, and are taken for Windows' own encoding.
_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_FRAMES = dict.fromkeys(range(0x2500, 0x2580), "+") | dict.fromkeys(map(ord, "│┃║"), "|")
_RESPELT = _INVISIBLE | _WINDOWS | _FRAMES
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# A command copied along with its output, whose arguments are not the board.
_COMMAND = re.compile(r"(?:.{0,200}?[$%#>\u276f] *)?sapper [a-z]+ ")
_PROMPT = re.compile(r"(?:[^\s@]+@.{1,200})?\$ *")
_FENCE = re.compile(r"\s*(?:```+|~~~+)\s*([A-Za-z][\w+-]*)?\s*")


class Line(NamedTuple):
    number: int
    text: str


def encoding_of(head: bytes) -> str | None:
    """The encoding of a file that starts so, or None if it is not text."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if re.match(rb"(?:[\t\n\r -~]\0){4}", head):
        return "utf-16-le"
    if re.match(rb"(?:\0[\t\n\r -~]){4}", head):
        return "utf-16-be"
    return None if re.search(rb"[\0-\x08\x0e-\x19]", head[:1024]) else "utf-8"


def lines_of(chunks: Iterable[bytes], encoding: str) -> Iterator[Line]:
    for number, text in enumerate(_split(chunks, encoding), start=1):
        yield Line(number, _clean(text))


def is_prose(text: str) -> bool:
    """Whether a line has a word in it that no row of cells could spell."""
    others = set(text.lower()).difference(_CELL_LETTERS)
    if sum(map(str.isalpha, others)) < 2:  # Much quicker to see in a long row.
        return False
    words = set(_WORD.findall(text))
    return any(len(set(word.lower()).difference(_CELL_LETTERS)) > 1 for word in words)


def _split(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), True)
    unfinished: list[str] = []
    for chunk in chunks:
        *finished, rest = decoder.decode(chunk).split("\n")
        if finished:
            finished[0] = "".join([*unfinished, finished[0]])
            unfinished.clear()
            yield from finished
        unfinished.append(rest)
    yield from "".join([*unfinished, decoder.decode(b"", final=True)]).split("\n")


def _clean(text: str) -> str:
    if not text.isascii():
        # NFKC makes plain spaces of non-breaking ones, and plain digits of full-width ones.
        text = unicodedata.normalize("NFKC", text.translate(_RESPELT))
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    if ("sapper " in text and _COMMAND.match(text)) or ("$" in text and _PROMPT.fullmatch(text)):
        return ""
    if text.startswith(">"):
        text = re.sub(r"^(?:> ?)+", "", text)
    if "`" in text or "~" in text:
        fence = _FENCE.fullmatch(text)
        if fence and (not fence[1] or set(fence[1].lower()).difference(_CELL_LETTERS, "012345678")):
            return ""
        text = text.replace("`", "")
    return text
