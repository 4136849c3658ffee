cimport cython

@cython.final
cdef class Network:
    cdef int inputs
    cdef float[::1] least, most, direct, first, second, last

    cdef double output(self, float *signals) except? -1 nogil
