from sapper._core.count.counter cimport Counter
from sapper._core.deduce.frontier cimport Frontier
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.search.position_summary cimport PositionSummary
from sapper._core.search.coming_fifty_fifties cimport ComingFiftyFifties

cdef enum:
    # The cells whose promise `FittedLookahead` corrects, unless more candidates are asked for.
    LONG_LIST = 40

cdef class Lookahead:
    cdef Knowledge known
    cdef Frontier frontier
    cdef Counter counter
    cdef ComingFiftyFifties patterns
    cdef PositionSummary summary
    cdef int count
    cdef int width
    cdef bint use_dead, use_patterns, use_outside, thorough
    cdef unsigned char[::1] near_frontier
    cdef double margin, leeway, top_rating, rare
    cdef int[::1] cells
    cdef double[::1] safeties, scores, progress, stakes
    cdef double[::1] promise

    cdef int shortlist(self) except -1 nogil
    cdef int consider(self, int cell, double promise) except -1 nogil
    cdef double _promise(self, int cell) except -1 nogil
    cdef inline int _mark_near_frontier(self, bint plain) except -1 nogil
    cdef inline int _offer(self, int cell) except -1 nogil
    cdef int weigh_patterns(self) except -2 nogil
    cdef int choose(self) except -1 nogil
    cdef int weigh(self, int candidate, double to_beat) except -1 nogil
    cdef int vary(self) except -1 nogil
    cdef double stake(self, int candidate) except -1 nogil
    cdef double rate(self, int candidate, double share) except -1 nogil
    cdef bint _is_dead(self, int cell) except -1 nogil
