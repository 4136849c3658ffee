cimport cython

cdef enum:
    # A layer is summed so many units at a time, since a fixed length lets the compiler vectorise.
    BLOCK = 32

cdef int _apply_layer(float *weights, float *signals, int sources, float *units, int count) noexcept nogil

@cython.final
cdef class Network:
    cdef int inputs, hidden
    cdef float[::1] least, most, direct, first, second, last
    cdef float[::1] held, near, deep

    cdef double output(self, float *signals) except? -1 nogil
