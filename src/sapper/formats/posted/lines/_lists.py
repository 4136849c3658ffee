"""Finding a grid in a program's lists and strings: Python, NumPy, Prolog, MiniZinc and more."""

import re

from sapper.formats._lines import Line
from sapper.formats.posted.lines._words import SOME_WORD, has_words

_CELL = re.compile(r"""'[^']*'|"[^"]*"|[^\s,]+""")
# A row is a list of cells, or a string of them.
_ROW = r"""[\[{][^][{}]*+[]}]|'[^'\n]{3,}+'|"[^"\n]{3,}+\""""
_COMMENT = r"""(?: +(?:#|//|%)[^][{}'"\n]*+)?"""
# Pairs of numbers are no rows.
_NO_COORDINATES = r"(?!\s*+\[\d+, ?\d+\])"
# The rest of the line, or as much of it as comes before another list of rows.
_CODE = rf"""(?:(?![\[{{]{_NO_COORDINATES}\s*+[\[{{'"]).)*+"""
_BEFORE = rf" *|{_CODE}(?:(?<=[=:(,])|(?<=[\w=:,] ))"
_AFTER = rf"[,;).]{_CODE}| +[^\W\d_]{{2}}{_CODE}| *"
_LIST_OF_ROWS = re.compile(
    rf"(?m)^(?P<before>{_BEFORE})[\[{{]{_NO_COORDINATES}"
    rf"(?P<rows>(?:\s*+(?:{_ROW}),?{_COMMENT})++)\s*+[]}}](?P<after>{_AFTER})$"
)
# One flat list, which is written with a row on each line, or with `|` or `;` between the rows.
_FLAT_LIST = re.compile(
    r"""(?m)^ *\w[^][\n=]*+(?:\[[^][\n]*+\][^][\n=]*+)?=[^][\n]*+\[(?P<rows>[^]["']*+)\]\)?;? *$"""
)
_TUPLE_OF_ROWS = re.compile(
    r"[(\[](?:\s*+\((?:[^\s,()]++[, ] *+){2,}+[^\s,()]*+\),?){2,}+\s*+[)\]]"
)
_AS_LIST = str.maketrans("()", "[]")
_STRING = re.compile(r"""(?m)^ *(?:[\w.]+\.parse\()?(['"])(?=.*\\n)([^'"\n]*+)\1\)? *$""")
_NAME = re.compile(r"(\w+)\W*[=:]")


def starts_with_list(text: str) -> bool:
    return _LIST_OF_ROWS.match(text) is not None


def unlisted(lines: list[Line]) -> list[Line]:
    """Each row of a list or a string on a line of its own. The lines are then counted anew."""
    given = "\n".join(line.text for line in lines)
    text = _TUPLE_OF_ROWS.sub(lambda found: found[0].translate(_AS_LIST), given)
    text = _LIST_OF_ROWS.sub(_rows_of_list, text.replace("vec![", "["))
    text = _FLAT_LIST.sub(_rows_of_flat_list, text)
    text = _STRING.sub(lambda found: "\n".join(["", *found[2].split("\\n"), ""]), text)
    if text == given:
        return lines
    return [Line(*row) for row in enumerate(text.split("\n"), lines[0].number)]


def _rows_of_list(found: re.Match[str]) -> str:
    """A title stands for what is beside the list, so that the note tells of it."""
    rows = [
        row[1:-1] if row[0] in "'\"" else ",".join(_CELL.findall(row[1:-1]))
        for row in re.findall(_ROW, found["rows"])
    ]
    name = _NAME.search(found["before"][-100:])
    title = f"{name[1]}:" if name and has_words(name[1]) else SOME_WORD
    return "\n".join([title if (found["before"] + found["after"]).strip() else "", *rows, ""])


def _rows_of_flat_list(found: re.Match[str]) -> str:
    rows = [_CELL.findall(row) for row in re.split(r"[|;\n]", re.sub("%.*", "", found["rows"]))]
    rows = [row for row in rows if row]
    if len(rows) < 2:
        return found[0]
    return "\n".join([SOME_WORD, *map(",".join, rows), ""])
