from sapper._core.counter cimport Counter
from sapper._core.lookahead cimport Lookahead
from sapper._core.network cimport Network

cdef class LearnedLookahead(Lookahead):
    cdef Network value, correction
    cdef bint trained
    cdef double value_before
    cdef float[:, ::1] traits
    cdef double[::1] corrections
    cdef unsigned char[::1] rivals

    cdef int shortlist(self) except -1 nogil
    cdef int choose(self) except -1 nogil
    cdef double rate(self, int candidate, double share) except -1 nogil
    cdef double _log_value(self) except? -1 nogil
