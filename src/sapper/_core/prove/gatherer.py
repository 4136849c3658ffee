"""Finds the ways to prove a cell on its rung of the coach's ladder."""

from collections.abc import Iterable
from typing import Any

import cython
from cython import int as i32
from cython.cimports.sapper._core.prove.clues import Near, holds
from cython.cimports.sapper._core.prove.gatherer import NO_CLUE

from sapper._core.base.buffers import Buffer
from sapper._core.prove.clues import Clues, Facts, Reason


class Option:
    """A way to prove some cells. Most are never chosen, so an easy one has no `reason` at first.

    An easy one has one or two `clues`. The `mine_clue` proves mines, and any other safe cells.
    `proves` has the cells that it is wanted for, and `waiting` its premises that need a proof.
    """

    missing: int  # How many of those have none yet.
    clues: list[int]

    def __init__(self, clue_count: i32) -> None:
        self.clue_count = clue_count
        self.effort = 2 * clue_count - 1  # A pair is about as hard to see as three single clues.
        self.mine_clue = NO_CLUE
        self.has_premises = False
        self.waiting: list[int] = []
        self.proves: list[int] = []
        self.reason: Reason | None = None


class Gatherer:
    """`options` holds those that are wanted so far.

    A rung is one reason, or else the methods that made it. The cells of rung 0 need no proof.
    """

    def __init__(
        self, clues: Clues, ranks: Buffer[int], mines: Buffer[int], rungs: list[Any]
    ) -> None:
        self.clues, self.rungs = clues, rungs
        self.ranks = ranks
        self.mines = mines
        self.options: list[Option] = []
        self.made: dict[object, Option] = {}

    def gather(self, places: Iterable[int]) -> set[int]:
        """Adds the options for these cells, and returns the cells that those wait for."""
        wanted: set[int] = set()
        option: Option
        for place in places:
            rank: i32 = self.ranks[cython.cast(i32, place)]
            rung = self.rungs[rank]
            if isinstance(rung, Reason):
                options = [self._hard_option(rung)]
            else:
                options = self._easy_options(place, rank, "subset" in rung)
            for option in options:
                if not option.proves:
                    self.options.append(option)
                option.proves.append(place)
                for premise in option.waiting:
                    wanted.add(premise)
        return wanted

    def reason_of(self, option: Option) -> Reason:
        if option.reason is not None:
            return option.reason
        board = self.clues.board
        clues, premises = [], []
        cells: Facts = {}
        side: i32
        index: i32
        for side in range(option.clue_count):
            clues.append(board.cell_at(option.clues[side]))
            own: Near = self._own_cells(option, side)
            for index in range(own.count):
                cell = board.cell_at(own.places[index])
                if self._is_premise(option, side, own.places[index]):
                    premises.append(cell)
                else:
                    cells[cell] = option.clues[side] == option.mine_clue
        return Reason(tuple(clues), False, tuple(premises), cells)

    def _hard_option(self, reason: Reason) -> Option:
        if reason not in self.made:
            option = Option(len(reason.clues) + reason.uses_total)
            option.reason = reason
            for cell in reason.premises:
                place: i32 = self.clues.board.place_of(cell)
                if self.ranks[place]:
                    option.waiting.append(place)
            self.made[reason] = option
        return self.made[reason]

    def _easy_options(self, place: i32, rank: i32, by_pairs: bool) -> list[Option]:
        clues: Near = self.clues.near(place)
        options = []
        index: i32
        other: i32
        for index in range(clues.count):
            if self._is_finished(clues.places[index], rank):
                option = self._option(rank, clues.places[index], NO_CLUE, self.mines[place] != 0)
                if not option.has_premises:  # This cannot be bettered.
                    return [option]
                options.append(option)
        # A pair must share all that stays unproven, and two cells at least or it is no pair.
        for index in range(clues.count if by_pairs else 0):
            clue: i32 = clues.places[index]
            unproven = self._from_rung(clue, rank + 1)
            for other in self.clues.sharing(self._from_rung(clue, rank)):
                is_apart: cython.bint = not holds(cython.address(clues), other)
                if is_apart and self._from_rung(other, rank + 1) == unproven:
                    options.append(self._option(rank, clue, other, self.mines[place] != 0))
        return options

    def _option(self, rank: i32, clue: i32, other: i32, mine: bool) -> Option:
        """It is made once for each rung, since a step can serve only one."""
        key: object = (rank, other, clue) if mine else (rank, clue, other)
        option: Option | None = self.made.get(key)
        if option is None:
            option = Option(1 if other == NO_CLUE else 2)
            option.clues[0] = clue if other == NO_CLUE else min(clue, other)
            option.clues[1] = max(clue, other)
            option.mine_clue = clue if mine else other
            self._add_premises(option)
            self.made[key] = option
        return option

    def _add_premises(self, option: Option) -> i32:
        side: i32
        index: i32
        for side in range(option.clue_count):
            own: Near = self._own_cells(option, side)
            for index in range(own.count):
                if self._is_premise(option, side, own.places[index]):
                    option.has_premises = True
                    if self.ranks[own.places[index]]:
                        option.waiting.append(own.places[index])
        return 0

    def _own_cells(self, option: Option, side: i32) -> Near:
        """The cells around one of an option's clues that the other does not touch."""
        cells: Near = self.clues.near(option.clues[side])
        if option.clue_count == 1:
            return cells
        shared: Near = self.clues.near(option.clues[1 - side])
        kept: i32 = 0
        index: i32
        for index in range(cells.count):
            cells.places[kept] = cells.places[index]
            kept += not holds(cython.address(shared), cells.places[index])
        cells.count = kept
        return cells

    def _is_premise(self, option: Option, side: i32, place: i32) -> bool:
        """Whether a clue's own cell is not of the kind that the clue proves."""
        return bool(self.mines[place] != (option.clues[side] == option.mine_clue))

    def _is_finished(self, clue: i32, rank: i32) -> bool:
        """Whether this rung and those below it decide all the cells around a clue."""
        cells: Near = self.clues.near(clue)
        index: i32
        for index in range(cells.count):
            if self.ranks[cells.places[index]] > rank:
                return False
        return True

    def _from_rung(self, clue: i32, rank: i32) -> list[int]:
        """The cells around a clue that the rungs below `rank` leave undecided."""
        cells: Near = self.clues.near(clue)
        return [cells.places[i] for i in range(cells.count) if self.ranks[cells.places[i]] >= rank]
