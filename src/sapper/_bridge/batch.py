"""Runs of games by a built-in player, dealt and played inside the core."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper import _core
from sapper._base import Cell
from sapper._bridge.engine import Engine
from sapper._bridge.recipe import Recipe
from sapper._bridge.starts import preferred_start
from sapper._core import METHODS


class Batch(NamedTuple):
    """For each game: whether it was won, its guesses and a hash of them. `decided` is summed."""

    won: NDArray[np.bool_]
    guesses: NDArray[np.intc]
    traces: NDArray[np.ulonglong]
    decided: dict[str, int]


def play_games(
    recipe: Recipe, player: str | _core.SearchSettings, start: Cell | None, seed: int, games: range
) -> Batch:
    """Plays some games of a run, without the GIL. The start is checked, or None for random."""
    spec = recipe.spec
    count = len(games)
    arrays: list[Any] = [np.zeros(count, kind) for kind in (np.uint8, np.intc, np.ulonglong)]
    arrays.append(np.zeros(len(METHODS), np.longlong))
    place = -1 if start is None else start[0] * spec.width + start[1]
    with Engine.borrow(spec.topology) as engine:
        played = _core.play_batch(
            recipe.source(engine), engine.referee(player), seed, games.start, place, *arrays
        )
        if played < count:
            raise recipe.failure(recipe.source(engine))
    return Batch(arrays[0].view(np.bool_), arrays[1], arrays[2], cells_by_method(arrays[3]))


def play_unlosable(
    recipe: Recipe, settings: _core.SearchSettings, seed: int, games: range
) -> NDArray[np.float64]:
    """The scores of games that are never lost, from the usual start. Their mean is the win rate."""
    spec = recipe.spec
    scores = np.zeros(len(games))
    start = recipe.check_start(preferred_start(spec, recipe.generator))
    with Engine.borrow(spec.topology) as engine:
        cell = engine.grid.cell(*start)
        engine.playout(settings).play(recipe.source(engine), seed, games.start, cell, scores)
    return scores


def random_start(recipe: Recipe, seed: int, game: int) -> Cell:
    """The start that `play_games` draws for this game."""
    with Engine.borrow(recipe.spec.topology) as engine:
        return divmod(recipe.source(engine).random_start(seed, game), recipe.spec.width)


def cells_by_method(counts: object) -> dict[str, int]:
    pairs = zip(METHODS, np.asarray(counts).tolist(), strict=True)
    return {method: count for method, count in pairs if count}
