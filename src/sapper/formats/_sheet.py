"""Pages of puzzles to print, as one HTML file, with the solutions at the end."""

from collections.abc import Iterable
from html import escape

from sapper._base import NUMBERLESS, Cell, cells_of, counted
from sapper._drawing import Canvas, shapes
from sapper.boards import Puzzle, grade
from sapper.errors import InvalidSpec
from sapper.position import Position
from sapper.topology import Topology

# In millimetres: what A4 and Letter both have inside their margins, less the heading.
_PAGE_WIDTH, _PAGE_HEIGHT = 180, 232
_GAP, _CAPTION = 8, 7
# The side of a cell that a pencil needs, and that of one which is only read.
_PUZZLE_CELL, _SOLUTION_CELL = 6.0, 3.5
_LARGEST_CELL = 12
_MOST_ACROSS = 4

_NEIGHBOURS = {
    "knight": "a knight's move away",
    "cross": "that share a side with it",
    "hex": "that touch it",
}
_STYLE = f"""
@page {{ margin: 14mm }}
body {{ margin: 0; font: 10pt system-ui, sans-serif; color: #000; background: #fff }}
section {{ width: {_PAGE_WIDTH}mm; margin: auto; break-inside: avoid }}
section + section {{ break-before: page }}
header {{ height: 16mm }}
h1 {{ margin: 0 0 1mm; font-size: 13pt }}
p {{ margin: 0; font-size: 9pt }}
div {{ display: grid; gap: {_GAP}mm; justify-content: space-around }}
figure {{ margin: 0 }}
figcaption {{ height: {_CAPTION}mm; line-height: {_CAPTION}mm; white-space: nowrap }}
svg {{ display: block; overflow: visible; text-anchor: middle }}
@media screen {{ section {{ margin: 14mm auto }} }}
"""


def sheet(puzzles: Iterable[Puzzle | Position] | Puzzle | Position, first: int = 1) -> str:
    """An HTML file that prints on A4 and on Letter. The puzzles are numbered from `first`.

    A position must have one solution. If it has a total, that is printed too.
    """
    if isinstance(puzzles, Puzzle | Position):
        puzzles = [puzzles]
    groups: list[list[tuple[int, Puzzle]]] = []  # A page has puzzles of one topology.
    for number, given in enumerate(puzzles, start=first):
        made = _with_solution(given, number)
        if not groups or groups[-1][0][1].board.topology != made.board.topology:
            groups.append([])
        groups[-1].append((number, made))
    pages = [page for solved in (False, True) for group in groups for page in _pages(group, solved)]
    head = f'<meta charset="utf-8"><title>Minesweeper puzzles</title><style>{_STYLE}</style>'
    return "\n".join(['<!doctype html><html lang="en">', head, *pages, "</html>\n"])


def _with_solution(given: Puzzle | Position, number: int) -> Puzzle:
    if isinstance(given, Puzzle):
        return given
    if not isinstance(given, Position):
        raise InvalidSpec(f"a sheet takes puzzles or positions, not {type(given).__name__}")
    found = grade(given)
    if found.differ:
        raise InvalidSpec(
            f"puzzle {number} has several solutions: two differ at {found.differ[0]}, "
            "so show another number near there"
        )
    return Puzzle(given, found.solutions[0])


def _pages(group: list[tuple[int, Puzzle]], solved: bool) -> Iterable[str]:
    topology = group[0][1].board.topology
    canvas = Canvas(topology)
    left, top, right, bottom = canvas.box(range(topology.height), range(topology.width))
    width, height = right - left, bottom - top
    across, down, scale = _arrangement(width, height, _SOLUTION_CELL if solved else _PUZZLE_CELL)
    frame = (
        f'<svg role="img" width="{width * scale:.1f}mm" height="{height * scale:.1f}mm" '
        f'viewBox="{left} {top} {width} {height}">{_empty_grid(canvas)}'
    )
    figures = [
        f"<figure><figcaption><b>{number}</b>{'' if solved else _caption(made)}</figcaption>"
        f"{frame}{_marks(canvas, made, solved)}</svg></figure>"
        for number, made in group
    ]
    rules = _rules(topology)
    if any(_numberless(made.position) for _, made in group):
        rules += " A ? is not a mine."
    heading = "<h1>Solutions</h1>" if solved else f"<h1>Minesweeper</h1><p>{rules}</p>"
    for start in range(0, len(figures), across * down):
        yield (
            f"<section><header>{heading}</header>"
            f'<div style="grid-template-columns: repeat({across}, auto)">'
            f"{''.join(figures[start : start + across * down])}</div></section>"
        )


def _arrangement(width: int, height: int, cell: float) -> tuple[int, int, float]:
    """The puzzles across and down a page, and the millimetres to a unit of the drawing."""
    least = cell / shapes.SIDE
    across = max(1, min(_MOST_ACROSS, int((_PAGE_WIDTH + _GAP) / (width * least + _GAP))))
    down = max(1, int((_PAGE_HEIGHT + _GAP) / (height * least + _GAP + _CAPTION)))
    widest = ((_PAGE_WIDTH + _GAP) / across - _GAP) / width
    tallest = ((_PAGE_HEIGHT + _GAP) / down - _GAP - _CAPTION) / height
    return across, down, min(widest, tallest, _LARGEST_CELL / shapes.SIDE)


def _rules(topology: Topology) -> str:
    around = _NEIGHBOURS.get(topology.name, "that touch it, even at a corner")
    around = around if topology.has_outlines else "that a line joins to it"
    wrap = " Opposite edges are joined." if topology.wrap else ""
    return escape(
        f"Mark every mine. A number counts the mines in the cells {around}, and is not a mine "
        f"itself.{wrap} Each puzzle has one solution."
    )


def _caption(made: Puzzle) -> str:
    total = made.position.mines
    # There is no room for both on a page of small puzzles.
    ending = " of 10" if total is None else f", {counted(total, 'mine')}"
    return f" &nbsp; rated {made.grade.rating}{ending}"


def _empty_grid(canvas: Canvas) -> str:
    outlines = "".join(
        "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in canvas.corners(cell)) + "Z"
        for cell in canvas.topology.cells
    )
    return f'{"".join(canvas.links())}<path d="{outlines}" fill="#fff" stroke="#000"/>'


def _marks(canvas: Canvas, made: Puzzle, solved: bool) -> str:
    clues = made.position.clues
    numbers = (canvas.label(cell, clues[cell], "#000", 17) for cell in cells_of(clues >= 0))
    blanks = (canvas.label(cell, "?", "#000", 17) for cell in _numberless(made.position))
    mines = (canvas.mine(cell, "#000") for cell in cells_of(made.board.mines) if solved)
    return "".join([*numbers, *blanks, *mines])


def _numberless(position: Position) -> list[Cell]:
    """The cells that are open but show no number. A hole is no cell."""
    return [cell for cell in position.topology.cells if position.clues[cell] == NUMBERLESS]
