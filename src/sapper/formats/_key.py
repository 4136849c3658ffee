"""The user's own key to the symbols of a grid, as `symbols=` and `--symbols` take it."""

import re
from collections.abc import Mapping

from sapper._base import brief
from sapper.errors import InvalidSpec
from sapper.formats._cells import COVERED, DIGITS, FLAG, MINE, NUMBERLESS, SAFE, UNSEEN

Symbols = Mapping[str, str] | str
# The code of each symbol, as it is written in the grid. A blank cell is one space.
Key = Mapping[str, int]

_BY_SYMBOL = {"?": COVERED, "F": FLAG, "*": MINE, ".": SAFE, "N": UNSEEN, "S": NUMBERLESS, **DIGITS}
_BY_WORD = {"COVERED": COVERED, "ZERO": 0, "FLAG": FLAG, "MINE": MINE, "SAFE": SAFE}
_MEANINGS = _BY_SYMBOL | _BY_WORD
_PAIR = re.compile(r"(\S+?)=([A-Za-z]+|[0-8?*.])(?:[\s,;]+|$)")


def checked_key(symbols: Symbols | None) -> Key:
    """From a mapping into Sapper's symbols, or from a text such as "-2=? /=0"."""
    if isinstance(symbols, str):
        if _PAIR.sub("", symbols).strip():
            raise InvalidSpec(f"write the symbols as pairs like '-2=? /=0', not {brief(symbols)}")
        pairs = _PAIR.findall(symbols)
    elif isinstance(symbols, Mapping | None):
        pairs = list((symbols or {}).items())
    else:
        raise InvalidSpec(f"the symbols must be a dict such as {{'-2': '?'}}, not {brief(symbols)}")
    key: dict[str, int] = {}
    for written, meaning in pairs:
        symbol = str(written).strip()
        symbol = " " if symbol in ("", "blank") else symbol
        if (code := _MEANINGS.get(str(meaning).upper())) is None:
            raise InvalidSpec(
                f"{brief(written)} cannot mean {brief(meaning)}: choose from ? (covered), "
                "F (flag), 0 to 8, * (mine) and . (a layout's safe cell)"
            )
        if key.setdefault(symbol, code) != code:
            raise InvalidSpec(f"{brief(written)} is given two meanings")
    return key


def in_symbols(key: Key) -> dict[str, str]:
    """A key as `symbols=` takes it."""
    symbol_of = {code: symbol for symbol, code in _BY_SYMBOL.items()}
    return {written: symbol_of[code] for written, code in key.items()}


def as_text(symbols: Mapping[str, str]) -> str:
    """A key as `--symbols` takes it."""
    return " ".join(f"{written.strip() or 'blank'}={to}" for written, to in symbols.items())
