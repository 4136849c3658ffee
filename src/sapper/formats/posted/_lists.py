"""Nested lists and strings as Python, NumPy, JavaScript and Java write them."""

import re

from sapper.formats._lines import Line

_CELL = re.compile(r"""'[^']*'|"[^"]*"|[^\s,]+""")
_ROW = r"""[\[{][^][{}]*+[]}]|'[^'\n]{3,}+'|"[^"\n]{3,}+\""""
_CODE = r"(?:(?![\[{]\s*+[\[{'\"]).)*+"  # Up to the next list, if the line has another.
_STRING = re.compile(r"""(?m)^ *(?:[\w.]+\.parse\()?(['"])(?=.*\\n)([^'"\n]*+)\1\)? *$""")
# How NumPy prints the cells of a mask, and of floats.
_PRINTED = {"False": "0", "True": "1"} | {f"{number}.": str(number) for number in range(-1, 10)}
LIST = re.compile(
    rf"(?m)^( *|{_CODE}(?:(?<=[=:(])|(?<=[=:] )))[\[{{]"
    r"(?!\s*+\[\d+, ?\d+\])"  # Pairs of numbers are coordinates.
    rf"((?:\s*+(?:{_ROW}),?(?: +(?:#|//)[^][{{}}'\"\n]*+)?)++)\s*+[]}}]([,;)]{_CODE}| *)$"
)


def unlisted(lines: list[Line]) -> list[Line]:
    """Each row of a list or a string on a line of its own. The lines are then counted anew."""
    text, lists = LIST.subn(_as_lines, "\n".join(line.text for line in lines))
    text, strings = _STRING.subn(lambda found: found[2].replace("\\n", "\n") + "\n", text)
    rows = text.split("\n")
    return [Line(*row) for row in enumerate(rows, lines[0].number)] if lists or strings else lines


def _as_lines(found: re.Match[str]) -> str:
    """A word stands for what is beside the list, so that the note tells of it."""
    texts = []
    for row in re.findall(_ROW, found[2]):
        cells = (_PRINTED.get(cell, cell) for cell in _CELL.findall(row[1:-1]))
        texts.append(row[1:-1] if row[0] in "'\"" else ",".join(cells))
    return "\n".join(["name" if (found[1] + found[3]).strip() else "", *texts, ""])
