cimport cython
from sapper._core.search.layouts cimport Layouts
from sapper._core.base.stack cimport Stack

cdef int _first_of(unsigned long long bits) noexcept nogil

@cython.final
cdef class Twins:
    cdef Layouts layouts
    cdef long long work_left
    cdef int blocks, pages, page_size
    cdef int[::1] head, candidate_blocks
    cdef unsigned long long[::1] index, unplaced, candidates

    cdef bint find(self, Stack members, long long budget) except -1 nogil
    cdef int _make_index(self) except -1 nogil
    cdef int _index_block(self, int block) except -1 nogil
    cdef int _gather_family(self, int head, Stack members) except -1 nogil
    cdef inline unsigned long long _agreeing(self, int layout, int page, unsigned long long among) except? 1 nogil
