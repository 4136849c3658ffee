"""Says why no layout fits a position."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import numpy as np

from sapper._base import (
    COVERED,
    NUMBERLESS,
    SIDES,
    Cell,
    Cells,
    Numbers,
    Sides,
    around,
    cells_of,
    checked_sides,
    sides_in_words,
    steps_between,
    watcher,
    within_steps,
)
from sapper._bridge.engine import PLAYER_BUDGET, Engine
from sapper._bridge.padding import Padding
from sapper._core import COMPLETE, Logic
from sapper.errors import ImpossiblePosition
from sapper.position import Position

_Item = TypeVar("_Item")

_NAMED_CLUES = 8
_WIDEST_SEARCH = 32
# The work allowed on dropping the clues that a clash with the total does not need: under a second.
_TRIMMING_BUDGET = 30_000_000
_WORK_A_CELL = 20
_MOST_TRIMMED = 2_000
# Nobody types or photographs a part that is larger.
_LARGEST_PART = 40_000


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
    engine: Engine, logic: Logic, padding: Padding, trust_flags: bool
) -> ImpossiblePosition:
    """The error for a position that `logic` has just found impossible."""
    too_few_mines = not engine.known.clash and (padding.whole.mines or 0) < logic.total_bounds()[1]
    error = _clash(engine, logic, padding, trust_flags)
    if not too_few_mines and (sides := _sides_that_mend(padding.part, trust_flags)):
        remedy = f"it does fit as part of a larger board, cut off at the {sides_in_words(sides)}"
        error.args, error.fits_cut_off = (f"{error}; {remedy}",), sides
    return error


def _sides_that_mend(position: Position, trust_flags: bool) -> Sides:
    """Sides with which, cut off, some layout fits, and none to spare; or none if there are none."""

    def fits(sides: Sequence[str]) -> bool:
        cut_off = checked_sides([*sides, *position.cut_off])
        whole = Padding(position._but(cut_off=cut_off)).whole
        engine = Engine(whole.width, whole.height)  # Sizes tried once are not worth keeping.
        engine.meter.begin(watcher())
        engine.load(whole, trust_flags)
        logic = engine.logic(COMPLETE, PLAYER_BUDGET)
        logic.exhaust()
        return not (logic.impossible or logic.too_hard)

    if position.clues.size > _LARGEST_PART or not fits(SIDES):
        return ()
    return checked_sides([*irreducible(SIDES, fits), *position.cut_off])


def _clash(engine: Engine, logic: Logic, padding: Padding, trust_flags: bool) -> ImpossiblePosition:
    position = padding.whole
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
        return ImpossiblePosition(message, _against_the_total(engine, position, flags), True)

    place = engine.locate(engine.known.clash)
    clues = padding.shown(_clashing_clues(position, flags, place))
    position, place = padding.part, padding.in_part(place)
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


def _against_the_total(engine: Engine, position: Position, flags: Cells) -> Cells:
    """Clues that rule the total out. There are none if it is more than the covered cells hold."""
    covered = position.covered
    clues = cells_of((position.clues >= 0) & (around(covered) > 0))
    limit = engine.meter.spent + _TRIMMING_BUDGET

    def clash(kept: list[Cell]) -> bool:
        nonlocal limit
        limit -= _WORK_A_CELL * covered.size  # Loading a position is not metered.
        affordable = engine.meter.spent < limit
        return affordable and _no_layout(engine, position.clues, kept, flags, position.mines)

    return tuple(irreducible(clues, clash) if len(clues) <= _MOST_TRIMMED else clues)


def _no_layout(
    engine: Engine, numbers: Numbers, clues: list[Cell], flags: Iterable[Cell], total: int | None
) -> bool:
    """Whether these clues clash, with every other number withheld."""
    grid = np.where(numbers == COVERED, COVERED, NUMBERLESS).astype(np.int8)
    for clue in clues:
        grid[clue] = numbers[clue]
    logic = engine.logic(COMPLETE, PLAYER_BUDGET)
    engine.load(Position._adopt(grid, total, tuple(flags)), trust_flags=True)
    logic.exhaust()
    return logic.impossible


def _clashing_clues(position: Position, flags: Cells, place: Cell) -> Cells:
    """Looks in ever wider windows around the place where the clash came to light."""
    radius = 2
    while radius <= _WIDEST_SEARCH:
        if clues := _clash_in_window(position, flags, place, radius):
            return clues
        radius *= 2
    return ()


def _clash_in_window(position: Position, flags: Cells, place: Cell, radius: int) -> Cells:
    rows, columns = within_steps(place, radius + 1)
    top, left, window = rows.start, columns.start, position.clues[rows, columns]
    height, width = window.shape

    def distance(cell: Cell) -> int:
        return steps_between((cell[0] + top, cell[1] + left), place)

    mines = [(row - top, column - left) for row, column in flags]
    mines = [(row, column) for row, column in mines if 0 <= row < height and 0 <= column < width]
    # The window's rim is there only to give these clues all their neighbours.
    near = sorted((c for c in cells_of(window >= 0) if distance(c) <= radius), key=distance)
    with Engine.borrow(width, height) as engine:

        def clash(clues: list[Cell]) -> bool:
            return _no_layout(engine, window, clues, mines, None)

        found = irreducible(near, clash) if clash(near) else []
    return tuple(sorted((row + top, column + left) for row, column in found))
