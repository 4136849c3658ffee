cimport cython
from sapper._core.base.stack cimport Stack
from sapper._core.deal.rounds cimport Rounds
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.game.minefield cimport Minefield
from sapper._core.game.referee cimport Referee

cdef int with_round(int score, int clues, int cells) noexcept nogil

@cython.final
cdef class Rater:
    cdef Rounds rounds
    cdef Knowledge known
    cdef Minefield field
    cdef Stack place_cells
    cdef readonly int most_clues

    cdef int score(self, const unsigned char[::1] layout, int start, int top_band) except -2 nogil
    cdef int _count_places(self, const unsigned char[::1] layout, int start) except -1 nogil
    cdef bint play_to_place(self, int least_left) except -1 nogil
    cdef bint _is_new_place(self) except -1 nogil
    cdef bint is_far(self, int cell) except -1 nogil
