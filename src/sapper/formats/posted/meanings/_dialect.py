"""A dialect says what each symbol of a grid means."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

from sapper._base import Header, Sides
from sapper.formats._cells import COVERED, FLAG, MINE, NUMBERLESS, SAFE, UNSEEN, Alphabet
from sapper.formats._key import Key
from sapper.formats._lines import Line
from sapper.formats._reading import Reading
from sapper.formats.posted._symbols import DIGITS, written
from sapper.formats.posted.cells import PACKED

_KINDS = {COVERED: "covered", 0: "zero", FLAG: "flag", MINE: "mine", SAFE: "safe"}
_KINDS |= {UNSEEN: "unseen", NUMBERLESS: "open with no number"}
_KINDS |= {number: f"is {number}" for number in range(1, 9)}
_SYMBOL_NAMES = {" ": "blank", "1": "1 is a"}  # "1 mine" would read as a count.


@dataclass(frozen=True)
class Dialect:
    """`name` is what `format=` takes."""

    name: str
    title: str
    alphabet: Alphabet
    # Unless it is asked for by name, a grid is in the dialect only if it has one of each of these.
    marks: tuple[str, ...] = ()
    # Of the candidates that the logic allows, the lowest rank is taken. Above 0, it must be proven.
    rank: int = 0
    # Its cells are at least so far apart.
    cut: int = PACKED
    # A grid keeps to one symbol for each kind of cell, unless its program takes several.
    mixes: bool = False
    # Makes the reading from the rows and the total, where the alphabet alone does not.
    build: Callable[[list[Line], int | None], Reading] | None = None
    # The symbols whose meaning is only being tried, so that the numbers must bear it out.
    guessed: str = ""

    def has(self, code: int) -> bool:
        return code in self.alphabet.values()

    @property
    def is_of_layouts(self) -> bool:
        return not self.has(COVERED) and (self.has(MINE) or self.has(SAFE))

    def spells(self, used: set[str]) -> bool:
        """Whether a grid of these symbols can be in the dialect."""
        if not used <= self.alphabet.keys():
            return False
        distinct = {symbol.lower() for symbol in used}
        return self.mixes or len({self.alphabet[symbol] for symbol in distinct}) == len(distinct)

    def is_typical(self, used: set[str], cut: int) -> bool:
        return cut >= self.cut and all(used & set(each + each.swapcase()) for each in self.marks)

    def described(self, used: set[str]) -> str:
        """Such as "a posted grid (# covered, blank zero)"."""
        meanings = [
            f"{_SYMBOL_NAMES.get(symbol, written(symbol))} {kind}"
            for code, kind in _KINDS.items()
            for symbol in sorted(used)
            if self.alphabet[symbol] == code and _needs_telling(symbol, code)
        ]
        return f"{self.title} ({', '.join(meanings)})" if meanings else self.title


class Wanted(NamedTuple):
    """What the caller knows of the grids. With no `dialects`, any will do."""

    dialects: Sequence[Dialect] = ()
    header: Header | None = None
    mines: int | None = None
    key: Key = MappingProxyType({})
    cut_off: Sides | None = None


def _needs_telling(symbol: str, code: int) -> bool:
    is_itself = symbol in DIGITS and code in (int(symbol), SAFE)
    return written(symbol).isprintable() and not is_itself
