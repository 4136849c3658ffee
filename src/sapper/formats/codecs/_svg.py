"""A picture of a board, a position, an analysis or a proof, for a notebook or a page."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import cycle, product
from textwrap import wrap
from typing import NamedTuple

import numpy as np

from sapper._base import Cell, Cells, cells_of, percent
from sapper.analysis import Analysis
from sapper.board import Board
from sapper.errors import FormatError
from sapper.explanations import Step, extent_of
from sapper.position import Position

_MAX_CELLS = 250_000
# A notebook keeps the picture in its file, so a larger board shows its plain repr there.
_MAX_NOTEBOOK_CELLS = 10_000
_SIDE, _MARGIN, _LINE = 28, 28, 17
_CAPTION_LETTERS = 64

_PAPER, _INK, _FAINT = "#ffffff", "#1f2430", "#667085"
_OPEN, _COVERED, _START = "#f1f3f6", "#b6bfcc", "#bfe6cb"
_SAFE, _MINE, _CLUE = "#8fdcab", "#b3261e", "#ffe58a"
# A group's fill and its outline.
_GROUPS = [
    ("#bcdcff", "#1d4ed8"),
    ("#ffcfe3", "#be185d"),
    ("#ffd9b0", "#b45309"),
    ("#dccfff", "#6d28d9"),
    ("#b8f0ec", "#0e7490"),
]
_NUMBERS = ("#1d4ed8", "#15803d", "#c81e1e", "#5b21b6", "#92400e", "#0e7490", _INK, _FAINT)
# From the least risk to the most. Each is darker than the last, so they read without colour too.
_HEAT = np.array([(255, 247, 204), (253, 196, 106), (238, 112, 76)])


class _Panel(NamedTuple):
    """A part of the board between its rulers, above some lines of text."""

    rows: range
    columns: range
    shapes: Iterable[str]
    lines: list[str]


def write(value: Board | Position | Analysis) -> str:
    grid = value.position if isinstance(value, Analysis) else value
    if grid.width * grid.height > _MAX_CELLS:
        raise FormatError(f"svg draws up to {_MAX_CELLS:,} cells, not {grid.width}x{grid.height}")
    caption = str(grid._header())
    if isinstance(value, Analysis):
        shapes = _analysis(value)
        caption += f": {len(value.safe)} safe, {len(value.mines)} mined"
        caption += "" if value.mine_probability is None else "; risk in %"
    else:
        shapes = _board(value) if isinstance(value, Board) else _position(value)
    panel = _Panel(range(grid.height), range(grid.width), shapes, [caption])
    return _document(f"{type(value).__name__} {caption}", [panel])


def proof_svg(position: Position, steps: Sequence[Step]) -> str:
    """A picture of each step that is not routine, with its groups lettered and its caption."""
    panels = [
        _step_panel(position, steps[:index], step)
        for index, step in enumerate(steps)
        if not step.routine
    ]
    if sum(len(panel.rows) * len(panel.columns) for panel in panels) > _MAX_CELLS:
        raise FormatError(f"svg draws up to {_MAX_CELLS:,} cells, and this proof takes in more")
    return _document("Proof", panels)


def for_notebook(value: Board | Position | Analysis) -> str | None:
    grid = value.position if isinstance(value, Analysis) else value
    return write(value) if grid.width * grid.height <= _MAX_NOTEBOOK_CELLS else None


def _document(title: str, panels: list[_Panel]) -> str:
    width = height = 0
    drawn = []
    for rows, columns, shapes, lines in panels:
        left, top = columns.start * _SIDE, rows.start * _SIDE
        parts = [
            *(_text((rows.start - 1, column), column, _FAINT, 10) for column in columns),
            *(_text((row, columns.start - 1), row, _FAINT, 10) for row in rows),
            *shapes,
            *(
                f'<text x="{left + 1}" y="{rows.stop * _SIDE + _LINE * number}" font-size="12" '
                f'text-anchor="start" fill="{_INK}">{escape(line)}</text>'
                for number, line in enumerate(lines, start=1)
            ),
        ]
        moved = f'<g transform="translate({-left} {height - top})">'
        drawn += [moved, *parts, "</g>"] if left or height != top else parts
        width = max(width, _MARGIN + max(len(columns) * _SIDE, 7 * max(map(len, lines))) + 8)
        height += _MARGIN + len(rows) * _SIDE + _LINE * len(lines) + 9
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="{-_MARGIN} {-_MARGIN} {width} {height}" role="img" '
            'font-family="system-ui, sans-serif" text-anchor="middle">',
            f"<title>{title}</title>",
            f'<rect x="{-_MARGIN}" y="{-_MARGIN}" width="{width}" height="{height}" '
            f'fill="{_PAPER}"/>',
            *drawn,
            "</svg>",
        ]
    )


def _step_panel(position: Position, earlier: Sequence[Step], step: Step) -> _Panel:
    rows, columns = extent_of(position, step)
    key = ", ".join(f"{group.label}: {group.holds}" for group in step.groups)
    lines = [*wrap(step.caption, _CAPTION_LETTERS), *wrap(key, _CAPTION_LETTERS)]
    return _Panel(rows, columns, _step(position, earlier, step, product(rows, columns)), lines)


def _step(
    position: Position, earlier: Sequence[Step], step: Step, cells: Iterable[Cell]
) -> Iterator[str]:
    mines = {*position.flags, *(cell for before in earlier for cell in before.mines)}
    safe = {cell for before in earlier for cell in before.safe}
    for cell in cells:
        if position.clues[cell] >= 0:
            yield _open(cell, position.clues[cell], _CLUE if cell in step.clues else _OPEN)
        elif cell in safe:
            yield _ticked(cell)
        else:
            yield _tile(cell, _COVERED) + (_flag(cell, _MINE) if cell in mines else "")
    for group, (fill, line) in zip(step.groups, cycle(_GROUPS)):
        for cell in group.cells:
            yield _tile(cell, fill) + _text(cell, group.label, _INK, 14, ' font-weight="700"')
        yield f'<path d="{_outline(group.cells)}" stroke="{line}" stroke-width="2" fill="none"/>'


def _outline(cells: Cells) -> str:
    """The sides that no two of the cells share, drawn just inside them."""
    inside, half = set(cells), _SIDE // 2
    sides = []
    for row, column in cells:
        x, y = _centre((row, column))
        for way in (-1, 1):
            if (row + way, column) not in inside:
                sides.append(f"M{x - half} {y + way * (half - 1)}h{_SIDE}")
            if (row, column + way) not in inside:
                sides.append(f"M{x + way * (half - 1)} {y - half}v{_SIDE}")
    return "".join(sides)


def _board(board: Board) -> Iterator[str]:
    numbers = board.numbers
    for cell in cells_of(board.mines):
        yield _tile(cell, _COVERED) + _mine(cell, _INK)
    for cell in cells_of(~board.mines):
        yield _open(cell, numbers[cell], _START if cell == board.start else _OPEN)
    if board.start is not None:
        ring = f'<circle r="11" fill="none" stroke="{_NUMBERS[1]}" stroke-width="2"/>'
        yield _placed(board.start, ring)


def _position(position: Position) -> Iterator[str]:
    yield from _open_cells(position)
    yield from (_tile(cell, _COVERED) for cell in cells_of(position.covered))
    yield from (_flag(cell, _MINE) for cell in position.flags)


def _analysis(analysis: Analysis) -> Iterator[str]:
    position, chances = analysis.position, analysis.mine_probability
    safe, mines, flags = set(analysis.safe), set(analysis.mines), set(position.flags)
    yield from _open_cells(position)
    for cell in cells_of(position.covered):
        if cell in mines:
            yield _tile(cell, _MINE) + (_flag if cell in flags else _mine)(cell, _PAPER)
            continue
        if cell in safe:
            yield _ticked(cell)
        elif chances is None:
            yield _tile(cell, _COVERED)
        else:
            yield _tile(cell, _heat(chances[cell])) + _text(cell, _percent(chances[cell]), _INK, 11)
        if cell in flags:
            yield _flag(cell, _MINE, ' transform="translate(8 -8) scale(.5)"')


def _percent(chance: float) -> str:
    return escape(percent(chance, 0, short=True).removesuffix("%"))


def _heat(chance: float) -> str:
    stops = np.linspace(0, 1, len(_HEAT))
    return "#" + bytes(round(np.interp(chance, stops, channel)) for channel in _HEAT.T).hex()


def _open_cells(position: Position) -> Iterator[str]:
    return (_open(cell, position.clues[cell], _OPEN) for cell in cells_of(~position.covered))


def _open(cell: Cell, number: int, fill: str) -> str:
    digit = _text(cell, number, _NUMBERS[number - 1], 16, ' font-weight="700"') if number else ""
    return _tile(cell, fill) + digit


def _tile(cell: Cell, fill: str) -> str:
    return (
        f'<rect x="{cell[1] * _SIDE + 1}" y="{cell[0] * _SIDE + 1}" '
        f'width="{_SIDE - 2}" height="{_SIDE - 2}" rx="3" fill="{fill}"/>'
    )


def _centre(cell: Cell) -> tuple[int, int]:
    return cell[1] * _SIDE + _SIDE // 2, cell[0] * _SIDE + _SIDE // 2


def _text(cell: Cell, text: object, fill: str, size: int, style: str = "") -> str:
    x, y = _centre(cell)
    baseline = y + round(0.36 * size)
    return f'<text x="{x}" y="{baseline}" font-size="{size}" fill="{fill}"{style}>{text}</text>'


def _placed(cell: Cell, shape: str) -> str:
    x, y = _centre(cell)
    return f'<g transform="translate({x} {y})">{shape}</g>'


def _ticked(cell: Cell) -> str:
    tick = f'<path d="M-6 0l4 5 8-10" fill="none" stroke="{_INK}" stroke-width="2"/>'
    return _tile(cell, _SAFE) + _placed(cell, tick)


def _mine(cell: Cell, colour: str) -> str:
    spikes = f'<path d="M-9 0H9M0-9V9M-6-6L6 6M-6 6L6-6" stroke="{colour}" stroke-width="2"/>'
    return _placed(cell, f'<circle r="6" fill="{colour}"/>{spikes}')


def _flag(cell: Cell, colour: str, style: str = "") -> str:
    return _placed(cell, f'<path d="M-5-9L8-4-3 1V7H1V9H-8V7H-5Z" fill="{colour}"{style}/>')
