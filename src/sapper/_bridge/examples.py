"""Labelled positions from a built-in player's games."""

import math
from dataclasses import dataclass
from threading import Event
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper._base import Cell, Mask
from sapper._bridge.batch import random_start
from sapper._bridge.chances import count_chances
from sapper._bridge.engine import Engine
from sapper._bridge.recipe import Recipe
from sapper._core import METHODS, Rng

# Arrays by name, each with a row for each position.
Examples = dict[str, NDArray[Any]]

# A task plays boards of about this many cells in all, and keeps positions of at most that many.
_PLAYED_CELLS = 20_000
_KEPT_CELLS = 1_000_000
_MOST_GAMES = 256
# Positions that follow one another are nearly the same, so a game gives only a few.
_POSITIONS_A_GAME = 8
_GUESS, _ESTIMATE = METHODS.index("guess"), METHODS.index("estimate")
_LEAST_CHANCE, _MOST_CHANCE = np.finfo(np.float32).tiny, 1 - np.finfo(np.float32).epsneg


class _Played(NamedTuple):
    """A game's mines, and the cell and the method of each move."""

    mines: Mask
    cells: list[int]
    methods: NDArray[np.intc]


@dataclass(frozen=True)
class ExampleSource:
    """`start` is None for a random one. `forced` is the share of forced guesses, if one is set."""

    recipe: Recipe
    player: str
    start: Cell | None
    seed: int
    forced: float | None

    def none(self) -> Examples:
        """The arrays, with no rows."""
        return self._empty(0)

    def examples(self, task: int, _stop: Event) -> Examples:
        """Positions from the games of task number `task`, in a random order."""
        spec = self.recipe.spec
        count = min(max(1, _PLAYED_CELLS // spec.cells), _MOST_GAMES)
        numbers = range(task * count, (task + 1) * count)
        games = [self._play(number) for number in numbers]
        game_of = np.repeat(range(count), [len(game.cells) for game in games])
        move_of = np.concatenate([np.arange(len(game.cells)) for game in games])
        methods = np.concatenate([game.methods for game in games])
        # The core's own generator, since NumPy's may draw other numbers in another release.
        rng = Rng(~self.seed % 2**64, task)
        moves = _shuffled(np.flatnonzero((move_of > 0) & (methods != _ESTIMATE)), rng)
        most = max(2, min(_POSITIONS_A_GAME * count, _KEPT_CELLS // spec.cells))
        # The first moves of the rarer kind lie further back, so the choice is mixed again.
        moves = _shuffled(moves[self._chosen(methods[moves] == _GUESS, most)], rng)

        examples = self._empty(len(moves))
        examples["game"][:] = numbers.start + game_of[moves]
        examples["move"][:] = move_of[moves]
        examples["forced"][:] = methods[moves] == _GUESS
        with Engine.borrow(spec.topology) as engine:
            for number, game in zip(numbers, games, strict=True):
                self._replay(engine, game, np.flatnonzero(examples["game"] == number), examples)
        totals = np.full(len(moves), spec.mines, np.intc)
        chances, exact = count_chances(spec.topology, examples["clues"], totals)
        # Rounding must not make a certainty of a risk.
        uncertain = np.clip(chances, _LEAST_CHANCE, _MOST_CHANCE)
        examples["mine_probability"][:] = np.where(chances == 1, 1, uncertain)
        examples["mine_probability"][~(chances > 0)] = 0
        return {name: rows[exact] for name, rows in examples.items()}

    def _empty(self, count: int) -> Examples:
        grids = count, self.recipe.spec.height, self.recipe.spec.width
        return {
            "clues": np.empty(grids, np.int8),
            "mine_probability": np.empty(grids, np.float32),
            "mines": np.empty(grids, np.bool_),
            "best_move": np.empty((count, 2), np.int64),
            "forced": np.empty(count, np.bool_),
            "game": np.empty(count, np.int64),
            "move": np.empty(count, np.int64),
        }

    def _play(self, number: int) -> _Played:
        start = self.start or random_start(self.recipe, self.seed, number)
        board = self.recipe.deal(start, self.seed, number)
        with Engine.borrow(board.topology) as engine:
            return _recorded(engine, self.player, board.mines, start)

    def _chosen(self, forced: Mask, most: int) -> Mask:
        """The first moves of each kind, as many as there can be in the share that is wanted."""
        if self.forced is None:
            return np.arange(len(forced)) < most
        kinds = [(forced, self.forced), (~forced, 1 - self.forced)]
        # A task that has none of one kind still gives one of the other, or neither might ever come.
        total = min(most, *(max(1, kind.sum() / share) for kind, share in kinds if share))
        first, second = (
            kind & (kind.cumsum() <= math.ceil(total * share)) for kind, share in kinds
        )
        return first | second

    def _replay(self, engine: Engine, game: _Played, rows: NDArray[Any], into: Examples) -> None:
        """Fills in the rows of one game."""
        field, player, made = engine.field, engine.player(self.player), 0
        field.lay(game.mines.reshape(-1).view(np.uint8))
        into["mines"][rows] = game.mines
        for move, row in sorted(zip(into["move"][rows].tolist(), rows.tolist(), strict=True)):
            for cell in game.cells[made:move]:
                field.open(cell)
            made = move
            into["clues"][row] = clues = field.clues()
            if into["forced"][row]:
                into["best_move"][row] = engine.grid.locate(game.cells[move])
            else:  # Which of the safe cells the game took depends on the moves before.
                engine.known.load(clues, field.mines)
                into["best_move"][row] = player.move().cell


def _shuffled(moves: NDArray[np.intp], rng: Rng) -> NDArray[np.intp]:
    return moves[np.argsort([rng.fraction() for _ in range(len(moves))], kind="stable")]


def _recorded(engine: Engine, player: str, mines: Mask, start: Cell) -> _Played:
    referee = engine.referee(player, recording=True)
    engine.field.lay(mines.reshape(-1).view(np.uint8))
    referee.play_game(engine.grid.cell(*start), True)
    return _Played(mines, referee.cells.array().tolist(), referee.methods.array().copy())
