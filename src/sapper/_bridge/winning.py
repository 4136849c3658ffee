"""The two ways to a move's chance of winning: the endgame search, and playouts."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sapper._base import Cell
from sapper._bridge.engine import Engine
from sapper._bridge.player_settings import HAND_SET
from sapper._core import LookaheadPlayer, SearchedGuess, WeighedGuess
from sapper.position import Position

# A cell to open first, or None for whatever is best.
FirstMove = Cell | None

_SEARCHED_LAYOUTS = 100_000
# The work at an effort of 1, which the moves share: some seconds. Each gets at least a little.
_SEARCH_BUDGET = 1_000_000_000
_LEAST_BUDGET = 50_000_000
# For a single move, an endgame this small is searched to its end, whatever that takes.
_SMALL_ENDGAME = 7500
_NO_BUDGET = 2**62


def _numbered(engine: Engine, move: FirstMove) -> int:
    return engine.grid.cell(*move) if move else 0


def exact_chances(
    position: Position, trust_flags: bool, moves: Sequence[FirstMove], effort: float
) -> list[float] | None:
    """Under perfect play, or None if the search does not finish for all the moves."""

    def budget_for(layouts: int) -> int:
        if layouts <= _SMALL_ENDGAME and len(moves) == 1:
            return _NO_BUDGET
        return max(int(_SEARCH_BUDGET * effort / len(moves)), _LEAST_BUDGET)

    with Engine.borrow(position.topology) as engine:
        engine.load(position, trust_flags)
        cells = [_numbered(engine, move) for move in moves]
        return _searcher(engine).chances_after(cells, _SEARCHED_LAYOUTS, budget_for)


def small_endgame_chance(player: LookaheadPlayer, cell: int) -> float | None:
    """Of opening the cell in the loaded position and then playing perfectly; None if not small."""
    chances = player.chances_after([cell], _SMALL_ENDGAME, lambda _: _NO_BUDGET)
    return chances[0] if chances else None


def _searcher(engine: Engine) -> LookaheadPlayer:
    player = engine.referee(HAND_SET).player
    assert isinstance(player, LookaheadPlayer)
    return player


def weighed_cells(position: Position, trust_flags: bool) -> list[Cell]:
    """The move of `best`, and then its rivals. A safe or a forced move has none."""
    with Engine.borrow(position.topology) as engine:
        engine.load(position, trust_flags)
        choice = engine.player("best").move()
    if not isinstance(choice.grounds, SearchedGuess | WeighedGuess):
        return [choice.cell]
    return [choice.cell, *(rival.cell for rival in choice.grounds.rivals)]


def play_out(
    position: Position, trust_flags: bool, move: FirstMove, seed: int, games: range
) -> NDArray[np.float64]:
    """The scores of games that are never lost. Game i has one layout for all moves."""
    shown = Engine(position.topology)
    shown.load(position, trust_flags)
    scores = np.zeros(len(games))
    # A kept player remembers its guesses by the clues alone, which trusted flags would spoil.
    engine_for = Engine if trust_flags and position.flags else Engine.borrow
    with engine_for(position.topology) as engine:
        cell = _numbered(engine, move)
        engine.playout(HAND_SET).play_from(shown.known, cell, seed, games.start, scores)
    return scores
