cimport cython

cpdef unsigned long long scramble(unsigned long long bits) noexcept nogil

@cython.final
cdef class Rng:
    cdef unsigned long long state

    cpdef void start(self, unsigned long long seed, unsigned long long stream) noexcept nogil
    cpdef unsigned long long bits(self) noexcept nogil
    cpdef int below(self, int bound) noexcept nogil
    cpdef double fraction(self) noexcept nogil
