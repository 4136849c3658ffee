"""Plays a board by logic, and stops it partway."""

import numpy as np

from sapper._base import Cell, Mask, Numbers
from sapper._bridge.engine import Engine
from sapper._core import PlainPlayer, Referee


def clues_when_stuck(
    engine: Engine, mines: Mask, start: Cell, methods: tuple[str, ...]
) -> Numbers | None:
    """What is shown once the methods prove no more cells safe. None if they clear the board."""
    won = _laid(engine, mines, methods).play_game(engine.grid.cell(*start), False)
    return None if won else engine.field.clues()


def clues_partway(
    engine: Engine, mines: Mask, start: Cell, methods: tuple[str, ...], share: float
) -> Numbers:
    """What is shown after the start, and a share below 1 of the moves that the methods make."""
    referee = _laid(engine, mines, methods)
    referee.play_game(engine.grid.cell(*start), False)
    moves = referee.cells.array().tolist()
    _laid(engine, mines, methods)
    for cell in moves[: 1 + int(share * (len(moves) - 1))]:
        engine.field.open(cell)
    clues: Numbers = engine.field.clues()
    return clues


def _laid(engine: Engine, mines: Mask, methods: tuple[str, ...]) -> Referee:
    if (key := (Referee, methods)) not in engine.parts:
        engine.parts[key] = Referee(engine.field, PlainPlayer(engine.logic(methods)))
        engine.parts[key].recording = True
    engine.field.lay(mines.reshape(-1).view(np.uint8))
    referee: Referee = engine.parts[key]
    return referee
