"""The words under a board: labelled lines, the same on a terminal and in a pipe."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from sapper import boards
from sapper._base import Cell, counted, sides_in_words
from sapper.board import Board
from sapper.cli._output import console, on_terminal
from sapper.cli._progress import working
from sapper.errors import BudgetExceeded
from sapper.position import Position
from sapper.spec import Spec

# A label and its text. An empty label goes on from the line before.
Facts = list[tuple[str, str]]

# Past this many cells, `solve` and `analyze` print no grid in a pipe either.
_MOST_PIPED_CELLS = 256 * 256
_MOST_LISTED = 8


def has_room(grid: Board | Position) -> bool:
    """Whether the grid is to be shown. A huge one is only summarised."""
    if not on_terminal():
        return grid.width * grid.height <= _MOST_PIPED_CELLS
    from sapper.cli.drawing import _grids  # Late, here and in the commands: a pipe needs no Rich.

    return _grids.cell_width(grid.topology) > 0


def listed(cells: Sequence[Cell]) -> str:
    """Cells as options take them. A terminal gets only the first of a long list."""
    shown = cells[:_MOST_LISTED] if len(cells) > _MOST_LISTED and on_terminal() else cells
    rest = f" and {len(cells) - len(shown):,} more" if len(shown) < len(cells) else ""
    return " ".join(f"{row},{column}" for row, column in shown) + rest or "none"


def board_line(spec: Spec, start: Cell, generator: str | None, seed: int | None) -> str:
    """All that it takes to deal the board again, if it was dealt."""
    dealt = f", {generator}, seed {seed}" if generator else ""
    return f"{spec.label}, start {listed([start])}{dealt}"


def position_line(position: Position) -> str:
    total = "total unknown" if position.mines is None else counted(position.mines, "mine")
    covered = counted(int(position.covered.sum()), "covered cell")
    unseen = f", {len(position.unseen):,} unseen" if position.unseen else ""
    grid = "" if position.topology.is_plain else f" {position.topology.label}"
    line = f"{position.width}x{position.height}{grid}, {total}, {covered}{unseen}"
    if position.cut_off:
        line += f"; the board may go on at the {sides_in_words(position.cut_off)}"
    return line


def grade_of(board: Board, start: Cell | None) -> boards.Grade | None:
    try:
        with working("Grading"):
            return boards.grade(board, start)
    except BudgetExceeded:
        return None


def grade_facts(board: Board, start: Cell | None) -> Facts:
    found = grade_of(board, start)
    return [("Grade", grade_line(found))] if found else []


def grade_line(found: boards.Grade) -> str:
    return f"{rating_line(found) if found.rating else 'needs a guess'}, 3BV {found.bbbv:,}"


def rating_line(found: boards.Grade | boards.PuzzleGrade) -> str:
    return f"{found.difficulty}, rated {found.rating} of 10"


def under(label: str, lines: Iterable[str]) -> Facts:
    return [("" if index else label, line) for index, line in enumerate(lines)]


def print_facts(facts: Facts, margin: int = 0) -> None:
    margin = margin or max(len(label) for label, _ in facts) + 2
    if not on_terminal():
        for label, text in facts:
            print(f"{label + ':' if label else '':{margin}}{text}")
        return
    from rich.text import Text

    terminal = console()
    for label, text in facts:
        for line in Text(text).wrap(terminal, max(20, terminal.width - margin)):
            line.rstrip()
            terminal.print(Text.assemble((f"{label:{margin}}", "bold"), line), soft_wrap=True)
            label = ""
