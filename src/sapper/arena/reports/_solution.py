"""How one game of an outside bot went."""

from collections.abc import Sequence

from sapper._base import Cell
from sapper.arena.reports._scores import Outcome
from sapper.board import Board
from sapper.position import Position
from sapper.solver import UNPROVEN, Move, Solution


class BotSolution(Solution):
    """It also has the `outcome`, as in a report, the `problem` if any, and whether it `is_agent`.

    A move's method is "start", "safe" (proven), "guess" (forced), "unavoidable-guess",
    "needless-guess", "mine" (proven) or, where the position was too hard to count, "estimate".
    """

    def __init__(
        self,
        board: Board,
        player: str,
        is_agent: bool,
        moves: Sequence[Move],
        position: Position,
        outcome: Outcome,
        problem: str | None,
    ) -> None:
        self.board, self.position = board, position
        self.player, self.is_agent = player, is_agent
        self.outcome, self.problem = outcome.name, problem
        self.won = outcome is Outcome.win
        self.moves = tuple(moves)
        self.guesses = len(self.numbered_guesses())
        self.decided = {}

    @property
    def start(self) -> Cell:
        return self.moves[0].cell

    def numbered_guesses(self) -> dict[int, Move]:
        numbered = enumerate(self.moves, start=1)
        return {number: move for number, move in numbered if move.method in UNPROVEN}


def agent_cell(cell: Cell, height: int) -> tuple[int, int]:
    """A cell as a course agent names it: x, and y from the bottom."""
    return cell[1], height - 1 - cell[0]
