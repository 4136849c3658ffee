"""The dialects of posted grids: what each symbol means to whom."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sapper.formats import _cells
from sapper.formats._cells import COVERED, FLAG, FLAGGED_MINE, MINE, SAFE
from sapper.formats._lines import Line
from sapper.formats._reading import Reading
from sapper.formats.posted import _mine

# How far the cells of a row are parted.
PACKED, SPACED, TABLE = range(3)
MINUS_ONE = "\N{MINUS SIGN}"  # So that -1 is one character, as every cell is.
_KINDS = {COVERED: "covered", 0: "zero", FLAG: "flag", MINE: "mine", SAFE: "safe"}
_SYMBOL_NAMES = {" ": "blank", MINUS_ONE: "-1", "1": "1 is a"}  # "1 mine" would read as a count.


@dataclass(frozen=True)
class Dialect:
    """`name` is what `format=` takes. Digits mean themselves, except in a layout with SAFE."""

    name: str
    title: str
    symbols: Mapping[int, str]
    # Unless it is asked for by name, a grid is in the dialect only if it has one of each of these.
    marks: tuple[str, ...] = ()
    # Of the candidates that the logic allows, the lowest rank is taken. Above 0, it must be proven.
    rank: int = 0
    cut: int = PACKED
    # A grid keeps to one symbol for each kind of cell, unless its program takes several.
    mixes: bool = False
    # Makes the reading from the rows and the total, where the alphabet alone does not.
    build: Callable[[list[Line], int | None], Reading] | None = None

    @cached_property
    def alphabet(self) -> _cells.Alphabet:
        return _cells.alphabet(self.symbols, digits=SAFE not in self.symbols)

    def spells(self, used: set[str]) -> bool:
        if not used <= self.alphabet.keys():
            return False
        distinct = {symbol.lower() for symbol in used}
        return self.mixes or len({self.alphabet[symbol] for symbol in distinct}) == len(distinct)

    def is_typical(self, used: set[str], cut: int) -> bool:
        return cut >= self.cut and all(used & set(each + each.swapcase()) for each in self.marks)

    def described(self, used: set[str]) -> str:
        meanings = [
            f"{_SYMBOL_NAMES.get(symbol, symbol)} {kind}"
            for code, kind in _KINDS.items()
            for symbol in sorted(used)
            if self.alphabet[symbol] == code and symbol != "0" and symbol.isprintable()
        ]
        return f"{self.title} ({', '.join(meanings)})" if meanings else self.title


def _view(name: str, title: str, *symbols: str, **traits: Any) -> Dialect:
    """A dialect of positions, from its symbols for covered, zero and flag, and then its marks."""
    covered, zero, flag, *marks = symbols
    return Dialect(name, title, {COVERED: covered, 0: zero, FLAG: flag}, tuple(marks), **traits)


_LEETCODE = {COVERED: "E", 0: "B", MINE: "M", FLAGGED_MINE: "X"}
_CLUES, _DIGITS = "12345678", "012345678"
_DOTS, _ZEROS = ".-_·", ".-_· "
_DARK, _LIGHT = "■█▓▒⬛🟦❓", "□▢░⬜"
_SQUARES = _DARK + _LIGHT
_FLAGS = "F!P⚑🚩"
_MINES = "*@💣💥"
_MARKS, _GROUND = _MINES + "x#MB", _ZEROS + "0o⬜"
_HIDDEN = "?x#HU" + _SQUARES + MINUS_ONE
# What a row is likely to hold, whatever the rows beside it do.
SYMBOLS = frozenset(_DIGITS + _ZEROS + _FLAGS + _MINES + _HIDDEN + "9XM+=~\ufffd")

# Mines shown after a loss, and wrong flags, become flags: marks on cells that are not open.
_VIEW = "U?⬜❓", "", "FX@#🚩💥💣❌"
METASWEEPER = _view("metasweeper", "a Metasweeper view", *_VIEW, "U⬜", _DIGITS, mixes=True)

# Where several give the same result, the first is the one that is named.
DIALECTS = (
    _view("text", "Sapper's text", "?", "", "F"),
    Dialect("text", "Sapper's text", {SAFE: ".", MINE: "*"}),
    _view("mine", "a .mine position", "H?I", "", "FMO", "HM", mixes=True, build=_mine.read_rows),
    Dialect("leetcode", "a LeetCode board", _LEETCODE, ("E",)),
    METASWEEPER,
    _view("codegolf", "a Code Golf grid", "x", "", "!", "x", cut=SPACED),
    _view("minesweepr", "a minesweepr grid", "x", ".", "*", "x", mixes=True),
    _view("codewars", "a Codewars grid", "?", "", "x", "?"),
    Dialect("codewars", "a solved Codewars grid", {MINE: "x"}, ("x", _CLUES)),
    _view("reddit", "a Reddit grid", "?", " ", "", "?", " "),
    _view("codingame", "a CodinGame grid", "?", ".", "", "?"),
    _view("minesolver", "a minesolver grid", "#", ".", "*", "#", mixes=True),
    _view("tatham", "Tatham's text copy", "?", "-", "*!", "?!", "-*", mixes=True),
    _view("uci", "a UC Irvine console", ".", "", "?", ".", "?", "0"),
    _view("uci", "a UC Irvine console", ".", "", "?", ".", "?", _CLUES, rank=1),
    Dialect("exercism", "an Exercism board", {SAFE: " ", MINE: "*"}, ("*",)),
    Dialect("layout", "a layout", {0: _ZEROS, MINE: _MINES}, (_MINES, _CLUES)),
    Dialect("exercism", "an Exercism answer", {0: " ", MINE: "*"}, (" ", "*")),
    Dialect("layout", "a layout", {SAFE: _GROUND, MINE: _MARKS}, (_GROUND, _MARKS)),
    Dialect("layout", "a layout", {SAFE: "0", MINE: "1"}, ("0", "1")),
    Dialect("layout", "a layout", {SAFE: " ", MINE: "1"}, (" ", "1"), cut=TABLE),
    _view("forum", "a posted grid", _HIDDEN, _ZEROS, _FLAGS + "*M", _HIDDEN + _FLAGS),
    _view("forum", "a posted grid", _DARK, _LIGHT, _FLAGS, _DARK, _LIGHT, _CLUES),
    _view("forum", "a posted grid", _LIGHT, _DARK, _FLAGS, _DARK, _LIGHT, _CLUES),
    _view("forum", "a posted grid", "o+=~", _ZEROS, _FLAGS, "o+=~", _CLUES),
    _view("dots", "a posted grid", _DOTS, " ", _FLAGS, _DOTS, _DIGITS),
    # Unless a zero is written out, dots beside these marks are a layout's.
    _view("dots", "a posted grid", _DOTS, "", "*XM", _DOTS, "0", _CLUES),
    _view("dots", "a posted grid", ".·", "-_", _FLAGS, ".·", "-_", _CLUES),
    _view("dashes", "a posted grid", "-_", ".·", _FLAGS, ".·", "-_", _CLUES),
    # A star is a mine if the numbers let it be one.
    _view("stars", "a posted grid", "*", _ZEROS, _FLAGS, "*", _CLUES, rank=1),
    _view("spreadsheet", "a spreadsheet", " ", "", _FLAGS, " ", _DIGITS, cut=TABLE),
    _view("spreadsheet", "a spreadsheet", " ", "", "*", " ", "0", _CLUES, cut=TABLE),
    # Before the first click there is no number to mark a position.
    _view("dots", "a posted grid", ".", "", "", ".", rank=1),
    _view("stars", "a posted grid", "*", "", "", "*", rank=1),
)


def spelling(used: set[str], cut: int, named: Sequence[Dialect]) -> list[Dialect]:
    """The dialects that have these symbols: the first for each meaning that they give them."""
    dialects = list(named or DIALECTS)
    # Any one symbol may mark the mines of a layout, since its numbers will tell.
    marks = used - set(_DIGITS + " ") - set("" if "0" in used else _DOTS)
    if len(marks) == 1 and any(dialect.name == "layout" for dialect in dialects):
        # Where it is a sign for a covered cell or a flag and no more, the position comes first.
        rank = int(min(marks).upper() in "?HU" + _SQUARES + _FLAGS + _DOTS)
        dialects += [Dialect("layout", "a layout", {0: _ZEROS, MINE: min(marks)}, (_CLUES,), rank)]
    by_meaning: dict[tuple[int, ...], Dialect] = {}
    for dialect in sorted(dialects, key=lambda dialect: not dialect.is_typical(used, cut)):
        if dialect.spells(used) and (named or dialect.is_typical(used, cut)):
            by_meaning.setdefault(tuple(dialect.alphabet[symbol] for symbol in used), dialect)
    return list(by_meaning.values())
