from sapper._core.search.correction cimport Correction
from sapper._core.search.lookahead cimport Lookahead
from sapper._core.search.score_terms cimport ScoreTerms

cdef enum:
    # The networks have seen no position with more undecided cells.
    MOST_LEARNED_CELLS = 2500

cdef class FittedLookahead(Lookahead):
    cdef ScoreTerms reader
    cdef Correction of_promise, of_score
    cdef bint has_corrections, correcting
    cdef int most_candidates, listed
    cdef double least_promise, long_list_margin
    cdef float[:, ::1] terms
    cdef int[::1] rows

    cdef int shortlist(self) except -1 nogil
    cdef int choose(self) except -1 nogil
    cdef int read_candidates(self) except -1 nogil
    cdef int _narrow(self) except -1 nogil
    cdef int _swap(self, int one, int other) noexcept nogil
    cdef int vary(self) except -1 nogil
    cdef double rate(self, int candidate, double share) except -1 nogil
    cdef double correct(self, int candidate, double share, double rating) except -1 nogil
