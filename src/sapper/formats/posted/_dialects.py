"""The dialects of posted grids: what each symbol means to whom."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from sapper.formats import _cells
from sapper.formats._cells import COVERED, FLAG, MINE, SAFE
from sapper.formats.posted._shapes import EMPTY, MINUS_ONE

_ZERO = 0
_KINDS = {COVERED: "covered", _ZERO: "zero", FLAG: "flag", MINE: "mine", SAFE: "safe"}
_SYMBOL_NAMES = {" ": "blank", EMPTY: "empty", MINUS_ONE: "-1"}


@dataclass(frozen=True)
class Dialect:
    """`name` is what `format=` takes. Digits mean themselves, except in a layout with SAFE."""

    name: str
    title: str
    symbols: Mapping[int, str]
    # Unless it is asked for by name, a grid is in the dialect only if it has one of each of these.
    marks: tuple[str, ...] = ()
    only_spaced: bool = False
    # A grid keeps to one symbol for each kind of cell, so a second one is a slip. Some programs
    # take several.
    mixes: bool = False

    @cached_property
    def alphabet(self) -> _cells.Alphabet:
        return _cells.alphabet(self.symbols, digits=SAFE not in self.symbols)

    def spells(self, used: set[str]) -> bool:
        if not used <= self.alphabet.keys():
            return False
        distinct = {symbol.lower() for symbol in used}
        return self.mixes or len({self.alphabet[symbol] for symbol in distinct}) == len(distinct)

    def is_typical(self, used: set[str], spaced: bool) -> bool:
        marked = all(used.intersection(marks + marks.swapcase()) for marks in self.marks)
        return marked and (spaced or not self.only_spaced)

    def described(self, used: set[str]) -> str:
        meanings = [
            f"{_SYMBOL_NAMES.get(symbol, symbol)} {kind}"
            for code, kind in _KINDS.items()
            for symbol in sorted(used)
            if self.alphabet[symbol] == code and symbol != str(code)
        ]
        return f"{self.title} ({', '.join(meanings)})" if meanings else self.title


_CLUES = "12345678"
_DOTS = ".-_·"
_SQUARES = "■□▢█▓▒░⬜⬛🟦"
_FLAGS = "F!P⚑🚩"
_MINES = "*@💣💥"
_GROUND = _DOTS + " 0o⬜"
_HIDDEN = "?x#HU" + _SQUARES + MINUS_ONE

# Mines shown after a loss, and wrong flags, become flags: marks on cells that are not open.
METASWEEPER = Dialect(
    "metasweeper",
    "a Metasweeper view",
    {COVERED: "U?⬜❓", FLAG: "FX@#🚩💥💣❌"},
    ("U⬜", "0" + _CLUES),
    mixes=True,
)

# Where several give the same result, the first is the one that is named.
DIALECTS = (
    Dialect("text", "Sapper's text", {COVERED: "?", FLAG: "F"}),
    Dialect("text", "Sapper's text", {SAFE: ".", MINE: "*"}),
    Dialect("mine", "a .mine position", {COVERED: "H?I", FLAG: "FMO"}, ("HM",), mixes=True),
    METASWEEPER,
    Dialect("codegolf", "a Code Golf grid", {COVERED: "x", FLAG: "!"}, ("x",), only_spaced=True),
    Dialect(
        "minesweepr", "a minesweepr grid", {COVERED: "x", _ZERO: ".", FLAG: "*"}, ("x",), mixes=True
    ),
    Dialect("codewars", "a Codewars grid", {COVERED: "?", FLAG: "x"}, ("?",)),
    Dialect("codewars", "a solved Codewars grid", {MINE: "x"}, ("x", _CLUES)),
    Dialect("reddit", "a Reddit grid", {COVERED: "?", _ZERO: " "}, ("?", " ")),
    Dialect("codingame", "a CodinGame grid", {COVERED: "?", _ZERO: "."}, ("?",)),
    Dialect(
        "minesolver", "a minesolver grid", {COVERED: "#", _ZERO: ".", FLAG: "*"}, ("#",), mixes=True
    ),
    Dialect(
        "tatham",
        "Tatham's text copy",
        {COVERED: "?", _ZERO: "-", FLAG: "*!"},
        ("?!", "-*"),
        mixes=True,
    ),
    Dialect("uci", "a UC Irvine console", {COVERED: ".", FLAG: "?"}, (".", "?", "0")),
    Dialect("exercism", "an Exercism board", {SAFE: " ", MINE: "*"}, ("*",)),
    Dialect(
        "layout",
        "a layout",
        {_ZERO: _DOTS + " ", MINE: _MINES + MINUS_ONE},
        (_MINES + MINUS_ONE, _CLUES),
    ),
    Dialect("layout", "a layout", {SAFE: _GROUND, MINE: _MINES + "x#"}, (_GROUND, _MINES + "x#")),
    Dialect("layout", "a layout", {SAFE: "0", MINE: "1"}, ("0", "1"), only_spaced=True),
    Dialect(
        "forum",
        "a posted grid",
        {COVERED: _HIDDEN, _ZERO: _DOTS + " ", FLAG: _FLAGS + "*"},
        (_HIDDEN + _FLAGS,),
    ),
    Dialect(
        "dots", "a posted grid", {COVERED: _DOTS, _ZERO: " ", FLAG: _FLAGS}, (_DOTS, "0" + _CLUES)
    ),
    # Unless a zero is written out, dots beside stars are a layout's.
    Dialect("dots", "a posted grid", {COVERED: _DOTS, FLAG: "*"}, (_DOTS, "0", _CLUES)),
    Dialect("spreadsheet", "a spreadsheet", {COVERED: EMPTY, FLAG: _FLAGS}, (EMPTY, "0" + _CLUES)),
    Dialect("spreadsheet", "a spreadsheet", {COVERED: EMPTY, FLAG: "*"}, (EMPTY, "0", _CLUES)),
)
