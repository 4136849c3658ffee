cimport cython
from sapper._core.deal.board_source cimport BoardSource
from sapper._core.game.minefield cimport Minefield

@cython.final
cdef class GameBatch:
    cdef readonly Minefield field
    cdef readonly BoardSource source
    cdef readonly unsigned char[:, ::1] contents, mines
    cdef readonly signed char[:, :, ::1] clues
    cdef readonly unsigned char[::1] laid
    cdef readonly int[::1] totals, safe_left, exploded
    cdef readonly signed char[::1] outcomes
    cdef readonly unsigned long long[::1] seeds, numbers

    cdef int cover(self, int game) except -1 nogil
    cpdef int lay(self, int game, const unsigned char[::1] layout) except -1 nogil
    cpdef int restore(self, int game) except -1
    cdef bint open(self, int game, int place) except -1 nogil
    cpdef bint open_each(self, const long long[::1] games, const long long[::1] places) except -1
    cdef inline int _turn_to(self, int game) except -1 nogil
    cdef inline int _keep(self, int game) except -1 nogil
