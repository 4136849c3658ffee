"""Pictures of a whole board, position or analysis, from their arrays."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import chain

import numpy as np

from sapper._base import Cell, Cells, Header, Mask, Numbers, Probabilities, cells_of, percent
from sapper._drawing.panels import Panel, document
from sapper._drawing.shapes import (
    COVERED,
    INK,
    MINE,
    NUMBERS,
    OPEN,
    PAPER,
    START,
    cut_side,
    flag,
    label,
    mine,
    open_tile,
    placed,
    ticked,
    tile,
    unseen,
)

# From the least risk to the most. Each is darker than the last, so they read without colour too.
_HEAT = np.array([(255, 247, 204), (253, 196, 106), (238, 112, 76)])


def board_svg(header: Header, numbers: Numbers) -> str:
    """`numbers` are -1 on the mines."""
    return _whole("Board", header, _board(numbers, header.start))


def position_svg(header: Header, clues: Numbers, covered: Mask, flags: Cells) -> str:
    return _whole("Position", header, _position(clues, covered, flags))


def analysis_svg(
    header: Header,
    clues: Numbers,
    covered: Mask,
    flags: Cells,
    safe: Cells,
    mines: Cells,
    chances: Probabilities | None,
) -> str:
    remark = f": {len(safe)} safe, {len(mines)} mined" + ("" if chances is None else "; risk in %")
    shapes = _analysis(clues, covered, set(flags), set(safe), set(mines), chances)
    return _whole("Analysis", header, shapes, remark)


def _whole(kind: str, header: Header, shapes: Iterable[str], remark: str = "") -> str:
    caption = f"{header}{remark}"
    rows, columns = range(header.height), range(header.width)
    cuts = (cut_side(side, rows, columns) for side in header.cut_off)
    panel = Panel(rows, columns, chain(shapes, cuts), [caption])
    return document(f"{kind} {caption}", [panel])


def _board(numbers: Numbers, start: Cell | None) -> Iterator[str]:
    for cell in cells_of(numbers < 0):
        yield tile(cell, COVERED) + mine(cell, INK)
    for cell in cells_of(numbers >= 0):
        yield open_tile(cell, numbers[cell], START if cell == start else OPEN)
    if start is not None:
        ring = f'<circle r="11" fill="none" stroke="{NUMBERS[1]}" stroke-width="2"/>'
        yield placed(start, ring)


def _position(clues: Numbers, covered: Mask, flags: Cells) -> Iterator[str]:
    yield from _other_cells(clues, covered)
    yield from (tile(cell, COVERED) for cell in cells_of(covered))
    yield from (flag(cell, MINE) for cell in flags)


def _analysis(
    clues: Numbers,
    covered: Mask,
    flags: set[Cell],
    safe: set[Cell],
    mines: set[Cell],
    chances: Probabilities | None,
) -> Iterator[str]:
    yield from _other_cells(clues, covered)
    for cell in cells_of(covered):
        if cell in mines:
            yield tile(cell, MINE) + (flag if cell in flags else mine)(cell, PAPER)
            continue
        if cell in safe:
            yield ticked(cell)
        elif chances is None:
            yield tile(cell, COVERED)
        else:
            yield tile(cell, _heat(chances[cell])) + label(cell, _percent(chances[cell]), INK, 11)
        if cell in flags:
            yield flag(cell, MINE, ' transform="translate(8 -8) scale(.5)"')


def _percent(chance: float) -> str:
    return escape(percent(chance, 0, short=True).removesuffix("%"))


def _heat(chance: float) -> str:
    stops = np.linspace(0, 1, len(_HEAT))
    return "#" + bytes(round(np.interp(chance, stops, channel)) for channel in _HEAT.T).hex()


def _other_cells(clues: Numbers, covered: Mask) -> Iterator[str]:
    """The open and the unseen cells."""
    for cell in cells_of(~covered):
        yield unseen(cell) if clues[cell] == -1 else open_tile(cell, clues[cell], OPEN)
