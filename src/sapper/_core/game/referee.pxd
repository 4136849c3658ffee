cimport cython
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.game.minefield cimport Minefield
from sapper._core.game.plain_player cimport PlainPlayer
from sapper._core.base.stack cimport Stack

@cython.final
cdef class Referee:
    cdef readonly Minefield field
    cdef readonly PlainPlayer player
    cdef Knowledge known
    cdef public bint recording
    cdef readonly int guesses
    cdef readonly unsigned long long trace
    cdef readonly Stack cells, methods
    cdef readonly double[::1] risks

    cdef bint play(self, int start, bint may_guess) except -1 nogil
    cdef bint open(self, int cell, int method) except -1 nogil
    cdef int _note_guess(self, int cell) except -1 nogil
