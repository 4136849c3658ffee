"""Keeping the symbols of the user's key from being taken for words."""

import re
from itertools import chain, groupby

from sapper.formats._key import Key
from sapper.formats._lines import Line
from sapper.formats.posted._symbols import DIGITS, stand_in_for_meaning, symbol_of
from sapper.formats.posted.lines._words import has_words, ink

_FIELD = re.compile(r"""[^\s,;|"'[\]]+""")
# One each for covered, zero, flag and mine.
_MOST_WORDS = 4


def words_for_cells(lines: list[Line]) -> list[str]:
    """The words that need a key, where lines of equal length are made of numbers and few words."""
    split = (_FIELD.findall(line.text) for line in lines)
    rows = max((list(rows) for _, rows in groupby(split, len)), key=len, default=[])
    fields = dict.fromkeys(chain.from_iterable(rows))
    words = [field for field in fields if symbol_of(field) is None]
    has_clues = not fields.keys().isdisjoint(DIGITS)
    return words if len(rows) > 1 and has_clues and len(words) <= _MOST_WORDS else []


def with_keyed_words(lines: list[Line], key: Key) -> list[Line]:
    """Puts stand-ins for the symbols that no rule would cut out as cells, such as `hidden`."""
    stand_ins = {symbol: stand_in_for_meaning(code) for symbol, code in key.items()}
    long = {symbol: stand_ins[symbol] for symbol in key if symbol_of(symbol) is None}
    # These would be taken for what parts the cells, or are several marks long.
    marks = [each for each in key if each.strip() and not ink(each)]
    marks += [each for each in long if not any(map(str.isalnum, each))]
    cells = {*key, *DIGITS, "?", "F"}

    def as_cells(found: re.Match[str]) -> str:
        field = found[0]
        if field in long:
            return long[field]
        if cells.issuperset(field) and has_words(field):
            return "".join(stand_ins.get(symbol, symbol) for symbol in field)
        return field

    def changed(text: str) -> str:
        for mark in sorted(marks, key=len, reverse=True):
            text = text.replace(mark, stand_ins[mark])
        return _FIELD.sub(as_cells, text)

    return [Line(number, changed(text)) for number, text in lines] if key else lines
