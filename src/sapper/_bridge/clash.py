"""Says why no layout fits a position."""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress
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
    cells_of,
    checked_sides,
    sides_in_words,
    watcher,
)
from sapper._bridge.engine import PLAYER_BUDGET, Engine
from sapper._bridge.padding import Padding
from sapper._core import COMPLETE, Logic
from sapper.errors import ImpossiblePosition
from sapper.position import Position
from sapper.topology import Topology

_Item = TypeVar("_Item")

_NAMED_CLUES = 8
_WIDEST_SEARCH = 32
_LARGEST_WINDOW = 5_000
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
    # More room mends neither a total that is too low nor a clash away from the sides.
    at_a_side = error.uses_total or any(_is_at_a_side(clue, padding.part) for clue in error.clues)
    if at_a_side and not too_few_mines and (sides := _sides_that_mend(padding.part, trust_flags)):
        example = f"such as one cut off at the {sides_in_words(sides)}"
        remedy = f"it does fit as part of a larger board, {example}"
        error.args, error.fits_cut_off = (f"{error}; {remedy}",), sides
    return error


def _is_at_a_side(cell: Cell, position: Position) -> bool:
    """Whether the cell lies along a side that is taken for an edge."""
    row, column = cell
    touches = row == 0, column == position.width - 1, row == position.height - 1, column == 0
    return any(side not in position.cut_off for side in compress(SIDES, touches))


def _sides_that_mend(position: Position, trust_flags: bool) -> Sides:
    """Sides with which, cut off, some layout fits, and none to spare; or none if there are none."""

    def fits(sides: Sequence[str]) -> bool:
        cut_off = checked_sides([*sides, *position.cut_off])
        whole = Padding(position._but(cut_off=cut_off)).whole
        engine = Engine(whole.topology)  # Sizes tried once are not worth keeping.
        engine.meter.begin(watcher())
        engine.load(whole, trust_flags)
        logic = engine.logic(COMPLETE, PLAYER_BUDGET)
        logic.exhaust()
        return not (logic.impossible or logic.too_hard)

    if not position.topology.is_plain or position.clues.size > _LARGEST_PART or not fits(SIDES):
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
    clues = cells_of((position.clues >= 0) & (position.topology.around(covered) > 0))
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
    engine.load(
        Position._adopt(grid, total, tuple(flags), topology=engine.topology), trust_flags=True
    )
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
    """The window is a graph of its own, whose cell (0, i) is the i-th nearest to the place."""
    rings = _rings(position.topology, place, radius + 1)
    cells = [cell for ring in rings for cell in ring]
    index_of = {cell: index for index, cell in enumerate(cells)}
    links = (position.topology.neighbours(cell) for cell in cells)
    window = Topology.from_neighbours(
        [index_of[c] for c in near if c in index_of] for near in links
    )
    numbers = np.array([[position.clues[cell] for cell in cells]])
    mines = [(0, index_of[flag]) for flag in flags if flag in index_of]
    # The last ring is there only to give these clues all their neighbours.
    inner = list(cells_of(numbers[:, : len(cells) - len(rings[-1])] >= 0))
    engine = Engine(window)  # It will not be met again, so it is not worth keeping.
    engine.meter.begin(watcher())

    def clash(clues: list[Cell]) -> bool:
        return _no_layout(engine, numbers, clues, mines, None)

    found = irreducible(inner, clash) if clash(inner) else []
    return tuple(sorted(cells[index] for _, index in found))


def _rings(topology: Topology, centre: Cell, steps: int) -> list[list[Cell]]:
    """The cells at each distance up to so many steps, or until the window is large."""
    rings, seen = [[centre]], {centre}
    while len(rings) <= steps and len(seen) < _LARGEST_WINDOW:
        ring = {near for cell in rings[-1] for near in topology.neighbours(cell)} - seen
        rings.append(sorted(ring))
        seen |= ring
    return rings
