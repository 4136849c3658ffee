"""An SVG document: parts of a board, one below the other."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import NamedTuple

from sapper._drawing.shapes import FAINT, INK, PAPER, SIDE, Box, Canvas, text
from sapper.topology import GRAPH

_MARGIN, _LINE = 28, 17


class Panel(NamedTuple):
    """A part of the board between its rulers, above some lines of text."""

    canvas: Canvas
    rows: range
    columns: range
    shapes: Iterable[str]
    lines: list[str]


def document(title: str, panels: list[Panel]) -> str:
    width = height = 0
    drawn = []
    for canvas, rows, columns, shapes, lines in panels:
        left, top, right, bottom = box = canvas.box(rows, columns)
        parts = [
            *canvas.links(),
            *shapes,
            *_rulers(canvas, rows, columns, box),
            *([_seam(box)] if canvas.topology.wrap else []),
            *(
                f'<text x="{left + 1}" y="{bottom + _LINE * number}" font-size="12" '
                f'text-anchor="start" fill="{INK}">{escape(line)}</text>'
                for number, line in enumerate(lines, start=1)
            ),
        ]
        moved = f'<g transform="translate({-left} {height - top})">'
        drawn += [moved, *parts, "</g>"] if left or height != top else parts
        width = max(width, _MARGIN + max(right - left, 7 * max(map(len, lines))) + 8)
        height += _MARGIN + bottom - top + _LINE * len(lines) + 9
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


def _rulers(canvas: Canvas, rows: range, columns: range, box: Box) -> Iterator[str]:
    if canvas.topology.name == GRAPH:
        for column in columns:
            x, y = canvas.centre((0, column))
            yield text((x, y + 13), column, FAINT, 7)
        return
    for column in columns:
        yield text((canvas.centre((rows[0], column))[0], box.top - SIDE // 2), column, FAINT, 10)
    for row in rows:
        _, top, _, bottom = canvas.box(range(row, row + 1), columns)
        yield text((box.left - SIDE // 2, (top + bottom) / 2), row, FAINT, 10)


def _seam(box: Box) -> str:
    """A dotted frame, for a board that goes on at the opposite side."""
    path = f"M{box.left - 3} {box.top - 3}H{box.right + 3}V{box.bottom + 3}H{box.left - 3}Z"
    return f'<path d="{path}" fill="none" stroke="{INK}" stroke-dasharray="1 3"/>'
