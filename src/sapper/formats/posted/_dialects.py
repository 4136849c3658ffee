"""The dialects of posted grids: what each symbol means to whom."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sapper._base import Cell, brief
from sapper.errors import FormatError
from sapper.formats import _cells
from sapper.formats._cells import COVERED, FLAG, FLAGGED_MINE, MINE, SAFE
from sapper.formats._lines import Line
from sapper.formats._reading import Reading
from sapper.formats.posted import _mine
from sapper.formats.posted._shapes import ADVICE, EMPTY, MINUS_ONE, PLAIN, SECOND, Shape

_ZERO = 0
_KINDS = {COVERED: "covered", _ZERO: "zero", FLAG: "flag", MINE: "mine", SAFE: "safe"}
# A bare "1 mine" would read as a count.
_SYMBOL_NAMES = {" ": "blank", EMPTY: "empty", MINUS_ONE: "-1", "1": "1 is a"}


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
    rank: int = PLAIN
    # It is too easily made of a damaged grid to be taken unless the position is possible.
    needs_proof: bool = False
    # Its mine is a symbol that no dialect has, so if it fails, that symbol is the likely cause.
    is_guess: bool = False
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

    def described(self, shape: Shape) -> str:
        meanings = [
            f"{_SYMBOL_NAMES.get(symbol, symbol)} {_KINDS[self.alphabet[symbol]]}"
            for symbol in sorted(
                shape.symbols, key=lambda each: (self.alphabet[each] != COVERED, each)
            )
            if self.alphabet[symbol] in _KINDS and symbol != "0" and symbol.isprintable()
        ]
        return f"{self.title} ({', '.join(meanings)})" if meanings else self.title

    def read(
        self, shape: Shape, total: int | None, start: Cell | None, mines: int | None
    ) -> Reading:
        note = f"read as {self.described(shape)}" + (shape.assumed and f", with {shape.assumed}")
        is_codingame = self.name == "codingame" and shape.spaced and shape.size == (30, 16)
        if is_codingame and total is None and mines is None:
            total, note = 99, f"{note}, which always has 99 mines"
        if self.build and start is None:
            return self.build(shape.rows, total)
        codes = _cells.decode(shape.rows, self.alphabet)
        is_layout = MINE in self.symbols
        if start is not None and not is_layout:
            raise FormatError("the header names a start, which a board has and a position has not")
        value = (
            _cells.board_of(codes, total, start) if is_layout else _cells.position_of(codes, total)
        )
        if is_layout and total is None and mines is None and len(shape.symbols) == 1:
            return Reading(
                value, self.name, f"{note}: if it is all covered, give its total of mines"
            )
        return Reading(value, self.name, note if self.name != "text" or shape.assumed else None)


def _leetcode(rows: list[Line], total: int | None) -> Reading:
    codes = _cells.decode(rows, _cells.alphabet(_LEETCODE))
    total = int(_cells.mines_in(codes).sum()) if total is None else total
    return _cells.view_and_layout(codes, total, "leetcode", "read as a LeetCode board")


_LEETCODE = {COVERED: "E", _ZERO: "B", MINE: "M", FLAGGED_MINE: "X"}
_CLUES = "12345678"
_DOTS = ".-_·"
_SQUARES = "■□▢█▓▒░⬜⬛🟦"
_FLAGS = "F!P⚑🚩"
_MINES = "*@💣💥"
_MARKS = _MINES + "x#MB"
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
    Dialect(
        "mine",
        "a .mine position",
        {COVERED: "H?I", FLAG: "FMO"},
        ("HM",),
        mixes=True,
        build=_mine.read_rows,
    ),
    Dialect("leetcode", "a LeetCode board", _LEETCODE, ("E",), build=_leetcode),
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
    Dialect(
        "uci", "a UC Irvine console", {COVERED: ".", FLAG: "?"}, (".", "?", "0"), needs_proof=True
    ),
    Dialect(
        "uci",
        "a UC Irvine console",
        {COVERED: ".", FLAG: "?"},
        (".", "?", _CLUES),
        rank=SECOND,
        needs_proof=True,
    ),
    Dialect("exercism", "an Exercism board", {SAFE: " ", MINE: "*"}, ("*",)),
    Dialect(
        "layout",
        "a layout",
        {_ZERO: _DOTS + " ", MINE: _MINES + MINUS_ONE},
        (_MINES + MINUS_ONE, _CLUES),
    ),
    Dialect("exercism", "an Exercism answer", {_ZERO: " ", MINE: "*"}, (" ", "*")),
    Dialect("layout", "a layout", {SAFE: _GROUND, MINE: _MARKS}, (_GROUND, _MARKS)),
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
    Dialect(
        "dots",
        "a posted grid",
        {COVERED: ".·", _ZERO: "-_", FLAG: _FLAGS},
        (".·", "-_", _CLUES),
        needs_proof=True,
    ),
    Dialect(
        "dashes",
        "a posted grid",
        {COVERED: "-_", _ZERO: ".·", FLAG: _FLAGS},
        (".·", "-_", _CLUES),
        needs_proof=True,
    ),
    # A star is a mine if the numbers let it be one.
    Dialect(
        "stars",
        "a posted grid",
        {COVERED: "*", _ZERO: _DOTS + " ", FLAG: _FLAGS},
        ("*", _CLUES),
        rank=SECOND,
        needs_proof=True,
    ),
    Dialect("spreadsheet", "a spreadsheet", {COVERED: EMPTY, FLAG: _FLAGS}, (EMPTY, "0" + _CLUES)),
    Dialect("spreadsheet", "a spreadsheet", {COVERED: EMPTY, FLAG: "*"}, (EMPTY, "0", _CLUES)),
)


def dialects_of(shape: Shape, named: Sequence[Dialect], typical: bool) -> list[Dialect]:
    """The dialects that have a shape's symbols: the first for each meaning that they give them."""
    used, dialects = shape.symbols, list(named or DIALECTS)
    # Any one symbol may mark the mines of a layout, since its numbers will tell.
    marks = used - set("0 " + _CLUES + EMPTY) - set("" if "0" in used else _DOTS)
    if len(marks) == 1 and any(dialect.name == "layout" for dialect in dialects):
        mark = marks.pop()
        # Where it is a sign for a covered cell or a flag and no more, the position comes first.
        rank = SECOND if mark.upper() in "?HU" + _SQUARES + _FLAGS + _DOTS else PLAIN
        symbols = {_ZERO: _DOTS + " ", MINE: mark}
        is_new = mark != "9" and not any(mark in each.alphabet for each in DIALECTS)
        dialects += [Dialect("layout", "a layout", symbols, (_CLUES,), rank=rank, is_guess=is_new)]
    by_meaning: dict[tuple[int, ...], Dialect] = {}
    for dialect in dialects:
        is_marked = all(used.intersection(each + each.swapcase()) for each in dialect.marks)
        # Before the first click there is no number to mark a position.
        if (dialect.name, *used) in (("dots", "."), ("stars", "*")):
            is_marked, dialect = True, replace(dialect, rank=SECOND)
        is_typical = is_marked and (shape.spaced or shape.size[0] == 1 or not dialect.only_spaced)
        if (is_typical or not typical) and dialect.spells(used):
            by_meaning.setdefault(tuple(dialect.alphabet[symbol] for symbol in used), dialect)
    return list(by_meaning.values())


def misfit(shape: Shape, named: Sequence[Dialect]) -> FormatError:
    """Names the first symbol that is foreign to the dialect in which most cells are."""
    kept: set[str] = set()
    # Blanks come last, since a short line of anything else is filled out with them.
    counts = Counter("".join(row.text for row in shape.rows))
    for symbol in sorted(counts, key=lambda each: (each == " ", -counts[each])):
        if any(dialect.spells(kept | {symbol}) for dialect in named or DIALECTS):
            kept.add(symbol)
    try:
        for allowed in (kept | {" "}, kept):
            _cells.decode(shape.rows, dict.fromkeys(allowed, 0))
    except FormatError as fault:
        return FormatError(f"{fault}{'' if named else ADVICE}")
    return FormatError(
        f"the symbols {brief(''.join(sorted(kept)))} of the grid at line {shape.rows[0].number} "
        "do not show its dialect: choose one with --from (format= in Python), or write a "
        "covered cell as ?, a flag as F and a zero as 0"
    )
