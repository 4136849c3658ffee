"""Says why no layout fits a position."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from sapper._arrays import cells_of
from sapper._checks import Cell
from sapper._core.logic import COMPLETE, Logic
from sapper._engine import PLAYER_BUDGET, Engine
from sapper.errors import Cells, ImpossiblePosition
from sapper.position import COVERED, Position

_Item = TypeVar("_Item")

# To the core, this is an open cell whose number is withheld.
WITHHELD = 9
_NAMED_CLUES = 8
_WIDEST_SEARCH = 32


def irreducible(items: Sequence[_Item], suffices: Callable[[list[_Item]], bool]) -> list[_Item]:
    """A subset that suffices, as `items` does, with none to spare. Early items are preferred."""
    kept = list(items)
    run = len(kept)
    while run > 1:
        run = (run + 1) // 2
        for first in reversed(range(0, len(kept), run)):
            if suffices(fewer := kept[:first] + kept[first + run :]):
                kept = fewer
    return [] if len(kept) == 1 and suffices([]) else kept


def impossible(
    engine: Engine, logic: Logic, position: Position, trust_flags: bool
) -> ImpossiblePosition:
    """The error for a position that `logic` has just found impossible."""
    flags = position.flags if trust_flags else ()
    given = ", given the flags" if flags else ""
    if not engine.known.clash:
        least, most = logic.total_bounds()
        total = position.mines or 0
        why = "the clues allow fewer and more, but not that many"
        if total < least:
            why = f"the clues need at least {least}"
        elif total > most:
            why = f"there is room for at most {most}"
        mines = "mine" if total == 1 else "mines"
        message = f"no layout fits the total of {total} {mines}: {why}{given}"
        return ImpossiblePosition(message, uses_total=True)

    place = engine.locate(engine.known.clash)
    clues = _clashing_clues(position, flags, place)
    names = [f"the {position.clues[clue]} at {clue}" for clue in clues[:_NAMED_CLUES]]
    if not clues:
        why = f"the {position.clues[place]} at {place} clashes with a long chain of clues"
    elif len(clues) == 1:
        why = f"{names[0]} cannot be met by the cells around it"
    elif len(clues) > _NAMED_CLUES:
        why = f"{', '.join(names)} and {len(clues) - _NAMED_CLUES} more clash"
    else:
        why = f"{', '.join(names[:-1])} and {names[-1]} clash"
    return ImpossiblePosition(f"no layout fits: {why}{given}", clues or (place,))


def _clashing_clues(position: Position, flags: Cells, place: Cell) -> Cells:
    """Looks in ever wider windows around the place where the clash came to light."""
    radius = 2
    while radius <= _WIDEST_SEARCH:
        if clues := _clash_in_window(position, flags, place, radius):
            return clues
        radius *= 2
    return ()


def _clash_in_window(position: Position, flags: Cells, place: Cell, radius: int) -> Cells:
    top, left = max(place[0] - radius - 1, 0), max(place[1] - radius - 1, 0)
    window = position.clues[top : place[0] + radius + 2, left : place[1] + radius + 2]
    height, width = window.shape
    blank = np.where(window == COVERED, COVERED, WITHHELD).astype(np.int8)

    def distance(cell: Cell) -> int:
        return max(abs(cell[0] + top - place[0]), abs(cell[1] + left - place[1]))

    mines = [(row - top, column - left) for row, column in flags]
    mines = [(row, column) for row, column in mines if 0 <= row < height and 0 <= column < width]
    # The window's rim is there only to give these clues all their neighbours.
    near = sorted((c for c in cells_of(window != COVERED) if distance(c) <= radius), key=distance)
    with Engine.borrow(width, height) as engine:
        logic = engine.logic(COMPLETE, PLAYER_BUDGET)

        def clash(clues: list[Cell]) -> bool:
            grid = blank.copy()
            for clue in clues:
                grid[clue] = window[clue]
            engine.known.load(grid, -1)
            for mine in mines:
                engine.known.trust(engine.grid.cell(*mine))
            logic.exhaust()
            return logic.impossible

        found = irreducible(near, clash) if clash(near) else []
    return tuple(sorted((row + top, column + left) for row, column in found))
