"""Gives a step the name that players know it by.

Patterns go by need: a clue's number less the known mines around it. Two clues of a 1-2-1 or of a
1-2-2-1 are enough to prove a cell, so a pair is named after the row of clues in which it stands.
"""

from collections.abc import Callable, Collection, Iterator
from itertools import combinations, permutations
from typing import NamedTuple

from sapper._base import Cell, Cells
from sapper.coach.proofs._english import number
from sapper.coach.proofs._view import View

# A clue's undecided cells, and the mines that it needs among them.
Remaining = Callable[[Cell], tuple[Collection[Cell], int]]


class Shape(NamedTuple):
    name: str
    clues: Cells
    reduced: bool
    title: str


class _Clue(NamedTuple):
    cell: Cell
    cells: frozenset[Cell]
    need: int


def recognise(view: View, clues: Cells, uses_total: bool, remaining: Remaining) -> Shape:
    """The most specific pattern of a step that takes the total or several clues, none spare."""
    if uses_total:
        return Shape("mine count", tuple(sorted(clues)), False, "The mine count.")
    finder = _Finder(view, remaining)
    used = sorted(map(finder.clue, clues), key=lambda clue: (clue.need, len(clue.cells)))
    name, shape = finder.of_pair(*used) if len(used) == 2 else (finder.of_several(used), used)
    reduced = any(clue.need != view.number(clue.cell) for clue in shape)
    words = f"A chain of {number(len(used))} numbers" if name == "chain" else f"A {name}"
    if name in ("1-1", "1-2") and (needs := f"{used[0].need}-{used[1].need}") != name:
        words += f" in the form of a {needs}"
    return Shape(name, tuple(sorted(clue.cell for clue in shape)), reduced, _title(words, reduced))


def shape_of_one(view: View, clue: Cell, need: int) -> Shape:
    if not need:
        return Shape("all-safe", (clue,), False, "All-safe.")
    reduced = need != view.number(clue)
    return Shape("all-mines", (clue,), reduced, _title("All-mines", reduced))


def patterns_around(view: View, cell: Cell, remaining: Remaining) -> Iterator[str]:
    """The patterns of two or three clues in which this one needs the most, and is in the middle."""
    finder = _Finder(view, remaining)
    large = finder.clue(cell)
    others = [finder.clue(other) for other in view.sharing_two(large.cells) if other != cell]
    for small in others:
        more = large.need - small.need
        if len(large.cells - small.cells) == more if more else small.cells < large.cells:
            yield finder.of_pair(small, large)[0]
    for first, second in combinations(others, 2):
        if name := finder.of_three(first, large, second):
            yield name


def _title(words: str, reduced: bool) -> str:
    return f"{words}, once the known mines are taken off." if reduced else f"{words}."


class _Finder:
    def __init__(self, view: View, remaining: Remaining) -> None:
        self._view, self._remaining = view, remaining

    def clue(self, cell: Cell) -> _Clue:
        cells, need = self._remaining(cell)
        return _Clue(cell, frozenset(cells), need)

    def of_pair(self, small: _Clue, large: _Clue) -> tuple[str, list[_Clue]]:
        pair, shared = [small, large], small.cells & large.cells
        if self._view.has_walls and (ahead := _straight_step(small.cell, large.cell)):
            if row := self._row_along_a_wall(small, large, ahead):
                return "-".join(str(clue.need) for clue in row), row
            if small.need == large.need and shared == set(_flanks(large.cell, ahead)):
                return "hole", pair
        # The three cells that two clues share are in a line only if that line runs between them.
        if len(shared) == 3 and large.cell in self._view.position.topology.neighbours(small.cell):
            return "triangle", pair
        return "1-1" if small.need == large.need else "1-2", pair

    def _row_along_a_wall(self, one: _Clue, two: _Clue, ahead: Cell) -> list[_Clue] | None:
        """The 1-2-1 or the 1-2-2-1 that begins with these two."""
        if (one.need, two.need) != (1, 2):
            return None
        for side in _flanks((0, 0), ahead):
            row = [one, two]
            while len(row) < 4 and row[-1].need == 2 and _faces_wall(row[-1], side):
                following = _moved(row[-1].cell, ahead)
                if following not in self._view.touching(_moved(following, side)):  # It is no clue.
                    break
                row.append(self.clue(following))
            if len(row) > 2 and row[-1].need == 1:
                return row
        return None

    def of_several(self, clues: list[_Clue]) -> str:
        names = (self.of_three(*order) for order in permutations(clues)) if len(clues) == 3 else ()
        return next(filter(None, names), "chain")

    def of_three(self, first: _Clue, middle: _Clue, second: _Clue) -> str | None:
        if first.cells & second.cells & middle.cells:
            return None
        needs = first.need, middle.need, second.need
        if needs == (1, 2, 1) and middle.cells < first.cells | second.cells:
            return "1>2<1"
        if self._view.has_walls and _is_outer_corner(first, middle, second):
            if needs == (1, 3, 1):
                return "1-3-1 corner"
            if needs == (2, 2, 2) and len(first.cells) == len(second.cells) == 3:
                return "2-2-2 corner"
        return None


def _moved(cell: Cell, step: Cell) -> Cell:
    return cell[0] + step[0], cell[1] + step[1]


def _straight_step(start: Cell, end: Cell) -> Cell | None:
    """The step from one cell to another with which it shares a side."""
    step = end[0] - start[0], end[1] - start[1]
    return step if abs(step[0]) + abs(step[1]) == 1 else None


def _flanks(cell: Cell, ahead: Cell) -> tuple[Cell, Cell]:
    """The cells to the left and to the right of one, looking ahead."""
    return _moved(cell, (ahead[1], ahead[0])), _moved(cell, (-ahead[1], -ahead[0]))


def _faces_wall(clue: _Clue, side: Cell) -> bool:
    """Whether its cells are just the three on one side."""
    facing = _moved(clue.cell, side)
    return clue.cells == {facing, *_flanks(facing, side)}


def _is_outer_corner(first: _Clue, middle: _Clue, second: _Clue) -> bool:
    """Whether the middle clue has two cells with each of the others, and the diagonal one alone."""
    steps = _straight_step(first.cell, middle.cell), _straight_step(second.cell, middle.cell)
    if not (steps[0] and steps[1]):
        return False
    own = middle.cells - first.cells - second.cells
    diagonal = _moved(_moved(middle.cell, steps[0]), steps[1])
    shares = [len(middle.cells & clue.cells) for clue in (first, second)]
    return own == {diagonal} and shares == [2, 2]
