"""A picture of a board, a position, an analysis or a proof."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, product
from textwrap import wrap

from sapper._base import COVERED, Cell
from sapper._drawing import Canvas, Panel, document, shapes
from sapper.board import Board
from sapper.coach import Frame, Step, extent_of
from sapper.errors import FormatError
from sapper.position import Position
from sapper.solver import Analysis

_MAX_CELLS = 250_000
_CAPTION_LETTERS = 64
# A group's fill and its outline.
_GROUPS = [
    ("#bcdcff", "#1d4ed8"),
    ("#ffcfe3", "#be185d"),
    ("#ffd9b0", "#b45309"),
    ("#dccfff", "#6d28d9"),
    ("#b8f0ec", "#0e7490"),
]


def write(value: Board | Position | Analysis) -> str:
    grid = value.position if isinstance(value, Analysis) else value
    if grid.width * grid.height > _MAX_CELLS:
        raise FormatError(f"svg draws up to {_MAX_CELLS:,} cells, not {grid.width}x{grid.height}")
    return value._svg()


def proof_svg(position: Position, steps: Sequence[Step]) -> str:
    """A picture of each frame of the steps that are not routine, with its groups and caption."""
    panels = [
        _panel(position, steps[:index], step, frame)
        for index, step in enumerate(steps)
        if not step.routine
        for frame in step.pictures()
    ]
    if sum(len(panel.rows) * len(panel.columns) for panel in panels) > _MAX_CELLS:
        raise FormatError(f"svg draws up to {_MAX_CELLS:,} cells, and this proof takes in more")
    return document("Proof", panels)


def _panel(position: Position, earlier: Sequence[Step], step: Step, frame: Frame) -> Panel:
    rows, columns = extent_of(position, step)
    key = ", ".join(f"{group.label}: {group.holds}" for group in frame.groups)
    lines = [*wrap(frame.caption, _CAPTION_LETTERS), *wrap(key, _CAPTION_LETTERS)]
    canvas = Canvas(position.topology)
    cells = filter(position.topology.exists.item, product(rows, columns))
    return Panel(canvas, rows, columns, _cells(canvas, position, earlier, frame, cells), lines)


def _cells(
    canvas: Canvas, position: Position, earlier: Sequence[Step], frame: Frame, cells: Iterable[Cell]
) -> Iterator[str]:
    mines = {*position.flags, *frame.mines, *(cell for before in earlier for cell in before.mines)}
    safe = {*frame.safe, *(cell for before in earlier for cell in before.safe)}
    for cell in cells:
        if cell in position.unseen:
            yield canvas.unseen(cell)
        elif position.clues[cell] != COVERED:
            yield canvas.open_tile(
                cell, position.clues[cell], shapes.CLUE if cell in frame.clues else shapes.OPEN
            )
        elif cell in safe:
            yield canvas.ticked(cell)
        else:
            yield canvas.tile(cell, shapes.COVERED) + (
                canvas.flag(cell, shapes.MINE) if cell in mines else ""
            )
    for group, (fill, line) in zip(frame.groups, cycle(_GROUPS)):
        for cell in group.cells:
            yield canvas.tile(cell, fill) + canvas.label(
                cell, group.label, shapes.INK, 14, ' font-weight="700"'
            )
        outline = canvas.outline(group.cells)
        yield f'<path d="{outline}" stroke="{line}" stroke-width="2" fill="none"/>'
