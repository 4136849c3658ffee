"""Asks the engine whether what was read can be a position."""

from collections.abc import Collection
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from sapper._base import (
    COVERED,
    SIDES,
    Cell,
    Cells,
    Mask,
    Numbers,
    cells_of,
    checked_sides,
    margins_of,
)
from sapper.errors import BudgetExceeded, ImpossiblePosition
from sapper.formats._squares import around
from sapper.formats.pictures._network import BLANK
from sapper.position import Position
from sapper.solver import Deduction, deduce

Symbols = NDArray[np.intp]
# The sides beyond which the board may go on.
Sides = Collection[str]

BUDGET = 200_000
_MOST_FILLED_IN = 12


def clues_of(symbols: Symbols, zeros: Mask | None = None) -> Numbers:
    """Blank cells count as covered, but for the `zeros`."""
    clues = np.where(symbols < BLANK - 1, symbols, COVERED).astype(np.int8)
    if zeros is not None:
        clues[zeros] = 0
    return clues


def _deduced(clues: Numbers, sides: Sides, mines: int | None = None) -> Deduction:
    """As far as the budget reaches."""
    try:
        part = Position._adopt(clues.copy(), mines, cut_off=checked_sides(sides))
        return deduce(part, budget=BUDGET)
    except BudgetExceeded as error:
        return Deduction(error.safe, error.mines)


def room_for_mines(clues: Numbers, sides: Sides) -> Numbers:
    """How many neighbours of each cell may hold a mine."""
    (top, bottom), (left, right) = margins_of(sides)
    height, width = clues.shape
    covered = np.ones((top + height + bottom, left + width + right), bool)
    shown = slice(top, top + height), slice(left, left + width)
    covered[shown] = clues == COVERED
    return around(covered)[shown]


def along(sides: Sides, shape: tuple[int, ...]) -> Mask:
    """The outer cells of these sides."""
    outer = np.zeros(shape, bool)
    for side in sides:
        np.rot90(outer, SIDES.index(side))[0] = True
    return outer


def short(clues: Numbers, sides: Sides) -> Mask:
    """The numbers that have too few covered neighbours."""
    return clues > room_for_mines(clues, sides)


def clash(clues: Numbers, sides: Sides = (), mines: int | None = None) -> Cells | None:
    """Some clues that no layout fits, or None if all is well."""
    if (lacking := short(clues, sides)).any():
        row, column = np.argwhere(lacking)[0].tolist()
        return ((row, column),)
    try:
        _deduced(clues, sides, mines)
    except ImpossiblePosition as error:
        return error.clues
    return None


def count_clashes(clues: Numbers, sides: Sides, most: int) -> int:
    """How many times some clues must be covered up until the rest fit.

    The engine is asked only until the count is `most`.
    """
    lacking = short(clues, sides)
    count = int(lacking.sum())
    clues = np.where(lacking, COVERED, clues).astype(np.int8)
    while count < most and (cells := clash(clues, sides)):
        for cell in cells:
            clues[cell] = COVERED
        count += 1
    return count


def proven(clues: Numbers, sides: Sides = ()) -> tuple[set[Cell], set[Cell]]:
    """The safe cells and the mines."""
    found = _deduced(clues, sides)
    return set(found.safe), set(found.mines)


def mostly_among(cells: Mask, others: set[Cell]) -> bool:
    return bool(2 * len(others.intersection(cells_of(cells))) >= cells.sum())


def filled_in(clues: Numbers, unread: Mask, sides: Sides) -> Numbers:
    """Works out the number on each of these open cells, where only one fits."""
    for cell in cells_of(unread)[:_MOST_FILLED_IN]:
        trials = (changed(clues, cell, clue) for clue in range(9))
        fitting = list(islice((trial for trial in trials if clash(trial, sides) is None), 2))
        if len(fitting) == 1:
            clues = fitting[0]
    return clues


def changed(clues: Numbers, cells: Cell | Mask, clue: int) -> Numbers:
    clues = clues.copy()
    clues[cells] = clue
    return clues
