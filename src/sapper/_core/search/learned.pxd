from sapper._core.count.counter cimport Counter
from sapper._core.search.lookahead cimport Lookahead
from sapper._core.search.network cimport Network

cdef class LearnedLookahead(Lookahead):
    cdef Network value, correction
    cdef int most_rivals
    cdef double value_before
    cdef long long deadline
    cdef float[:, ::1] traits, inputs
    cdef double[::1] shares
    cdef int[:, ::1] next_cells
    cdef unsigned char[::1] rivals

    cdef int shortlist(self) except -1 nogil
    cdef int choose(self) except -1 nogil
    cdef double rate(self, int candidate, double share) except -1 nogil
    cdef double _correct(self, int candidate) except? -1 nogil
    cdef double _value_after(self, int outcome, int cell) except -1 nogil
    cdef double _value(self, float *features) except -1 nogil
