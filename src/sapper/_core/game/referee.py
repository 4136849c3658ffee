"""Plays a whole game, standing between the mines and a player so that it cannot peek."""

import cython
from cython import int as i32
from cython.cimports.sapper._core.base.rng import scramble
from cython.cimports.sapper._core.base.terms import BY_SPREAD, BY_START, NUMBER_BITS

from sapper._core.base.buffers import floats, grown
from sapper._core.base.stack import Stack
from sapper._core.game.minefield import Minefield
from sapper._core.game.plain_player import PlainPlayer


class Referee:
    """While `recording`, keeps the `cells` and `methods` of all moves and the `risks` of guesses.

    `trace` is a hash of the game's guesses.
    """

    def __init__(self, field: Minefield, player: PlainPlayer) -> None:
        self.field = field
        self.player = player
        self.known = player.known
        self.recording = False
        self.cells = Stack()
        self.methods = Stack()
        self.risks = floats(16)

    def play_game(self, start: i32, may_guess: cython.bint) -> bool:
        """`play` for callers in Python: it releases the GIL."""
        with cython.nogil:
            won: cython.bint = self.play(start, may_guess)
        return won

    def play(self, start: i32, may_guess: bool) -> bool:
        """Plays the field as laid, and returns whether the player cleared it."""
        self.known.reset(self.field.mines)
        self.guesses = self.cells.size = self.methods.size = 0
        self.trace = 0
        alive: cython.bint = self.open(start, BY_START)
        moves: i32 = 0
        while alive and self.field.safe_left:
            cell: i32 = self.player.proven_move()
            if not cell:
                if not may_guess:
                    return False
                cell = self.player.guess()
                self._note_guess(cell)
            alive = self.open(cell, self.player.method)
            moves += 1
            if moves % 4096 == 0:
                self.known.meter.progress = 1 - self.known.undecided / (self.known.grid.cells + 0.0)
                self.known.meter.spend(65536)
        return alive

    def open(self, cell: i32, method: i32) -> bool:
        """Makes a move, and tells the player what it shows. False on a mine."""
        if self.recording:
            self.cells.push(cell)
            self.methods.push(method)
        if not self.field.open(cell):
            return False
        index: i32
        for index in range(self.field.revealed.size):
            shown: i32 = self.field.revealed.items[index]
            number: i32 = self.field.content[shown] & NUMBER_BITS
            self.known.reveal(shown, number, BY_SPREAD if index else method)
            if index % 4096 == 4095:
                self.known.meter.spend(32768)
        return True

    def _note_guess(self, cell: i32) -> i32:
        if self.guesses == self.risks.shape[0]:
            with cython.gil:
                self.risks = grown(self.risks, self.guesses + 1)
        self.risks[self.guesses] = self.player.risk
        self.guesses += 1
        self.trace = scramble(self.trace + cell)
        return 0
