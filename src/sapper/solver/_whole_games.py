"""Playing a whole game with a built-in player."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from sapper._base import Cell, Mask, one_of, require_memory
from sapper._bridge import Engine, Recipe, cells_by_method, preferred_start
from sapper._core import METHODS, Referee, SearchSettings
from sapper.board import Board
from sapper.errors import InvalidSpec
from sapper.position import Position
from sapper.solver._players import DEFAULT_PLAYER, player_name
from sapper.spec import Spec

_GUESSES = [METHODS.index("guess"), METHODS.index("estimate")]
# The methods of moves that were not proven safe. Only an outside bot makes the last three.
UNPROVEN = ("guess", "estimate", "unavoidable-guess", "needless-guess", "mine")


class Move(NamedTuple):
    """A click. `method` is "start", what proved the cell safe, "guess" or "estimate"."""

    cell: Cell
    method: str
    mine_probability: float


class Solution:
    """How a game went.

    `guesses` does not count the first click. `decided` is the number of cells, safe or mined,
    that each method settled; "spread" is those that a zero opened. `position` is the last one.
    """

    def __init__(self, board: Board, player: str, won: bool, referee: Referee) -> None:
        self.board = board
        self.player = player
        self.won = won
        self.guesses = referee.guesses
        self.decided = cells_by_method(referee.player.known.decided_by)
        clues = referee.field.clues()
        self.position = Position._adopt(clues, board.spec.mines, topology=board.topology)
        self._rows, self._columns = referee.field.grid.locate(referee.cells.array())
        self._methods = referee.methods.array().astype(np.uint8)
        self._risks = np.asarray(referee.risks)[: self.guesses].copy()

    @property
    def start(self) -> Cell:
        return int(self._rows[0]), int(self._columns[0])

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """Every click in order. Opening them in a `Game` replays the game."""
        risks = np.zeros(len(self._methods))
        risks[np.isin(self._methods, _GUESSES)] = self._risks
        cells = zip(self._rows.tolist(), self._columns.tolist(), strict=True)
        methods = [METHODS[method] for method in self._methods.tolist()]
        return tuple(map(Move, cells, methods, risks.tolist()))

    def numbered_guesses(self) -> dict[int, Move]:
        """By move number, from 1. It is quick where a huge game's `moves` are not."""
        indices = np.flatnonzero(np.isin(self._methods, _GUESSES))
        cells = zip(self._rows[indices].tolist(), self._columns[indices].tolist(), strict=True)
        methods = [METHODS[method] for method in self._methods[indices].tolist()]
        moves = map(Move, cells, methods, self._risks.tolist())
        return dict(zip((indices + 1).tolist(), moves, strict=True))

    def __repr__(self) -> str:
        outcome = "won" if self.won else "lost"
        spec = self.board.spec.label
        return f"<Solution {spec}: {outcome} by {self.player}, guesses={self.guesses}>"


def solve(board: Board, player: str = DEFAULT_PLAYER, start: Cell | None = None) -> Solution:
    """Plays a board from `start`, or else from its own. The player sees only positions.

    A board with no start gets a safe one: the zero nearest the centre, if it has a zero.
    """
    start = checked_start(board, start)
    return solved_by(board, player_name(player), start)


def solved_by(
    board: Board, player: str, start: Cell, settings: SearchSettings | None = None
) -> Solution:
    """With `settings`, `player` is only a label."""
    require_memory(board.width, board.height, 32)
    with Engine.borrow(board.topology) as engine:
        return _play(engine, board, player, start, settings)


def _play(
    engine: Engine, board: Board, player: str, start: Cell, settings: SearchSettings | None
) -> Solution:
    referee = engine.referee(settings or player, recording=True)
    engine.field.lay(board.mines.reshape(-1).view(np.uint8))
    won = referee.play_game(engine.grid.cell(*start), True)
    return Solution(board, player, won, referee)


def checked_start(board: Board, start: Cell | None) -> Cell:
    """The cell from which a user's board is to be played."""
    if not isinstance(board, Board):
        advice = "pass its .board" if hasattr(board, "board") else "deal one with generate"
        raise InvalidSpec(f"expected a Board, not {type(board).__name__}: {advice}")
    start = safe_start(board) if start is None else start
    start = board.topology.checked(start, "the start")
    if board.mines[start]:
        raise InvalidSpec(f"the start {start} is a mine")
    return start


def safe_start(board: Board) -> Cell:
    """The board's start; or else its zero nearest the centre, or failing that any safe cell."""
    if board.start is not None:
        return board.start
    if board.spec.mines == board.spec.cells:
        raise InvalidSpec("the board has no safe cell to start from")
    zeros = board.numbers == 0
    return _nearest_centre(zeros if zeros.any() else board.topology.exists & ~board.mines)


def _nearest_centre(fit: Mask) -> Cell:
    """In a straight line from the middle cell. Of equals, the first in reading order."""
    height, width = fit.shape
    centre = height // 2, width // 2
    reach = 1
    while not fit[_square_around(centre, reach)].any():
        reach *= 2
    # A cell just outside that square can be nearer than its corners.
    rows, columns = window = _square_around(centre, 2 * reach)
    cells = np.argwhere(fit[window]) + np.array([rows.start, columns.start])
    row, column = cells[((cells - centre) ** 2).sum(axis=1).argmin()].tolist()
    return row, column


def _square_around(centre: Cell, reach: int) -> tuple[slice, slice]:
    rows, columns = (slice(max(middle - reach, 0), middle + reach + 1) for middle in centre)
    return rows, columns


def start_of_run(recipe: Recipe, start: Cell | str | None) -> Cell | None:
    """The first click of a run's games, checked: by default the player's own. None is random."""
    if start is None:
        return first_click(recipe.spec, recipe.generator)
    if not isinstance(start, str):
        return recipe.check_start(start)
    one_of(start, ["random"], "start")
    recipe.check_every_start()
    return None


def first_click(spec: Spec | str, generator: str = "classic", player: str = DEFAULT_PLAYER) -> Cell:
    """Where the built-in players start, if they may choose. It is the same for all of them."""
    recipe = Recipe.checked(spec, generator)
    player_name(player)
    try:
        return recipe.check_start(preferred_start(recipe.spec, recipe.generator))
    except InvalidSpec:
        return recipe.roomiest_start()
