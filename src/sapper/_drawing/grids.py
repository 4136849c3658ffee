"""Pictures of a whole board, position or analysis, from their arrays."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape
from itertools import chain

import numpy as np

from sapper._base import Cell, Cells, Header, Mask, Numbers, Probabilities, cells_of, percent
from sapper._drawing.panels import Panel, document
from sapper._drawing.shapes import COVERED, INK, MINE, NUMBERS, OPEN, PAPER, START, Canvas, cut_side
from sapper.topology import Topology

# From the least risk to the most. Each is darker than the last, so they read without colour too.
_HEAT = np.array([(255, 247, 204), (253, 196, 106), (238, 112, 76)])


def board_svg(header: Header, topology: Topology, numbers: Numbers) -> str:
    """`numbers` are -1 on the mines."""
    canvas = Canvas(topology)
    return _whole("Board", header, canvas, _board(canvas, numbers, header.start))


def position_svg(
    header: Header, topology: Topology, clues: Numbers, covered: Mask, flags: Cells
) -> str:
    canvas = Canvas(topology)
    return _whole("Position", header, canvas, _position(canvas, clues, covered, flags))


def analysis_svg(
    header: Header,
    topology: Topology,
    clues: Numbers,
    covered: Mask,
    flags: Cells,
    safe: Cells,
    mines: Cells,
    chances: Probabilities | None,
) -> str:
    remark = f": {len(safe)} safe, {len(mines)} mined" + ("" if chances is None else "; risk in %")
    canvas = Canvas(topology)
    shapes = _analysis(canvas, clues, covered, set(flags), set(safe), set(mines), chances)
    return _whole("Analysis", header, canvas, shapes, remark)


def _whole(
    kind: str, header: Header, canvas: Canvas, shapes: Iterable[str], remark: str = ""
) -> str:
    caption = f"{header}{remark}"
    rows, columns = range(header.height), range(header.width)
    cuts = (cut_side(side, canvas.box(rows, columns)) for side in header.cut_off)
    panel = Panel(canvas, rows, columns, chain(shapes, cuts), [caption])
    return document(f"{kind} {caption}", [panel])


def _board(canvas: Canvas, numbers: Numbers, start: Cell | None) -> Iterator[str]:
    for cell in cells_of(numbers == -1):
        yield canvas.tile(cell, COVERED) + canvas.mine(cell, INK)
    for cell in cells_of(numbers >= 0):
        yield canvas.open_tile(cell, numbers.item(cell), START if cell == start else OPEN)
    if start is not None:
        ring = f'<circle r="11" fill="none" stroke="{NUMBERS[1]}" stroke-width="2"/>'
        yield canvas.placed(start, ring)


def _position(canvas: Canvas, clues: Numbers, covered: Mask, flags: Cells) -> Iterator[str]:
    yield from _other_cells(canvas, clues, covered)
    yield from (canvas.tile(cell, COVERED) for cell in cells_of(covered))
    yield from (canvas.flag(cell, MINE) for cell in flags)


def _analysis(
    canvas: Canvas,
    clues: Numbers,
    covered: Mask,
    flags: set[Cell],
    safe: set[Cell],
    mines: set[Cell],
    chances: Probabilities | None,
) -> Iterator[str]:
    yield from _other_cells(canvas, clues, covered)
    for cell in cells_of(covered):
        if cell in mines:
            yield canvas.tile(cell, MINE) + (canvas.flag if cell in flags else canvas.mine)(
                cell, PAPER
            )
            continue
        if cell in safe:
            yield canvas.ticked(cell)
        elif chances is None:
            yield canvas.tile(cell, COVERED)
        else:
            chance = chances.item(cell)
            yield canvas.tile(cell, _heat(chance)) + canvas.label(cell, _percent(chance), INK, 11)
        if cell in flags:
            yield canvas.flag(cell, MINE, ' transform="translate(8 -8) scale(.5)"')


# Most cells of a large board have one of a few risks.
@lru_cache(1024)
def _percent(chance: float) -> str:
    return escape(percent(chance, 0, short=True).removesuffix("%"))


@lru_cache(1024)
def _heat(chance: float) -> str:
    stops = np.linspace(0, 1, len(_HEAT))
    return "#" + bytes(round(np.interp(chance, stops, channel)) for channel in _HEAT.T).hex()


def _other_cells(canvas: Canvas, clues: Numbers, covered: Mask) -> Iterator[str]:
    """The open and the unseen cells."""
    for cell in cells_of(~covered & canvas.topology.exists):
        clue = clues.item(cell)
        yield canvas.unseen(cell) if clue == -1 else canvas.open_tile(cell, clue, OPEN)
