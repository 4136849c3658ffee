"""A solved game on the terminal: move by move, and how it ended."""

import time
from collections.abc import Iterator, Sequence

from rich.text import Text

from sapper._base import Cell, cells_of, percent
from sapper.cli._output import console, note
from sapper.cli._report import listed
from sapper.cli.drawing import _grids
from sapper.cli.drawing._grids import CHOSEN, COVERED, FLAG, MINE, NOTED, NUMBERS, WRONG
from sapper.cli.drawing._sheet import Tile
from sapper.game import Game, Status
from sapper.position import Position
from sapper.solver import UNPROVEN, Move, Solution, deduce

_SECONDS_A_FRAME = 0.06
_SECONDS_A_GUESS = 0.9
# A longer game shows several moves a frame.
_MOST_FRAMES = 250


def show_end(solution: Solution) -> None:
    mine = FLAG if solution.won else MINE
    marks = dict.fromkeys(cells_of(solution.board.mines), mine)
    legend = [(mine, "mine")] if marks else []
    if hit := bool(solution.board.mines[solution.moves[-1].cell]):
        marks[solution.moves[-1].cell] = WRONG
        legend.append((WRONG, "the mine that was hit"))
    marks |= _milestones(solution.position, solution.moves)
    legend.append((Tile(" ", CHOSEN, "<"), "start"))
    if solution.guesses > hit:
        legend.append((Tile(" ", NOTED, "!"), "guess"))
    _grids.show(_grids.position_tiles(solution.position, marks), legend)


def animate(solution: Solution) -> None:
    from rich.live import Live

    terminal = console()
    with Live(console=terminal, auto_refresh=False, transient=True) as live:
        for frame, seconds in frames(solution):
            if frame.plain.count("\n") >= terminal.height:
                note("The terminal is too short to watch this board, so only the result is shown.")
                return
            live.update(frame, refresh=True)
            time.sleep(seconds)


def frames(solution: Solution) -> Iterator[tuple[Text, float]]:
    """The position before each move, with the move marked, and how long to show it."""
    game = Game.from_board(solution.board)
    moves = solution.moves
    stride = -(-len(moves) // _MOST_FRAMES)
    for index, move in enumerate(moves):
        guessing = _is_guess(move)
        if guessing or index % stride == 0:
            position = game.position
            marks = dict.fromkeys(deduce(position, "subset").mines, FLAG)
            marks |= _milestones(position, moves[:index])
            marks[move.cell] = Tile(COVERED.symbol, NOTED if guessing else CHOSEN, "<")
            why = (
                f"a guess, {percent(move.mine_probability, short=True)} risk"
                if guessing
                else move.method
            )
            caption = f"\n\nMove {index + 1:,}: {listed([move.cell])} ({why})"
            frame = _grids.picture(_grids.position_tiles(position, marks)) + caption
            yield frame, _SECONDS_A_GUESS if guessing else _SECONDS_A_FRAME
        if game.status is Status.PLAYING:  # A zero can end it before a course agent is done.
            game.open(move.cell)


def _is_guess(move: Move) -> bool:
    return move.method in UNPROVEN


def _milestones(position: Position, moves: Sequence[Move]) -> dict[Cell, Tile]:
    """The start, and the guesses that were survived."""
    looks = {move.cell: (NOTED, "!") for move in moves if _is_guess(move)}
    looks |= {move.cell: (CHOSEN, "<") for move in moves[:1]}
    return {
        cell: Tile(NUMBERS[position.clues[cell]].symbol, *look)
        for cell, look in looks.items()
        if position.clues[cell] >= 0
    }
