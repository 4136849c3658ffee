"""Self-play that writes down its positions, for `training/` to learn their value from."""

from typing import Any

import cython
import numpy as np
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.libc.string import memcpy
from cython.cimports.sapper._core.base.terms import BY_GUESS, BY_SINGLE, NUMBER_BITS, UNCOVERED
from cython.cimports.sapper._core.learn.recorder import LAST_STEP, PLAYED_STEP, RANDOM_STEP
from cython.cimports.sapper._core.search.features import FEATURES, ROW_BYTES

from sapper._core.base.buffers import floats, grown, octets
from sapper._core.base.stack import Stack
from sapper._core.deal.board_source import BoardSource
from sapper._core.learn.playout import Playout
from sapper._core.search.encoder import Encoder

STEPS = ("played", "random", "last")


class Recorder:
    """Positions are recorded as the search meets them: cell by cell while few cells are safe."""

    def __init__(self, game: Playout) -> None:
        self.game = game
        self.known = game.known
        self.encoder = Encoder(game.player.lookahead.summary)
        self.features = floats(1024, FEATURES, kind="float32")
        self.survivals = floats(1024, kind="float32")
        self.rows = octets(1024, ROW_BYTES)
        self.groups = Stack()
        self.sizes = Stack()
        self.steps = Stack()

    def record(self, source: BoardSource, seed: u64, game: i32, start: i32) -> dict[str, Any]:
        """One game's arrays, which are empty if a position in it was too hard to count.

        A position has its `features`, a number of `groups`, and the kind of step that follows it.
        A group has one of the `sizes`, and that many `rows`. A step's survival is the chance of
        getting to the next position or, after the last, of winning.
        """
        self.row_count = self.stride = self.groups.size = self.sizes.size = self.steps.size = 0
        with cython.nogil:
            self.game.deal(source, seed, game, start)
            self._play()
        return {
            "features": np.array(self.features[: self.steps.size]),
            "survivals": np.array(self.survivals[: self.steps.size]),
            "steps": np.array(self.steps.array()),
            "groups": np.array(self.groups.array()),
            "sizes": np.array(self.sizes.array()),
            "rows": np.array(self.rows[: self.row_count]),
        }

    def _play(self) -> i32:
        step: i32 = PLAYED_STEP
        while step != LAST_STEP:
            if not self._count():
                self.row_count = self.groups.size = self.sizes.size = self.steps.size = 0
                break
            self._write()
            self.game.survival = 1
            if not self.known.undecided:
                step = LAST_STEP
            else:
                step = self._play_safe_cells() if self.encoder.safe_cells else self._guess()
            self.survivals[self.steps.size] = self.game.survival
            self.steps.push(step)
        return 0

    def _count(self) -> bool:
        while self.game.player.logic.step() and not self.game.player.logic.counted:
            pass
        return self.game.player.logic.counted

    def _play_safe_cells(self) -> i32:
        """While many cells are safe, each step opens twice as many as the last."""
        safe_cells: i32 = self.encoder.safe_cells
        if safe_cells <= 3 and (self.stride < 24 or self.game.rng.below(2)):
            self._open_one(self.encoder.next_cells[0])
            return PLAYED_STEP
        longest: i32 = max(self.known.grid.cells // 12, 8)
        self.stride = min(max(2 * self.stride, 1 + self.game.rng.below(safe_cells + 2)), longest)
        for _ in range(self.stride):
            cell: i32 = self.game.player.proven_move()
            if not cell:
                break
            self.game.referee.open(cell, BY_SINGLE)
        return PLAYED_STEP

    def _guess(self) -> i32:
        """Some guesses are random, so that the rivals' outcomes are learned too."""
        self.stride = 0
        if not self.game.play_proven():
            return LAST_STEP
        step: i32 = PLAYED_STEP
        cell: i32 = self.game.player.forced_guess()
        if not cell and self.game.finish_exactly():
            return LAST_STEP
        if not cell:
            cell = self.game.player.weighed_guess()
            other: i32 = self._random_guess() if self.game.rng.below(5) < 2 else cell
            if other != cell:
                cell, step = other, RANDOM_STEP
        self.game.make_safe(cell)
        self._open_one(cell)
        return step

    def _random_guess(self) -> i32:
        self._count()  # The look-ahead has changed the chances.
        self.game.player.lookahead.shortlist()
        index: i32 = self.game.rng.below(self.game.player.lookahead.count)
        self.game.player.risk = 1 - self.game.player.lookahead.safeties[index]
        return self.game.player.lookahead.cells[index]

    def _open_one(self, cell: i32) -> i32:
        """As in the search, a zero does not spread: the cells around it are only proven safe."""
        self.game.field.content[cell] |= UNCOVERED
        self.game.field.safe_left -= 1
        number: i32 = self.game.field.content[cell] & NUMBER_BITS
        self.known.reveal(cell, number, BY_GUESS)
        if not number:
            self.known.prove_around(cell, self.known.around[cell], False, BY_SINGLE)
        return 0

    def _write(self) -> i32:
        index: i32
        self.encoder.begin()
        self.encoder.encode()
        position: i32 = self.steps.size
        size: i32 = self.encoder.cells.size
        if position == self.survivals.shape[0] or self.row_count + size >= self.rows.shape[0]:
            with cython.gil:
                self.features = grown(self.features, position + 1)
                self.survivals = grown(self.survivals, position + 1)
                self.rows = grown(self.rows, self.row_count + size + 1)
        memcpy(cython.address(self.features[position, 0]), self.encoder.features, 4 * FEATURES)
        rows: cython.p_uchar = cython.address(self.encoder.rows[0, 0])
        memcpy(cython.address(self.rows[self.row_count, 0]), rows, size * ROW_BYTES)
        self.row_count += size
        for index in range(self.encoder.group_sizes.size):
            self.sizes.push(self.encoder.group_sizes.items[index])
        return self.groups.push(self.encoder.group_sizes.size)
