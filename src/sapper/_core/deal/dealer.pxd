cimport cython
from sapper._core.base.meter cimport Meter
from sapper._core.base.rng cimport Rng

@cython.final
cdef class Dealer:
    cdef readonly int width, height, mines
    cdef readonly unsigned char[::1] layout
    cdef readonly Rng rng
    cdef Meter meter
    cdef int gap_start, gap_width, gap_rows

    cpdef int deal(self, int generator, int row, int column) except -1 nogil
    cdef int _scatter(self) except -1 nogil
    cdef inline int _skip_gap(self, int index) noexcept nogil
