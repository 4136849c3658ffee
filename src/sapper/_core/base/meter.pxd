cimport cython

@cython.final
cdef class Meter:
    cdef readonly long long spent
    cdef long long next_pulse
    cdef double progress
    cdef object on_pulse

    cdef int spend(self, long long work) except -1 nogil
