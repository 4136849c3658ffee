"""Deals and plays many games without returning to Python."""

import cython
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.sapper._core.base.terms import METHOD_COUNT

from sapper._core.base.buffers import Buffer
from sapper._core.deal.board_source import BoardSource
from sapper._core.game.referee import Referee


def play_batch(
    source: BoardSource,
    referee: Referee,
    seed: u64,
    first: u64,
    start: i32,
    won: Buffer[int],
    guesses: Buffer[int],
    traces: Buffer[int],
    decided_by: Buffer[int],
) -> i32:
    """Plays a game for each item of `won`, from game number `first`, and returns how many.

    That falls short only if a board cannot be dealt. `start` is `row * width + column`, or -1
    for a random one.
    """
    played: i32 = 0
    method: i32
    with cython.nogil:
        while played < won.shape[0]:
            place: i32 = start if start >= 0 else source.random_start(seed, first + played)
            row: i32 = place // source.dealer.width
            column: i32 = place % source.dealer.width
            if not source.deal(seed, first + played, row, column):
                break
            referee.field.lay(source.dealer.layout)
            won[played] = referee.play(referee.field.grid.cell(row, column), True)
            guesses[played] = referee.guesses
            traces[played] = referee.trace
            for method in range(METHOD_COUNT):
                decided_by[method] += referee.known.decided_by[method]
            referee.known.meter.spend(8 * referee.field.grid.cells)
            played += 1
    return played
