"""Grids in which a space is a cell, and which of the spaces around them are only margins."""

from sapper.formats._lines import Line

# Filling out short rows must not let a few bytes ask for a vast board.
_MAX_FILLED_CELLS = 1_000_000
_MISSING = "\0"
_BLANK = " " + _MISSING


def are_even(rows: list[Line]) -> bool:
    return len({len(row.text) for row in rows}) == 1


def is_exercism(lines: list[Line]) -> bool:
    return not any(line.text.strip("* ") for line in lines)


def without_blank_edges(lines: list[Line]) -> list[Line]:
    """Above and below a grid, only a line of just its width can be a row of blanks."""
    inked = [line for line in lines if line.text.strip()] or lines
    width = max((len(line.text) for line in inked), default=0)
    kept = [i for i, (_, text) in enumerate(lines) if text.strip() or len(text) == width]
    return lines[kept[0] : kept[-1] + 1] if width else []


def filled(rows: list[Line], blank: str = " ") -> list[Line] | None:
    width = max(len(row.text) for row in rows)
    if sum(width - len(row.text) for row in rows) > _MAX_FILLED_CELLS:
        return None
    return [Line(number, text.ljust(width, blank)) for number, text in rows]


def as_zeros(rows: list[Line]) -> list[Line] | None:
    """The rows with their blanks as open zeros, if they have any and that is believable.

    A zero opens its neighbours. So a margin that touches a covered cell is indentation, and a short
    row that would need a zero beside a covered cell has lost something else.
    """
    if not any(" " in row.text for row in rows) or not (grid := filled(rows, _MISSING)):
        return None
    inked = [index for index, row in enumerate(grid) if row.text.strip(_BLANK)]
    if not inked:
        return None
    top = 0 if _is_open(grid[inked[0]].text) else inked[0]
    bottom = None if _is_open(grid[inked[-1]].text) else inked[-1] + 1
    texts = [row.text for row in grid[top:bottom]]
    first, last = _inked_columns(texts)
    left = 0 if _is_open("".join(text[first] for text in texts)) else first
    right = None if _is_open("".join(text[last] for text in texts)) else last + 1
    texts = [text[left:right] for text in texts]
    if not any(" " in text for text in texts):
        return None
    for index, text in enumerate(texts):
        if (gap := text.find(_MISSING)) >= 0:
            near = texts[max(index - 1, 0) : index + 2]
            if not all(_is_open(other[max(gap - 1, 0) :]) for other in near):
                return None
    return [
        Line(row.number, text.replace(_MISSING, " "))
        for row, text in zip(grid[top:bottom], texts, strict=True)
    ]


def as_covered(rows: list[Line]) -> list[Line] | None:
    """The rows of a table whose empty cells are covered, less any margin that touches a zero."""
    inked = [index for index, row in enumerate(rows) if row.text.strip()]
    if not inked or not are_even(rows):
        return None
    top = inked[0] if "0" in rows[inked[0]].text else 0
    bottom = inked[-1] + 1 if "0" in rows[inked[-1]].text else None
    texts = [row.text for row in rows]
    first, last = _inked_columns(texts)
    left = first if any(text[first] == "0" for text in texts) else 0
    right = last + 1 if any(text[last] == "0" for text in texts) else None
    rows = [Line(number, text[left:right]) for number, text in rows[top:bottom]]
    return rows if any(" " in row.text for row in rows) else None


def _inked_columns(texts: list[str]) -> tuple[int, int]:
    first = min(len(text) - len(text.lstrip(_BLANK)) for text in texts)
    return first, max(len(text.rstrip(_BLANK)) for text in texts) - 1


def _is_open(cells: str) -> bool:
    return not cells.strip(_BLANK + "12345678")
