cimport cython

@cython.final
cdef class Weights:
    cdef double[::1] mantissa
    cdef int[::1] scale
    cdef int size
    cdef bint plain

    cdef int expect(self, long long cells) except -1 nogil
    cdef int take(self, int count) except -1 nogil
    cdef int constant(self, double value) except -1 nogil
    cdef int add(self, int target, double value) except -1 nogil
    cdef int make_positive(self, int target) except -1 nogil
    cdef int multiply(self, int target, double factor) except -1 nogil
    cdef int multiply_by_weight(self, int target, int factor) except -1 nogil
    cdef int extend_binomials(self, int first, int count, int mines, int safe) except -1 nogil
    cdef int add_scaled(self, int target, int source, int count, double factor) except -1 nogil
    cdef int add_times(self, int target, int source, int count, int factor) except -1 nogil
    cdef inline int _add_run(self, int target, int source, int count, double mantissa, int scale) except -1 nogil
    cdef int _add_run_rescaled(self, int target, int source, int count, double mantissa, int scale) except -1 nogil
    cdef int add_dot(self, int target, int left, int right, int count, double factor) except -1 nogil
    cdef int add_sloped_dot(self, int target, int left, int right, int count, double factor, double slope) except -1 nogil
    cdef inline int _add(self, int target, double mantissa, int scale) except -1 nogil
    cdef int _add_rescaled(self, int target, double mantissa, int scale) except -1 nogil
    cdef double ratio(self, int top, int bottom) except -1 nogil
    cdef inline double chance(self, int mine, int safe) except -1 nogil
    cdef int write_chances(self, int pairs, int count, double *chances) except -1 nogil
    cdef double logarithm(self, int index) except? -1 nogil
