"""The dialects that have a name, because some program or site writes its grids so."""

from collections.abc import Mapping, Sequence
from typing import Any

from sapper.formats import _cells
from sapper.formats._cells import COVERED, FLAG, FLAGGED_MINE, MINE, NUMBERLESS, SAFE, UNSEEN
from sapper.formats.posted._symbols import (
    CLUES,
    DARK,
    DIGITS,
    DOTS,
    FLAGS,
    HIDDEN,
    LIGHT,
    MINES,
    MINUS_ONE,
    SQUARES,
    ZEROS,
    stand_ins,
    written,
)
from sapper.formats.posted.cells import SPACED, TABLE, Draft
from sapper.formats.posted.meanings import _mine
from sapper.formats.posted.meanings._dialect import Dialect


def _dialect(
    name: str, title: str, symbols: Mapping[int, str], *more: Any, **traits: Any
) -> Dialect:
    """From the symbols of each code. Digits mean themselves, except in a layout with SAFE."""
    return Dialect(name, title, _cells.alphabet(symbols, SAFE not in symbols), *more, **traits)


def _view(name: str, title: str, *symbols: str, **traits: Any) -> Dialect:
    """A dialect of positions, from its symbols for covered, zero and flag, and then its marks."""
    covered, zero, flag, *marks = symbols
    return _dialect(name, title, {COVERED: covered, 0: zero, FLAG: flag}, tuple(marks), **traits)


_LEETCODE = {COVERED: "E", 0: "B", MINE: "M", FLAGGED_MINE: "X"}
# The mines and the safe cells of a layout with no numbers.
_MARKS, _GROUND = MINES + "x#MB", ZEROS + "0o⬜"

# Mines shown after a loss, and wrong flags, become flags: marks on cells that are not open.
_VIEW = "U?⬜❓", "", "FX@#🚩💥💣❌"
METASWEEPER = _view("metasweeper", "a Metasweeper view", *_VIEW, "U⬜", DIGITS, mixes=True)

# Metasweeper and ms-toollib number the cells of a view. 14 to 16 are the marks after a loss.
VIEW_COVERED, VIEW_FLAGS = (10, 12), (11, 14, 15, 16)
_NUMBERED_VIEW = stand_ins(*VIEW_COVERED), "", stand_ins(*VIEW_FLAGS), stand_ins(10, 11)
# Sapper's text under a header that says `partial`.
_PARTIAL = _dialect(
    "text", "Sapper's text", {COVERED: "?", FLAG: "F", UNSEEN: "N", NUMBERLESS: "S"}
)

# Where several give the same result, the first is the one that is named.
DIALECTS = (
    _view("text", "Sapper's text", "?", "", "F"),
    _dialect("text", "Sapper's text", {SAFE: ".", MINE: "*"}),
    _view("mine", "a .mine position", "H?I", "", "FMO", "HM", mixes=True, build=_mine.read_rows),
    _dialect("leetcode", "a LeetCode board", _LEETCODE, ("E",)),
    METASWEEPER,
    _view("metasweeper", "Metasweeper's view", *_NUMBERED_VIEW, mixes=True, cut=SPACED),
    _view("codegolf", "a Code Golf grid", "x", "", "!", "x", cut=SPACED),
    _view("minesweepr", "a minesweepr grid", "x", ".", "*", "x", mixes=True),
    _view("codewars", "a Codewars grid", "?", "", "x", "?"),
    _dialect("codewars", "a solved Codewars grid", {MINE: "x"}, ("x", CLUES)),
    _view("reddit", "a Reddit grid", "?", " ", "", "?", " "),
    _view("codingame", "a CodinGame grid", "?", ".", "", "?"),
    _view("minesolver", "a minesolver grid", "#", ".", "*", "#", mixes=True),
    _view("tatham", "Tatham's text copy", "?", "-", "*!", "?!", "-*", mixes=True),
    _view("uci", "a UC Irvine console", ".", "", "?", ".", "?", "0"),
    _view("uci", "a UC Irvine console", ".", "", "?", ".", "?", CLUES, rank=1),
    _view("uci", "a UC Irvine console", ".", " ", "?", ".", "?", " ", CLUES, rank=1),
    _dialect("exercism", "an Exercism board", {SAFE: " ", MINE: "*"}, ("*",)),
    _dialect("layout", "a layout", {0: ZEROS, MINE: MINES}, (MINES, CLUES)),
    _dialect("exercism", "an Exercism answer", {0: " ", MINE: "*"}, (" ", "*")),
    _dialect("layout", "a layout", {SAFE: _GROUND, MINE: _MARKS}, (_GROUND, _MARKS)),
    _dialect("layout", "a layout", {SAFE: "0", MINE: "1"}, ("0", "1")),
    _dialect("layout", "a layout", {SAFE: " ", MINE: "1"}, (" ", "1"), cut=TABLE),
    _view("forum", "a posted grid", HIDDEN, ZEROS, FLAGS + "*M", HIDDEN + FLAGS),
    _view("forum", "a posted grid", DARK, LIGHT, FLAGS, DARK, LIGHT, CLUES),
    _view("forum", "a posted grid", LIGHT, DARK, FLAGS, DARK, LIGHT, CLUES),
    _view("forum", "a posted grid", "o+=~", ZEROS, FLAGS, "o+=~", CLUES),
    _view("dots", "a posted grid", DOTS, " ", FLAGS, DOTS, DIGITS),
    # Unless a zero is written out, dots beside these marks are a layout's.
    _view("dots", "a posted grid", DOTS, "", "*XM", DOTS, "0", CLUES),
    _view("dots", "a posted grid", ".·", "-_", FLAGS, ".·", "-_", CLUES),
    _view("dashes", "a posted grid", "-_", ".·", FLAGS, ".·", "-_", CLUES),
    # A star is a mine if the numbers let it be one.
    _view("stars", "a posted grid", "*", ZEROS, FLAGS, "*", CLUES, rank=1),
    _view("spreadsheet", "a spreadsheet", " ", "", FLAGS, " ", DIGITS, cut=TABLE),
    _view("spreadsheet", "a spreadsheet", " ", "", "*", " ", "0", CLUES, cut=TABLE),
    # Before the first click there is no number to mark a position.
    _view("dots", "a posted grid", ".", "", "", ".", rank=1),
    _view("stars", "a posted grid", "*", "", "", "*", rank=1),
)


def named_dialects(draft: Draft, used: set[str], asked_for: Sequence[Dialect]) -> list[Dialect]:
    """The dialects that have these symbols: the first for each meaning that they give them."""
    if draft.header and draft.header.partial:
        return [_PARTIAL] if _PARTIAL.spells(used) else []
    dialects = list(asked_for or DIALECTS)
    if any(dialect.name == "layout" for dialect in dialects):
        dialects += _layout_with_any_mark(used)
    by_meaning: dict[tuple[int, ...], Dialect] = {}
    for dialect in sorted(dialects, key=lambda dialect: not dialect.is_typical(used, draft.cut)):
        if dialect.spells(used) and (asked_for or dialect.is_typical(used, draft.cut)):
            by_meaning.setdefault(tuple(dialect.alphabet[symbol] for symbol in used), dialect)
    return list(by_meaning.values())


def _layout_with_any_mark(used: set[str]) -> list[Dialect]:
    """Any one character, or -1, may mark the mines of a layout, since its numbers will tell."""
    marks = used - set(DIGITS + " ") - set("" if "0" in used else DOTS)
    if len(marks) != 1 or ((mark := min(marks)) != written(mark) and mark != MINUS_ONE):
        return []
    # Where it is a sign for a covered cell or a flag and no more, the position comes first.
    rank = int(mark.upper() in "?HU" + SQUARES + FLAGS + DOTS)
    return [_dialect("layout", "a layout", {0: ZEROS, MINE: mark}, (CLUES,), rank)]
