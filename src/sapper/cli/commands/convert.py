"""`sapper convert`: from any format that Sapper reads to any that it writes."""

import warnings
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Annotated, Any

from typer import Argument, Option

from sapper import formats
from sapper._base import Cell, cells_of, counted
from sapper.board import Board
from sapper.cli import _topologies
from sapper.cli._failures import Failure
from sapper.cli._input import confirmed, reading_from, say_how, say_what_is_left_out
from sapper.cli._options import (
    Confirm,
    CutOff,
    InputFormat,
    Mines,
    Output,
    OutputFormat,
    Symbols,
    note_json_lines,
    output_format,
    parse_cell,
)
from sapper.cli._output import board_writer, is_folder, note, on_terminal
from sapper.cli._progress import working
from sapper.errors import BudgetExceeded, ImpossiblePosition
from sapper.formats import FORMATS, after_start
from sapper.position import Position
from sapper.solver import analyze, deduce

EXAMPLES = """
sapper convert game.mbf --format text                 # see what a file holds
sapper convert '5x4:0,0,m1a724' -o board.mbf          # the suffix can name the format
sapper convert pack.txt -f mbf -o boards/             # a file for each board
sapper convert forum.txt --mines 99 -f jsminesweeper  # a link to another analyser
sapper convert position.mine --heat-map -o risk.svg   # a picture of every cell's risk
"""


def convert(
    source: Annotated[
        str, Argument(metavar="FILE|LINK|-", help="A board, a position, a pack or a replay.")
    ],
    format: OutputFormat = None,
    output: Output = None,
    input_format: InputFormat = None,
    symbols: Symbols = None,
    mines: Mines = None,
    topology: _topologies.Name = None,
    wrap: _topologies.Wrap = False,
    holes: _topologies.Holes = None,
    cut_off: CutOff = None,
    confirm: Confirm = False,
    start: Annotated[
        str | None, Option("--start", metavar="R,C", help="Give a board this start cell.")
    ] = None,
    heat_map: Annotated[
        bool, Option("--heat-map", help="In svg, analyse the position and draw each cell's risk.")
    ] = False,
) -> None:
    """Warns of what that format loses, and refuses what it cannot hold."""
    format = output_format(format, output)
    if format is None:
        raise Failure(f"say what to write with --format: one of {', '.join(formats.WRITABLE)}")
    start_cell = parse_cell(start, "--start")
    to_screen = output in (None, "-") and on_terminal()
    if heat_map and format != "svg":
        raise Failure("--heat-map draws a picture, so it needs --format svg")
    holds = ("position",) if heat_map else FORMATS[format].holds
    grid = _topologies.Choice.of(topology, wrap, holes).for_reading
    how = {"symbols": symbols, "cut_off": cut_off, "topology": grid}
    readings = _readings(source, input_format, mines, **how)
    readings = map(confirmed if confirm else _sure, readings)
    # A bar would run through the result, or through a board that is being pasted.
    progress = nullcontext() if to_screen or source == "-" else working("Converting")
    with progress, board_writer(output, format) as write:
        if heat_map:
            values = (_chosen(each, holds, start_cell) for each in readings)
            seen = (after_start(each) if isinstance(each, Board) else each for each in values)
            count = write(map(analyze, seen))
        else:
            as_played = "replay" in holds and start_cell is None
            kept = (
                each.replay if as_played and each.replay else _chosen(each, holds, start_cell)
                for each in readings
            )
            count = write(kept)
    note_json_lines(format, output, count)
    if is_folder(output):
        note(f"Wrote {counted(count, 'file')} to {output}")


def _readings(
    source: str, format: str | None, mines: int | None, **how: Any
) -> Iterator[formats.Reading]:
    said = set()
    with reading_from(source):
        for reading in formats.read_all(source, format, mines, **how):
            if reading.note and reading.note not in said:
                said.add(reading.note)
                say_how(reading)
            yield reading


def _sure(reading: formats.Reading) -> formats.Reading:
    say_what_is_left_out(reading)
    if reading.edges_unstated and reading.position is not None:
        _refuse_if_edges_matter(reading.position)
    return reading


def _refuse_if_edges_matter(position: Position) -> None:
    """What is written has a size, so nobody who reads it could tell that its edges were assumed."""
    try:
        found = deduce(position)
        certain = found.safe + found.mines
    except BudgetExceeded as error:
        certain = error.safe + error.mines
    except ImpossiblePosition:
        certain = ()
    if formats.resting_on_edges(position, certain):
        raise Failure(
            "this grid has no size and no total, and some cells are certain only if it is the "
            "whole board: add --confirm if it is, or --cut-off all if it may go on"
        )
    _warn("the grid is written as a whole board: if it is only a part, give --cut-off")


def _chosen(
    reading: formats.Reading, holds: tuple[str, ...], start: Cell | None
) -> Board | Position:
    """Of a file's layout and view, the one that the target can hold."""
    board, position, value = reading.board, reading.position, reading.value
    if board and (start is not None or "position" not in holds):
        value = board if start is None else Board(board.mines, start, board.topology)
    elif start is not None:
        raise Failure("--start is for a board, and this is a position")
    elif position and "board" not in holds:
        value = position
    if reading.replay:
        _warn("the replay's moves are lost: only rawvf and json keep them, and not with --start")
    if board and position:
        if value is not position:
            _warn("the layout is written, so what is open and flagged is lost")
        elif cells_of(board.mines) not in (position.flags, cells_of(position.covered)):
            _warn("the position is written, so the layout of mines behind it is lost")
    return value


def _warn(loss: str) -> None:
    warnings.warn(loss, formats.LossWarning, stacklevel=1)
