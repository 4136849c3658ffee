"""How many clicks a board takes, for someone who knows its mines."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sapper._base import COVERED, Cell, cells_of, require_memory, whole_number
from sapper._bridge import Engine, Playfield
from sapper._core import Annealer, Units, Zini, count_bbbv
from sapper.action import Action
from sapper.board import Board
from sapper.errors import InvalidSpec

_SWEEPS_A_RUN = 40
_RUNS = 50
# On a larger board the runs are fewer, so that the search takes no longer than on this many cells.
_FULLY_SEARCHED_CELLS = 20_000


@dataclass(frozen=True)
class Measures:
    """`bbbv` is the 3BV: the fewest clicks that win without chording.

    It counts the `openings`, which are groups of zeros, and the safe cells that no opening
    uncovers, whose groups are the `islands`. `zini` is the clicks that it takes when the chord
    that saves most is always played next. `human_zini` clicks the openings first, and chords only
    cells that are already open.
    """

    bbbv: int
    openings: int
    islands: int
    zini: int
    human_zini: int


def measure(board: Board) -> Measures:
    """The measures by which players compare boards. Nothing is solved, and the start is ignored."""
    with _borrow_for(board, 16) as engine:
        engine.field.lay(layout := board.mines.reshape(-1).view(np.uint8))
        units = Units(engine.field)
        bbbv = count_bbbv(engine.field)
        engine.field.lay(layout)
        greedy = Zini(units, False).clicks
        engine.field.lay(layout)
        return Measures(bbbv, units.openings, units.islands, greedy, Zini(units, True).clicks)


def fewest_clicks(board: Board, *, effort: int = 1) -> tuple[Action, ...]:
    """The shortest sequence of opens, flags and chords found that wins, from any first cell.

    It is never longer than the greedy ZiNi, though a shorter one may exist. `effort` multiplies
    the length of the search. The same board and effort always give the same actions.
    """
    effort = whole_number(effort, "the effort", 1, 1_000_000)
    with _borrow_for(board, 200) as engine:
        engine.field.lay(board.mines.reshape(-1).view(np.uint8))
        units = Units(engine.field)
        annealer = Annealer(units, Zini(units, False).chorded)
        runs = max(1, min(_RUNS, _RUNS * _FULLY_SEARCHED_CELLS // board.spec.cells))
        annealer.search(effort * runs, _SWEEPS_A_RUN)
        chords = cells_of(engine.grid.inside(annealer.best))
    return tuple(_clear(board, chords))


def _borrow_for(board: Board, bytes_a_cell: int) -> Engine:
    if not isinstance(board, Board):
        raise InvalidSpec(f"expected a Board, not {type(board).__name__}")
    require_memory(board.width, board.height, bytes_a_cell)
    return Engine.borrow(board.topology)


def _clear(board: Board, chords: tuple[Cell, ...]) -> Iterator[Action]:
    """Plays each chord once its cell is uncovered, and clicks on what no chord uncovers."""
    playfield, wanted, numbers = Playfield.of(board), set(chords), board.numbers
    ready: list[Cell] = []

    def played(kind: str, place: Cell) -> Action:
        action = Action._adopt(kind, place, None)
        for cell in playfield.targets(action):
            playfield.apply(action, [cell])
            if action.kind != "flag":
                ready.extend(filter(wanted.__contains__, playfield.revealed()))
        return action

    for first in (*chords, *cells_of(numbers == 0), *cells_of(numbers > 0)):
        if playfield.number(first) == COVERED:
            yield played("open", first)
        while ready:
            cell = ready.pop()
            covered = playfield.field.covered_around(*cell)
            if len(covered) > numbers[cell]:
                for other in covered:
                    if board.mines[other] and other not in playfield.flags.cells:
                        yield played("flag", other)
                yield played("chord", cell)
