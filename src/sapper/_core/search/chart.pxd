cimport cython
from sapper._core.base.stack cimport Stack
from sapper._core.deduce.knowledge cimport Knowledge

@cython.final
cdef class Chart:
    cdef Knowledge known
    cdef int stride, unseen_edge, base_unseen_edge
    cdef int steps[8]
    cdef int[::1] spots
    cdef unsigned char[::1] codes, on_edge
    cdef signed char[::1] openness
    cdef Stack painted

    cdef int begin(self) except -1 nogil
    cdef int wipe(self) except -1 nogil
    cdef int paint(self, int cell, int code) except -1 nogil
    cdef bint is_hemmed_in(self, int cell) noexcept nogil
    cdef int copy_window(self, int cell, unsigned char *window) noexcept nogil
