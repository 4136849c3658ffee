"""Applies a rule for guesses to a batch of games, through the code that does so for a `Game`."""

import numpy as np

from sapper._base import COVERED, Probabilities
from sapper._bridge import Playfield, SteppedGames
from sapper.board import Board
from sapper.boards import MovingMines
from sapper.position import Position

# An odd number with mixed bits, so that the episodes of nearby seeds have seeds far apart.
_SEED_STEP = 0x9E3779B97F4A7C15


def move_mines(games: SteppedGames, rule: str, chances: Probabilities | None) -> None:
    """Moves the mines wherever the coming action would otherwise end against the rule.

    A rule that can make a safe cell fatal needs the `chances`, to pass over the proven moves.
    """
    live = np.flatnonzero(games.laid & (games.outcomes == 0) & (games.actions >= 0))
    rows, columns = np.divmod(games.actions[live], games.clues.shape[2])
    at_stake = games.mines[live, rows, columns]
    if chances is not None:
        at_stake |= (chances[live, rows, columns] > 0) & (
            games.clues[live, rows, columns] == COVERED
        )
    topology = games.recipe.spec.topology
    for game, row, column in np.column_stack([live, rows, columns])[at_stake].tolist():
        board = Board(games.mines[game], topology=topology)
        shown = Position._adopt(games.clues[game].copy(), board.spec.mines, topology=topology)
        seed = (int(games.seeds[game]) + _SEED_STEP * int(games.numbers[game])) % 2**64
        mines = MovingMines(Playfield.of(board, position=shown), rule, seed)
        if moved := mines.board_for(board, [(row, column)]):
            games.move_mines(game, moved)
