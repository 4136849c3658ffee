"""An SVG document: parts of a board, one below the other."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from sapper._drawing.shapes import FAINT, INK, PAPER, SIDE, label

_MARGIN, _LINE = 28, 17


class Panel(NamedTuple):
    """A part of the board between its rulers, above some lines of text."""

    rows: range
    columns: range
    shapes: Iterable[str]
    lines: list[str]


def document(title: str, panels: list[Panel]) -> str:
    width = height = 0
    drawn = []
    for rows, columns, shapes, lines in panels:
        left, top = columns.start * SIDE, rows.start * SIDE
        parts = [
            *(label((rows.start - 1, column), column, FAINT, 10) for column in columns),
            *(label((row, columns.start - 1), row, FAINT, 10) for row in rows),
            *shapes,
            *(
                f'<text x="{left + 1}" y="{rows.stop * SIDE + _LINE * number}" font-size="12" '
                f'text-anchor="start" fill="{INK}">{escape(line)}</text>'
                for number, line in enumerate(lines, start=1)
            ),
        ]
        moved = f'<g transform="translate({-left} {height - top})">'
        drawn += [moved, *parts, "</g>"] if left or height != top else parts
        width = max(width, _MARGIN + max(len(columns) * SIDE, 7 * max(map(len, lines))) + 8)
        height += _MARGIN + len(rows) * SIDE + _LINE * len(lines) + 9
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="{-_MARGIN} {-_MARGIN} {width} {height}" role="img" '
            'font-family="system-ui, sans-serif" text-anchor="middle">',
            f"<title>{title}</title>",
            f'<rect x="{-_MARGIN}" y="{-_MARGIN}" width="{width}" height="{height}" '
            f'fill="{PAPER}"/>',
            *drawn,
            "</svg>",
        ]
    )
