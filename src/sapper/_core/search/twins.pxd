cimport cython
from sapper._core.search.layouts cimport Layouts
from sapper._core.base.stack cimport Stack

@cython.final
cdef class Twins:
    cdef Layouts layouts
    cdef Stack pairs, buckets
    cdef int[::1] head, following
    cdef unsigned long long[::1] keys

    cdef int find(self) except -1 nogil
    cdef int _find_pairs(self) except -1 nogil
    cdef unsigned long long _key(self, int layout) except? 0 nogil
    cdef bint _is_blind(self, int layout, int low, int high) except -1 nogil
    cdef bint _joins(self, int layout, int head) except -1 nogil
