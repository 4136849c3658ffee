cimport cython

@cython.final
cdef class Layer:
    cdef int sources, blocks
    cdef float[::1] weights, units
    cdef int[::1] active

    cdef inline float *apply(self, float *signals, bint rectify) noexcept nogil
