cimport cython
from sapper._core.base.grid cimport Grid
from sapper._core.base.stack cimport Stack
from sapper._core.game.minefield cimport Minefield

@cython.final
cdef class Units:
    cdef Minefield field
    cdef Grid grid
    cdef readonly int openings, islands
    cdef int sides
    cdef int[:, ::1] opened_by
    cdef unsigned char[::1] lone
    cdef Stack rims, rim_ends, waiting

    cdef bint is_zero(self, int cell) noexcept nogil
    cdef bint is_number(self, int cell) noexcept nogil
    cdef int openings_at(self, int cell) noexcept nogil
    cdef int _find(self) except -1 nogil
    cdef int _trace_opening(self, int zero) except -1 nogil
    cdef int _trace_island(self, int first) except -1 nogil
