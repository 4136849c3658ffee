"""Counts a stack of positions, or weighs a move in each, without returning to Python."""

from typing import Any

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.libc.math import NAN
from cython.cimports.libc.string import memcpy
from cython.cimports.sapper._core.base.grid import kind_of
from cython.cimports.sapper._core.base.terms import MINE, SAFE, UNDECIDED
from cython.cimports.sapper._core.count.verdict_terms import PROVEN_SAFE
from cython.cimports.sapper._core.count.verdicts import even_share

from sapper._core.base.buffers import Buffer, floats, octets
from sapper._core.base.grid import Grid
from sapper._core.count.logic import Logic
from sapper._core.count.verdicts import CellJudge
from sapper._core.deduce.knowledge import Knowledge


def count_many(
    logic: Logic,
    clues: Any,
    totals: Buffer[int],
    chances: Any,
    counted: Buffer[int],
) -> i32:
    """Writes each position's chances, with NaN on its open cells, and whether it was counted."""
    index: i32
    with cython.nogil:
        for index in range(clues.shape[0]):
            logic.known.load(clues[index], totals[index])
            while logic.step() and not logic.counted:
                pass
            counted[index] = logic.counted and not logic.impossible
            if counted[index]:
                logic.counter.write_chances(chances[index])
            else:
                _write_estimates(logic.known, chances[index])
            logic.known.meter.spend(logic.known.grid.cells)
    return 0


def _write_estimates(known: Knowledge, chances: Buffer[float]) -> i32:
    """What was proven, and on the other cells an even share of the mines that are left."""
    density: f64 = even_share(known)
    row: i32
    column: i32
    for row in range(known.grid.height):
        for column in range(known.grid.width):
            state: i32 = known.state[known.grid.cell(row, column)]
            proven: f64 = 1 if state == MINE else 0 if state == SAFE else NAN
            chances[row, column] = density if state == UNDECIDED else proven
    return 0


class MoveWeigher:
    """Judges the moves in games on one grid, and counts only for those that are guesses.

    What is proven stays proven, so `states` keeps each game's from when it was last examined.
    `verdicts`, `risks`, `least` (the safest cell's risk) and `exact` are of each game's last guess.
    """

    def __init__(self, games: i32, grid: Grid, total: i32) -> None:
        self.grid, self.total = grid, total
        self.states = octets(games, grid.size)
        self.verdicts = octets(games)
        self.risks = floats(games)
        self.least = floats(games)
        self.exact = octets(games)

    def weigh(
        self, judge: CellJudge, clues: Any, games: Buffer[int], places: Buffer[int], guessed: Any
    ) -> i32:
        """Lists in `guessed` the games whose move is a guess, and returns how many they are."""
        guesses: i32 = 0
        index: i32
        self.clues = clues
        with cython.nogil:
            for index in range(games.shape[0]):
                game: i32 = games[index]
                row: i32 = places[index] // self.grid.width
                cell: i32 = self.grid.cell(row, places[index] % self.grid.width)
                if not self._is_plainly_safe(game, cell):
                    guessed[guesses] = game
                    guesses += self._is_guess(judge, game, cell)
        return guesses

    def _is_plainly_safe(self, game: i32, cell: i32) -> bool:
        """Whether it was proven safe, or is beside a clue whose mines were all proven."""
        direction: i32
        if self.states[game, cell] != UNDECIDED:
            return self.states[game, cell] == SAFE
        clues = cython.address(self.clues[game, 0, 0])
        kind = kind_of(self.grid, cell)
        for direction in range(kind.count):
            near: i32 = cell + kind.steps[direction]
            place: i32 = self.grid.place(near)
            if place >= 0 and clues[place] >= 0 and clues[place] == self._mines_around(game, near):
                return True
        return False

    def _mines_around(self, game: i32, cell: i32) -> i32:
        mines: i32 = 0
        direction: i32
        kind = kind_of(self.grid, cell)
        for direction in range(kind.count):
            mines += self.states[game, cell + kind.steps[direction]] == MINE
        return mines

    def _is_guess(self, judge: CellJudge, game: i32, cell: i32) -> bool:
        judge.known.load(self.clues[game], self.total)
        judge.reason_about(cell)
        states = cython.address(judge.known.state[0])
        memcpy(cython.address(self.states[game, 0]), states, self.grid.size)
        judge.known.meter.spend(judge.known.grid.cells)
        verdict: i32 = judge.verdict(cell)
        if verdict == PROVEN_SAFE:
            return False
        self.verdicts[game] = verdict
        self.risks[game] = judge.risk(cell)
        self.least[game] = judge.least_risk()
        self.exact[game] = judge.logic.counted
        return True
