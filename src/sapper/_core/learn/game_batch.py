"""Many games of one size, whose moves come from outside."""

from typing import Any

import cython
import numpy as np
from cython import int as i32
from cython.cimports.libc.string import memcpy, memset

from sapper._core.base.buffers import Buffer, ints, octets, words
from sapper._core.deal.board_source import BoardSource
from sapper._core.game.minefield import Minefield


class GameBatch:
    """One `field` applies the rules, to each game's row of `contents` in turn.

    A game that is not `laid` gets, at its first move, board number `numbers[game]` of
    `seeds[game]`. A place is `row * width + column`, and the caller has checked it.
    """

    def __init__(self, field: Minefield, source: BoardSource, count: i32) -> None:
        self.field = field
        self.source = source
        self.contents: Any = octets(count, field.grid.size)
        self.mines: Any = octets(count, field.grid.area)
        self.clues: Any = ints(count, field.grid.height, field.grid.width, kind="int8")
        self.laid = octets(count)
        self.totals = ints(count)
        self.safe_left = ints(count)
        self.exploded = ints(count)
        self.outcomes = ints(count, kind="int8")
        self.seeds = words(count)
        self.numbers = words(count)
        for game in range(count):
            self.cover(game)

    def cover(self, game: i32) -> i32:
        """Takes a game back to before its mines were laid."""
        memset(cython.address(self.clues[game, 0, 0]), -1, self.field.grid.area)
        memset(cython.address(self.mines[game, 0]), 0, self.field.grid.area)
        self.field.write_holes(self.clues[game])
        self.totals[game] = self.source.dealer.mines
        self.laid[game] = self.outcomes[game] = self.exploded[game] = 0
        return 0

    def lay(self, game: i32, layout: Buffer[int]) -> i32:
        """Gives a covered game its mines."""
        self._turn_to(game)
        self.field.lay(layout)
        memcpy(cython.address(self.mines[game, 0]), cython.address(layout[0]), layout.shape[0])
        self.totals[game] = self.field.mines
        self.laid[game] = True
        return self._keep(game)

    def restore(self, game: i32) -> i32:
        """Works out a laid game's row of `contents` from its `mines` and its `clues`."""
        self._turn_to(game)
        self.field.lay(self.mines[game])
        self.field.uncover(np.asarray(self.clues[game]) >= 0)
        return 0

    def open(self, game: i32, place: i32) -> bool:
        """Makes a move, unless the game is over. False if its board cannot be dealt."""
        row: i32 = place // self.field.grid.width
        column: i32 = place % self.field.grid.width
        index: i32
        if not self.laid[game]:
            if not self.source.deal(self.seeds[game], self.numbers[game], row, column):
                return False
            self.lay(game, self.source.dealer.layout)
        if self.outcomes[game]:
            return True
        self._turn_to(game)
        self.field.open(self.field.grid.cell(row, column))
        for index in range(self.field.revealed.size):
            cell: i32 = self.field.revealed.items[index]
            row, column = self.field.grid.row(cell), self.field.grid.column(cell)
            self.clues[game, row, column] = self.field.shown(cell)
        self._keep(game)
        return True

    def open_each(self, games: Buffer[int], places: Buffer[int]) -> bool:
        """`open` for each of some games, without the GIL."""
        done: i32 = 0
        with cython.nogil:
            while done < games.shape[0] and self.open(games[done], places[done]):
                done += 1
        return done == games.shape[0]

    def _turn_to(self, game: i32) -> i32:
        self.field.content = self.contents[game]
        self.field.safe_left = self.safe_left[game]
        self.field.exploded = self.exploded[game]
        return 0

    def _keep(self, game: i32) -> i32:
        self.safe_left[game] = self.field.safe_left
        self.exploded[game] = self.field.exploded
        self.outcomes[game] = self.field.outcome()
        return 0
