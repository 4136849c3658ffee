from sapper._core.search.fitted cimport FittedLookahead
from sapper._core.search.tree cimport Tree

cdef class LearnedLookahead(FittedLookahead):
    cdef Tree tree
    cdef int most_rivals, searched_cells
    cdef double rivals_leeway, finest
    cdef double[::1] first_scores
    cdef unsigned char[::1] rivals

    cdef int choose(self) except -1 nogil
    cdef int _pick_rivals(self, double bar) except -1 nogil
    cdef int _begin_search(self) except -1 nogil
    cdef bint _search(self, double threshold) except -1 nogil
    cdef int _drop_rivals(self, double bar) except -1 nogil
    cdef int _leader(self) noexcept nogil
