"""The rules that take the luck out of a guess, by moving the hidden mines."""

from collections.abc import Callable

from sapper._base import NUMBERLESS, Cell, Mask
from sapper._bridge import ANALYSIS_BUDGET, PLAYER_BUDGET, Engine, Playfield
from sapper._core import COMPLETE, Onlooker, Rng
from sapper.board import Board
from sapper.boards._sampling import draw_layout
from sapper.errors import BudgetExceeded, ImpossiblePosition
from sapper.position import Position
from sapper.solver import borrow_for, fifty_fifty, prove

GUESSING_RULES = ("luck", "fair", "strict")


def onlooker_at(position: Position, on_pulse: Callable[[float], object] | None = None) -> Onlooker:
    """Follows a game from here. It has an engine of its own, so the kept one stays free."""
    engine = Engine(position.width, position.height)
    engine.meter.begin(on_pulse)
    onlooker = Onlooker(engine.logic(COMPLETE, PLAYER_BUDGET), position.mines or 0)
    engine.load(position)
    return onlooker


class GuessJudge:
    """Applies a rule to one game. It must be asked about each cell before that is opened."""

    def __init__(self, playfield: Playfield, rule: str, seed: int) -> None:
        self._playfield, self._rule, self._seed = playfield, rule, seed
        self._onlooker: Onlooker | None = None
        self._last_opened: list[Cell] = []

    def board_for(self, board: Board, cells: list[Cell]) -> Board | None:
        """The board on which opening `cells` ends as the rule says; None if this one will do."""
        if self._rule == "luck":
            return None
        plainly_safe = self._rule == "strict" and self._follow(cells, board.spec.mines)
        hits_mine = any(board.mines[cell] for cell in cells)
        if plainly_safe or (self._rule == "fair" and not hits_mine):
            return None
        # The stream goes by the cells that are left, so flags and idle moves make no difference.
        rng = Rng(self._seed, self._playfield.field.safe_left)
        try:
            mines = _moved(self._playfield.position(board.spec.mines), cells, hits_mine, rng)
        except (BudgetExceeded, ImpossiblePosition):  # Too hard to count, or they cannot be safe.
            return None
        if mines is None:
            return None
        return Board(mines, None if board.start and mines[board.start] else board.start)

    def _follow(self, cells: list[Cell], total: int) -> bool:
        """Whether the cells are proven safe. This spares most moves a look at the whole board."""
        if self._onlooker is None:
            self._onlooker = onlooker_at(self._playfield.position(total))
        for cell in self._last_opened:
            self._onlooker.see(self._playfield.field, *cell)
        self._last_opened = cells
        return all(self._onlooker.proves_safe(*cell) for cell in cells)


def _moved(position: Position, cells: list[Cell], hits_mine: bool, rng: Rng) -> Mask | None:
    """Only a layout that will not do is drawn again, so a uniform one stays uniform."""
    with borrow_for(position) as engine:
        safe = prove(engine, position, COMPLETE, False, ANALYSIS_BUDGET).safe
    guesses = [cell for cell in cells if cell not in safe]
    forced = not safe or all(fifty_fifty(position, cell) for cell in guesses)
    if not guesses or forced != hits_mine:
        return None
    if not forced:
        return draw_layout(Position(position.clues, position.mines, guesses[:1]), rng, True)
    clues = position.clues.copy()
    for cell in guesses:
        clues[cell] = NUMBERLESS
    return draw_layout(Position._adopt(clues, position.mines), rng, False)
