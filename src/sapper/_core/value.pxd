cimport cython

@cython.final
cdef class Value:
    cdef float[::1] least, most, first, second, last

    cdef double rate(self, float[::1] features) except -1 nogil
