cimport cython
from sapper._core.base.stack cimport Stack
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.puzzle.layout_search cimport LayoutSearch

@cython.final
cdef class Certainty:
    cdef Knowledge known
    cdef LayoutSearch search
    cdef unsigned char[::1] varies
    cdef readonly unsigned char[::1] layout
    cdef readonly Stack differing
    cdef readonly bint impossible, too_hard
    cdef readonly int last_clue

    cdef int _find_layout(self) except -1 nogil
    cdef int _try_each_cell(self, long long allowance) except -1 nogil
    cdef int _note_changes(self) except -1 nogil
