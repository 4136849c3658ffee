cimport cython
from sapper._core.search.layer cimport Layer

@cython.final
cdef class Correction:
    cdef int terms
    cdef Layer first, second
    cdef float[::1] least, most, direct, last, signals

    cdef double factor(self, float *terms) noexcept nogil
