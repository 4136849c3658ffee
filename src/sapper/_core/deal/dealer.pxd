cimport cython
from sapper._core.base.grid cimport Grid
from sapper._core.base.meter cimport Meter
from sapper._core.base.rng cimport Rng

@cython.final
cdef class Dealer:
    cdef Grid grid
    cdef readonly int width, height, mines
    cdef readonly unsigned char[::1] layout
    cdef readonly Rng rng
    cdef Meter meter
    cdef bint has_holes
    cdef int[::1] places, ranks
    cdef int gap_centre, gap_runs
    cdef int gap_starts[17]
    cdef int gap_widths[17]

    cpdef int deal(self, int generator, int row, int column) except -1 nogil
    cdef int any_place(self) except -1 nogil
    cdef int _find_gap(self, int centre) except -1 nogil
    cdef int _add_to_gap(self, int cell) except -1 nogil
    cdef int _scatter(self, int runs) except -1 nogil
    cdef inline int _skip_gap(self, int rank, int runs) noexcept nogil
