"""A picture of a board, a position or an analysis, for a notebook or a page."""

from collections.abc import Iterator
from html import escape

import numpy as np

from sapper._base import Cell, cells_of, percent
from sapper.analysis import Analysis
from sapper.board import Board
from sapper.errors import FormatError
from sapper.position import Position

_MAX_CELLS = 250_000
# A notebook keeps the picture in its file, so a larger board shows its plain repr there.
_MAX_NOTEBOOK_CELLS = 10_000
_SIDE, _MARGIN, _CAPTION = 28, 28, 26

_PAPER, _INK, _FAINT = "#ffffff", "#1f2430", "#667085"
_OPEN, _COVERED, _START = "#f1f3f6", "#b6bfcc", "#bfe6cb"
_SAFE, _MINE = "#8fdcab", "#b3261e"
_NUMBERS = ("#1d4ed8", "#15803d", "#c81e1e", "#5b21b6", "#92400e", "#0e7490", _INK, _FAINT)
# From the least risk to the most. Each is darker than the last, so they read without colour too.
_HEAT = np.array([(255, 247, 204), (253, 196, 106), (238, 112, 76)])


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
    width = _MARGIN + max(grid.width * _SIDE, 7 * len(caption)) + 8
    height = _MARGIN + grid.height * _SIDE + _CAPTION
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="{-_MARGIN} {-_MARGIN} {width} {height}" role="img" '
            'font-family="system-ui, sans-serif" text-anchor="middle">',
            f"<title>{type(value).__name__} {caption}</title>",
            f'<rect x="{-_MARGIN}" y="{-_MARGIN}" width="{width}" height="{height}" '
            f'fill="{_PAPER}"/>',
            *(_text((-1, column), column, _FAINT, 10) for column in range(grid.width)),
            *(_text((row, -1), row, _FAINT, 10) for row in range(grid.height)),
            *shapes,
            f'<text x="1" y="{grid.height * _SIDE + 17}" font-size="12" text-anchor="start" '
            f'fill="{_FAINT}">{caption}</text>',
            "</svg>",
        ]
    )


def for_notebook(value: Board | Position | Analysis) -> str | None:
    grid = value.position if isinstance(value, Analysis) else value
    return write(value) if grid.width * grid.height <= _MAX_NOTEBOOK_CELLS else None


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
            tick = f'<path d="M-6 0l4 5 8-10" fill="none" stroke="{_INK}" stroke-width="2"/>'
            yield _tile(cell, _SAFE) + _placed(cell, tick)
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


def _mine(cell: Cell, colour: str) -> str:
    spikes = f'<path d="M-9 0H9M0-9V9M-6-6L6 6M-6 6L6-6" stroke="{colour}" stroke-width="2"/>'
    return _placed(cell, f'<circle r="6" fill="{colour}"/>{spikes}')


def _flag(cell: Cell, colour: str, style: str = "") -> str:
    return _placed(cell, f'<path d="M-5-9L8-4-3 1V7H1V9H-8V7H-5Z" fill="{colour}"{style}/>')
