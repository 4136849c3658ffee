"""The symbols that grids are written in, and one character to stand for each longer one.

Once a row is cut, each of its cells is one character. So a symbol such as `-1` or `NaN` is given
a stand-in from Unicode's private area, from which `written` gets it back.
"""

import re

DIGITS, CLUES = "012345678", "12345678"
# What programs print for a cell that holds nothing.
NO_VALUE = (
    "NaN",
    "nan",
    "NAN",
    "None",
    "none",
    "null",
    "NULL",
    "nil",
    "NA",
    "<NA>",
    "N/A",
    "undefined",
)
_TRUTH = {"False": "0", "false": "0", "FALSE": "0", "True": "1", "true": "1", "TRUE": "1"}
CELL_WORDS = (*NO_VALUE, *_TRUTH)

_LARGEST = 999
_LONG_SYMBOLS = (*NO_VALUE, *(str(n) for n in range(-_LARGEST, _LARGEST + 1) if not 0 <= n <= 9))
_STAND_INS = {symbol: chr(0xF0000 + at) for at, symbol in enumerate(_LONG_SYMBOLS)}
_WRITTEN = {stand_in: symbol for symbol, stand_in in _STAND_INS.items()}
# A number as NumPy or a spreadsheet spells it: 1, 1., 1.0, 1,00 or 1.000E+00.
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,2})(?:[.,][0-9]{0,30})?(?:[eE]\+?0?[0-2])?")


def symbol_of(field: str) -> str | None:
    """The one character for a field of a table, or None if no cell is written so."""
    if len(field) <= 1:
        return field or " "
    field = field.replace("\N{MINUS SIGN}", "-")
    if _NUMBER.fullmatch(field) and (number := float(field.replace(",", "."))).is_integer():
        field = str(int(number))
    return field if len(field) == 1 else _TRUTH.get(field) or _STAND_INS.get(field)


def written(symbol: str) -> str:
    """A symbol as the text has it."""
    return _WRITTEN.get(symbol, symbol)


def stand_ins(*symbols: object) -> str:
    return "".join(_STAND_INS[str(symbol)] for symbol in symbols)


def stand_in_for_meaning(code: int) -> str:
    """For a symbol that only the user's key makes a cell of, such as `hidden`."""
    return chr(0xF1000 + code)


MINUS_ONE = stand_ins(-1)
DOTS, ZEROS = ".-_·", ".-_· "
DARK, LIGHT = "■█▓▒⬛🟦❓", "□▢░⬜"
SQUARES = DARK + LIGHT
FLAGS = "F!P⚑🚩"
MINES = "*@💣💥"
HIDDEN = "?x#HU\N{MINUS SIGN}" + SQUARES + MINUS_ONE
# What a row is likely to hold, whatever the rows beside it do.
USUAL = frozenset(DIGITS + ZEROS + FLAGS + MINES + HIDDEN + "9XM+=~\ufffd")
