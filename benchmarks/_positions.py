"""Positions to measure on. All come from seeds."""

from collections.abc import Iterator
from itertools import count

import numpy as np

import sapper


def stuck(spec: sapper.Spec | str, first_seed: int = 0) -> Iterator[sapper.Position]:
    """Every position in which `safest` must guess, game after game from a corner."""
    for seed in count(first_seed):
        board = sapper.generate(spec, seed=seed)
        game = sapper.Game.from_board(board)
        for move in sapper.solve(board, "safest").moves:
            if move.method == "guess":
                yield game.position
            game.open(move.cell)


def opened(mines: np.ndarray, cells: np.ndarray) -> sapper.Position:
    """The position in which the safe ones among these cells are open, and no others."""
    height, width = mines.shape
    padded = np.pad(mines, 1).view(np.int8)
    numbers = sum(padded[r : r + height, c : c + width] for r in range(3) for c in range(3))
    return sapper.Position(np.where(cells & ~mines, numbers, -1), int(mines.sum()))


def half_played(side: int) -> sapper.Position:
    """A board of 20% mines on which each safe cell is open with a chance of a half."""
    mines = sapper.generate(sapper.Spec(side, side, side * side // 5), seed=1).mines
    return opened(mines, np.random.default_rng(1).random(mines.shape) < 0.5)


def lattice(width: int, height: int) -> sapper.Position:
    """A clue on every other cell of every other row, among 40% mines: one wide region."""
    clues = np.zeros((height, width), bool)
    clues[1::2, 1::2] = True
    return opened((np.random.default_rng(1).random(clues.shape) < 0.4) & ~clues, clues)


def threes(width: int, height: int) -> np.ndarray:
    """The clues of a lattice of 3s, in which no cell is certain."""
    clues = np.full((height, width), -1, np.int8)
    clues[1:-1:2, 1:-1:2] = 3
    return clues
