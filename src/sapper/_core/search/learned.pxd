from sapper._core.search.lookahead cimport Lookahead
from sapper._core.search.tree cimport Tree

cdef enum:
    # The network has seen no position with more undecided cells.
    MOST_LEARNED_CELLS = 2500

cdef class LearnedLookahead(Lookahead):
    cdef Tree tree
    cdef int most_rivals
    cdef double finest
    cdef double[::1] hand_scores
    cdef unsigned char[::1] rivals

    cdef int choose(self) except -1 nogil
    cdef int _pick_rivals(self, int best) except -1 nogil
    cdef bint _search(self, double threshold) except -1 nogil
    cdef int _drop_rivals(self, double bar) except -1 nogil
    cdef int _leader(self) noexcept nogil
