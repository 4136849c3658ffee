"""Reads the cells that a reply names. A word that might change their meaning is refused."""

import re
import unicodedata
from typing import NamedTuple

from sapper._base import Cell, brief
from sapper.errors import FormatError

_OPENING, _CLOSING = "<answer>", "</answer>"
_LIST_NUMBER = re.compile(r"^[ \t]*[0-9]+[.)] +(?=[(\[*`a-z])", re.MULTILINE)
# Punctuation is passed over, which takes care of brackets, Markdown, JSON and LaTeX.
_TOKEN = re.compile(
    r"(-?[0-9]{1,9}+) ?, ?(-?[0-9]{1,9}+)(?![0-9])[(), ]*+"
    r"|r(?:ow)?[ \"':=]*+(-?[0-9]{1,9}+)[ \"',]*+c(?:ol(?:umn)?)?[ \"':=]*+(-?[0-9]{1,9}+)(?![0-9])"
    r"|([^\W\d_]+|\d+)"
)
_LABELS = {"safe": "safe", "safes": "safe", "mine": "mines", "mines": "mines"}
_IDLE_WORDS = {
    *("a", "and", "answer", "are", "at", "cell", "cells", "certain", "certainly", "is", "move"),
    *("none", "null", "open", "the", "boxed", "json", "plaintext", "python", "text", "textbf"),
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
    claims = Claims(set(), set())
    for label, cells in zip(labels, runs, strict=True):
        getattr(claims, label).update(cells)
    return claims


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
    for row, column, named_row, named_column, word in _TOKEN.findall(block):
        if not word:
            runs[-1].append((int(row or named_row), int(column or named_column)))
        elif word in _LABELS:
            labels.append(_LABELS[word])
            runs.append([])
        elif word not in _IDLE_WORDS:
            raise FormatError(f"the answer has {brief(word)} where a cell or a label should be")
    return labels, runs
