"""Reads the cells that a reply names. A word that might change their meaning is refused."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from sapper._base import Cell, brief
from sapper.errors import FormatError

_OPENING, _CLOSING = "<answer>", "</answer>"
_LIST_NUMBER = re.compile(r"^[ \t]*[0-9]+[.)] +(?=[(\[*`a-z])", re.MULTILINE)
_WHOLE = r"-?[0-9]{1,9}+"
_ROW, _COLUMN = rf"r(?:ow)?[ \"':=]*+{_WHOLE}", rf"c(?:ol(?:umn)?)?[ \"':=]*+{_WHOLE}"
# Other punctuation is passed over, which takes care of brackets, Markdown, JSON and LaTeX.
_TOKEN = re.compile(
    rf"{_WHOLE} ?, ?{_WHOLE}(?![0-9])(?:[)\]](?:[-\u2013]|[, ]*+\.\.+[, ]*+)[(\[]|[(), ]*+)"
    rf"|{_ROW}[ \"',]*+{_COLUMN}(?![0-9])|{_COLUMN}[ \"',]*+{_ROW}(?![0-9])"
    r"|n/a\b|no (?:mines|safe cells)\b(?![ :(\[]*+[0-9])"
    r"|[^\W\d_]+|\d+"
)
_RANGE = re.compile(r"[)\]][-\u2013]|\.\.")
_LABELS = {
    **dict.fromkeys(("safe", "safes"), "safe"),
    **dict.fromkeys(("mine", "mines"), "mines"),
    **dict.fromkeys(("uncertain", "undetermined", "unknown"), "neither"),
}
_IDLE_WORDS = {
    *("a", "and", "answer", "are", "at", "cell", "cells", "final", "i", "is", "my", "the", "will"),
    *("certain", "certainly", "definite", "definitely", "guaranteed", "provably", "proven"),
    *("choose", "click", "move", "open", "pick", "reveal"),
    *("n/a", "no mines", "no safe cells", "none", "null"),
    *("boxed", "json", "plaintext", "python", "text", "textbf"),
}


class Claims(NamedTuple):
    safe: set[Cell]
    mines: set[Cell]


def claims_in(reply: str, unlabelled: str | None, longest: int) -> Claims:
    """What the last answer block says. A cell with no label is taken as `unlabelled`, if given."""
    block = unicodedata.normalize("NFKC", _last_block(reply, longest))
    labels, runs = _labels_and_runs(" ".join(_LIST_NUMBER.sub("", block).split()))
    if labels and not runs[-1] and runs[0]:
        runs.pop()  # Each label follows its cells, as in "(0, 1) is safe".
    elif unlabelled:
        labels.insert(0, unlabelled)
    elif bare := runs.pop(0):
        raise FormatError(f"the answer does not say whether {bare[0]} is safe or a mine")
    cells: dict[str, set[Cell]] = {"safe": set(), "mines": set(), "neither": set()}
    for label, run in zip(labels, runs, strict=True):
        cells[label].update(run)
    return Claims(cells["safe"], cells["mines"])


def _last_block(reply: str, longest: int) -> str:
    reply = reply.lower()
    end = reply.rfind(_CLOSING)
    start = reply.rfind(_OPENING, 0, max(end, 0))
    if start < 0:
        raise FormatError(f"the reply has no {_OPENING}...{_CLOSING} block")
    if end - start > longest:
        raise FormatError(f"the answer is longer than {longest:,} characters")
    return reply[start + len(_OPENING) : end].partition(_CLOSING)[0]


def _labels_and_runs(block: str) -> tuple[list[str], list[list[Cell]]]:
    """The labels in order, and the cells before the first, between each two, and after the last."""
    labels: list[str] = []
    runs: list[list[Cell]] = [[]]
    for meaning in map(_meaning, _TOKEN.findall(block)):
        if isinstance(meaning, tuple):
            runs[-1].append(meaning)
        elif meaning:
            labels.append(meaning)
            runs.append([])
    return labels, runs


@lru_cache(maxsize=4096)  # Replies name the same cells again and again.
def _meaning(token: str) -> Cell | str | None:
    """A cell, a label, or None for a word that changes nothing."""
    if token in _LABELS or token in _IDLE_WORDS:
        return _LABELS.get(token)
    if token.isdigit() or len(numbers := re.findall(_WHOLE, token)) != 2:
        raise FormatError(f"the answer has {brief(token)} where a cell or a label should be")
    if _RANGE.search(token):
        raise FormatError("the answer has a range of cells, and must name each one")
    first, second = map(int, numbers)
    return (second, first) if token.startswith("c") else (first, second)
