"""Making one character of each field of a row, such as `"1"`, `1.0` or `-2`."""

import re
from collections.abc import Sequence

from sapper._base import brief
from sapper.errors import FormatError
from sapper.formats._key import as_text
from sapper.formats._lines import Line
from sapper.formats.posted._symbols import symbol_of

_QUOTED = re.compile(r"""^\s*(["'])([^"']*)\1\s*$""")
# No more symbols than this are asked about at once.
_MOST_ASKED = 12


def unquoted(text: str) -> str:
    return _QUOTED.sub(r"\2", text)


def joined(rows: list[Line], fields: list[list[str]]) -> list[Line] | FormatError:
    """The rows with one character for each field, or the first field that is no cell."""
    # There are few different fields, so each is looked at once.
    distinct = dict.fromkeys(field for row in fields for field in dict.fromkeys(row))
    symbols: dict[str, str] = {}
    unknown: list[str] = []
    for field in distinct:
        if symbol := symbol_of(unquoted(field).strip()):
            symbols[field] = symbol
        elif len(unknown := [*unknown, field]) == _MOST_ASKED:
            break
    if unknown:
        at = next(at for at, row in enumerate(fields) if unknown[0] in row)
        names = [unquoted(field).strip() for field in unknown]
        place = f"line {rows[at].number}, column {fields[at].index(unknown[0]) + 1}"
        return unknown_symbols(f"unexpected {brief(names[0])} at {place} of the grid", names)
    return [
        Line(number, "".join(map(symbols.__getitem__, row)) if text.strip(" ") else "")
        for (number, text), row in zip(rows, fields, strict=True)
    ]


def unknown_symbols(cause: str, symbols: Sequence[str]) -> FormatError:
    """A refusal that says how to give the meaning of some symbols, and carries them."""
    asked = tuple(dict.fromkeys(symbols))[:_MOST_ASKED]
    is_easy = asked[0].isprintable() and len(asked[0]) < 12 and not set(asked[0]) & set("' ")
    example = as_text({asked[0] if is_easy else "Z": "?"})
    return FormatError(
        f"{cause}: a covered cell can be written as ?, a flag as F and a zero as 0, or say what "
        f"a symbol means with --symbols='{example}' (symbols= in Python)",
        symbols=asked,
    )
