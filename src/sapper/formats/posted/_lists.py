"""Nested lists as Python, NumPy, JavaScript and Java write them."""

import re

from sapper.formats._lines import Line

_CELL = re.compile(r"""'[^']*'|"[^"]*"|[^\s,]+""")
_ROW = r"""[\[{][^][{}]*+[]}]|'[^'\n]{3,}+'|"[^"\n]{3,}+\""""
_CODE = r"(?:(?![\[{]\s*+[\[{'\"]).)*+"  # Up to the next list, if the line has another.
LIST = re.compile(
    rf"(?m)^( *|{_CODE}(?:(?<=[=:(])|(?<=[=:] )))[\[{{]"
    r"(?!\s*+\[\d+, ?\d+\])"  # Pairs of numbers are coordinates.
    rf"((?:\s*+(?:{_ROW}),?(?: +(?:#|//)[^][{{}}'\"\n]*+)?)++)\s*+[]}}]([,;)]{_CODE}| *)$"
)


def unlisted(lines: list[Line]) -> list[Line]:
    """Each row of a list on a line of its own. The lines are then counted anew."""
    text, lists = LIST.subn(_as_lines, "\n".join(line.text for line in lines))
    return [Line(*row) for row in enumerate(text.split("\n"), lines[0].number)] if lists else lines


def _as_lines(found: re.Match[str]) -> str:
    """A word stands for what is beside the list, so that the note tells of it."""
    rows = re.findall(_ROW, found[2])
    texts = (row[1:-1] if row[0] in "'\"" else ",".join(_CELL.findall(row[1:-1])) for row in rows)
    return "\n".join(["name" if (found[1] + found[3]).strip() else "", *texts, ""])
