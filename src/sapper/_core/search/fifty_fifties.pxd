cimport cython
from sapper._core.deduce.frontier cimport Frontier
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.base.stack cimport Stack

@cython.final
cdef class FiftyFifties:
    cdef Knowledge known
    cdef Frontier frontier
    cdef signed char[::1] side
    cdef Stack visited
    cdef Stack cells, ends

    cdef int find(self) except -1 nogil
    cdef int _follow(self, int seed) except -1 nogil
    cdef bint _is_blind(self, int first) except -1 nogil
    cdef int _other_end(self, int clue, int cell) except -1 nogil
    cdef inline int _side_in_chain(self, int cell) except -2 nogil
