cimport cython
from sapper._core.count.counter cimport Counter
from sapper._core.deduce.frontier cimport Frontier
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.search.coming_fifty_fifties cimport ComingFiftyFifties

@cython.final
cdef class PositionSummary:
    cdef Knowledge known
    cdef Frontier frontier
    cdef Counter counter
    cdef ComingFiftyFifties patterns

    cdef bint dead
    cdef int unseen, uncertain, boxes_seen
    cdef double blank, quiet, spread
    cdef double safety[2]

    cdef int survey(self, int cell, double chance) except -1 nogil
    cdef int rank(self) except -1 nogil
    cdef inline int _rank(self, double safety) except -1 nogil
    cdef inline bint _lives(self, int cell, double chance) except -1 nogil
