"""Many games of one spec in the core, as NumPy arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sapper._base import Cell, Mask, Numbers, require_memory
from sapper._bridge.engine import Engine
from sapper._bridge.recipe import Recipe
from sapper._core import EpisodeStepper, GameBatch, Minefield
from sapper.board import Board

Indices = NDArray[np.int64]


class Games:
    """Each array has a row for each game, and is a view that the core keeps up to date.

    A game that is not `laid` gets, at its first move, board number `numbers[game]` of
    `seeds[game]`. `outcomes` are 1 for a win, -1 for a mine and 0 until then. A place is
    `row * width + column`.
    """

    def __init__(self, recipe: Recipe, count: int) -> None:
        spec = recipe.spec
        require_memory(spec.width, spec.height, 4 * count)
        self.recipe = recipe
        # The batch has an engine to itself, and a field apart from the one that checks deals.
        engine = Engine(spec.topology)
        self.meter = engine.meter
        core = self._core = GameBatch(
            Minefield(engine.grid, engine.meter), recipe.source(engine), count
        )
        self.clues: Numbers = np.asarray(core.clues)
        self.mines: Mask = np.asarray(core.mines).view(np.bool_).reshape(self.clues.shape)
        self.laid: Mask = np.asarray(core.laid).view(np.bool_)
        self.totals: NDArray[np.intc] = np.asarray(core.totals)
        self.outcomes: Numbers = np.asarray(core.outcomes)
        self.seeds: NDArray[np.uint64] = np.asarray(core.seeds)
        self.numbers: NDArray[np.uint64] = np.asarray(core.numbers)
        self._safe_left = np.asarray(core.safe_left)
        self._exploded = np.asarray(core.exploded)

    def lay(self, game: int, board: Board) -> None:
        """Gives a covered game this board, in place of one that is dealt."""
        self._core.lay(game, board.mines.reshape(-1).view(np.uint8))

    def move_mines(self, game: int, board: Board) -> None:
        """Gives a game that has begun another board, which fits all that it has shown."""
        self.lay(game, board)
        self._core.field.uncover(self.clues[game] >= 0)
        self._safe_left[game] = self._core.field.safe_left

    def open(self, games: Indices, places: Indices) -> None:
        """Opens a checked place in each of these games."""
        if not self._core.open_each(games, places):
            raise self.recipe.failure(self._core.source)

    def exploded(self, game: int) -> Cell | None:
        cell = int(self._exploded[game])
        return self._core.field.grid.locate(cell) if cell else None


class SteppedGames(Games):
    """Games as episodes. `step` plays `actions`, where -1 passes over a game.

    It can be copied and pickled.
    """

    def __init__(self, recipe: Recipe, count: int, progress_reward: float) -> None:
        super().__init__(recipe, count)
        self._arguments = recipe, count, progress_reward
        stepper = self._stepper = EpisodeStepper(self._core, progress_reward)
        self.actions: Indices = np.asarray(stepper.actions)
        self.steps: Indices = np.asarray(stepper.steps)
        self.rewards: NDArray[np.float64] = np.asarray(stepper.rewards)
        self.terminated: Mask = np.asarray(stepper.terminated).view(np.bool_)
        self.truncated: Mask = np.asarray(stepper.truncated).view(np.bool_)

    def restart(self, games: Indices) -> None:
        """Covers these games, and moves each on to the next board of its seed."""
        self._stepper.restart(games)

    def step(self) -> None:
        if not self._stepper.step():
            raise self.recipe.failure(self._core.source)

    def __reduce__(self) -> tuple[Any, ...]:
        arrays = {name: kept for name, kept in vars(self).items() if isinstance(kept, np.ndarray)}
        return SteppedGames, self._arguments, arrays

    def __setstate__(self, arrays: dict[str, NDArray[Any]]) -> None:
        for name, array in arrays.items():
            if name != "_contents":  # Version 0.2 stored these too, in a form of its own.
                getattr(self, name)[...] = array
        for game in np.flatnonzero(self.laid).tolist():
            self._core.restore(game)
