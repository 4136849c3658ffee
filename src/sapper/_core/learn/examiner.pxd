from sapper._core.base.stack cimport Stack
from sapper._core.learn.playout cimport Playout
from sapper._core.search.fitted cimport FittedLookahead

cdef class Examiner(FittedLookahead):
    cdef Playout game
    cdef float[:, ::1] number_terms
    cdef double[::1] number_parts
    cdef Stack owners

    cdef double correct(self, int candidate, double share, double rating) except -1 nogil
