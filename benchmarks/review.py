"""Playing and reviewing long games."""

import random
import statistics
from collections.abc import Callable

import numpy as np

import sapper
from benchmarks._measure import time_each, timed
from benchmarks._report import duration, table

Cell = tuple[int, int]
SIDES = (100, 316)  # The second has ten times the cells.
MINE_SHARE = 0.16
FLAGS = 100_000
RUNS = 3


def dealt(side: int, generator: str) -> sapper.Board:
    return sapper.generate(sapper.Spec(side, side, int(MINE_SHARE * side**2)), generator, seed=1)


def as_solved(board: sapper.Board) -> list[Cell]:
    return [move.cell for move in sapper.solve(board, "safest").moves]


def in_random_order(board: sapper.Board, needless_guesses: int = 0) -> list[Cell]:
    """Opens the proven cells in random order, and where there is none, guesses right."""
    chance, game = random.Random(1), sapper.Game.from_board(board)
    game.open(board.start)
    while game.status == "playing":
        cells = list(sapper.deduce(game.position).safe)
        if not cells or needless_guesses > 0:
            needless_guesses -= bool(cells)
            cells.append(chance.choice(np.argwhere(game.position.covered & ~board.mines)))
        chance.shuffle(cells)
        for cell in cells:
            game.open(cell)
    return [action.cell for action in game.history]


GAMES: dict[str, tuple[str, Callable[[sapper.Board], list[Cell]]]] = {
    "No guess, in the solver's order": ("no-guess", as_solved),
    "No guess, in random order": ("no-guess", in_random_order),
    "Forced guesses": ("opening", in_random_order),
    "And a needless guess for each 1,000 cells": (
        "opening",
        lambda board: in_random_order(board, board.spec.cells // 1_000),
    ),
}


def review_row(name: str) -> list[str]:
    generator, play = GAMES[name]
    row, seconds = [name], []
    for side in SIDES:
        board = dealt(side, generator)
        moves = play(board)
        runs = [timed(sapper.review, board, moves) for _ in range(RUNS)]
        seconds.append(min(run[1] for run in runs))
        verdicts = [move.verdict for move in runs[0][0]]
        guesses = sum("guess" in verdict for verdict in verdicts)
        row.append(f"{duration(seconds[-1])} ({len(verdicts):,} moves, {guesses} guesses)")
    return [*row, f"{seconds[1] / seconds[0]:.1f}"]


def game_rows() -> list[tuple[str, str]]:
    board = dealt(1_000, "opening")
    game = sapper.Game.from_board(board)
    chance = np.random.default_rng(1)
    mines = chance.permutation(np.argwhere(board.mines)).tolist()
    safe = chance.permutation(np.argwhere(~board.mines))[:FLAGS].tolist()
    unflagged = mines[FLAGS:][:200]
    seconds = {
        "`Game.flag`": time_each(game.flag, map(tuple, mines[:FLAGS])),
        "`Game.open`": time_each(game.open, map(tuple, safe)),
    }
    covered = chance.permutation(np.argwhere(game.position.covered & ~board.mines)).tolist()
    for move, cells in (("open", covered[:200]), ("flag", unflagged)):
        seconds[f"`Game.{move}`, then `Game.position`"] = time_each(
            lambda cell, move=move: (getattr(game, move)(cell), game.position), cells
        )
    return [(work, duration(statistics.mean(each))) for work, each in seconds.items()]


def main() -> None:
    sizes = [f"{side}x{side}" for side in SIDES]
    table(
        [f"`review`, {MINE_SHARE:.0%} mines, best of {RUNS}", *sizes, "Ratio"],
        map(review_row, GAMES),
    )
    table([f"1,000x1,000 with {FLAGS:,} flags", "Mean of a move"], game_rows())
