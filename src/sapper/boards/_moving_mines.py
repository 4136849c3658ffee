"""The rules that take the luck out of a guess, by moving the hidden mines."""

from typing import NamedTuple

from sapper._base import NUMBERLESS, Cell, Mask
from sapper._bridge import Playfield
from sapper._core import Rng
from sapper.board import Board
from sapper.boards._sampling import draw_layout
from sapper.errors import BudgetExceeded
from sapper.position import Position
from sapper.solver import Judge, Verdict, judge_move


class GuessingRule(NamedTuple):
    """The verdicts on the guesses that never lose, and on those that always do."""

    forgiven: tuple[Verdict, ...] = ()
    fatal: tuple[Verdict, ...] = ()


RULE_BY_NAME = {
    "luck": GuessingRule(),
    "fair": GuessingRule(("forced-guess", "unavoidable-guess")),
    "strict": GuessingRule(("forced-guess", "unavoidable-guess"), ("needless-guess",)),
}
GUESSING_RULES = tuple(RULE_BY_NAME)


class MovingMines:
    """Applies a rule to one game. It must be asked about each cell before that is opened."""

    def __init__(self, playfield: Playfield, rule: str, seed: int) -> None:
        self._playfield, self._rule, self._seed = playfield, RULE_BY_NAME[rule], seed
        self._judge = Judge(playfield)

    def board_for(self, board: Board, cells: list[Cell]) -> Board | None:
        """The board on which opening `cells` ends as the rule says; None if this one will do.

        Only a layout that will not do is drawn again, so a uniform one stays uniform.
        """
        hits_mine = any(board.mines[cell] for cell in cells)
        if self._rule.fatal:
            found = self._judge.judge(cells)
        elif self._rule.forgiven and hits_mine:
            found = judge_move(self._playfield.position(board.spec.mines), cells)
        else:
            return None
        if found.verdict not in (self._rule.forgiven if hits_mine else self._rule.fatal):
            return None
        guessed = [cell for cell in cells if cell not in found.safe]
        # The stream goes by the cells that are left, so flags and idle moves make no difference.
        rng = Rng(self._seed, self._playfield.field.safe_left)
        draw = _layout_that_spares if hits_mine else _layout_that_hits
        try:
            mines = draw(self._playfield.position(board.spec.mines), guessed, rng)
        except BudgetExceeded:
            return None
        return Board(
            mines, None if board.start and mines[board.start] else board.start, board.topology
        )


def _layout_that_hits(position: Position, guessed: list[Cell], rng: Rng) -> Mask:
    return draw_layout(position._but(flags=tuple(guessed[:1])), rng, True)


def _layout_that_spares(position: Position, guessed: list[Cell], rng: Rng) -> Mask:
    clues = position.clues.copy()
    for cell in guessed:
        clues[cell] = NUMBERLESS
    return draw_layout(position._but(clues=clues, flags=()), rng, False)
