cimport cython
from sapper._core.deal.dealer cimport Dealer
from sapper._core.deal.rater cimport Rater
from sapper._core.game.minefield cimport Minefield

@cython.final
cdef class Wish:
    cdef Dealer dealer
    cdef Minefield field
    cdef Rater rater
    cdef int least_score, most_score, least_bbbv, most_bbbv
    cdef int row, column
    cdef bint clears_around
    cdef public long long max_tries, patience
    cdef long long tries_left

    cdef int begin(self, int row, int column) except -1 nogil
    cdef int bbbv_gap(self) except -1 nogil
    cdef int score_gap(self) except -1 nogil
    cdef bint approach(self) except -1 nogil
    cdef int _gap(self, int limit) except -1 nogil
    cdef int _any_mine(self) except -1 nogil
    cdef int _destination(self, int mine) except -2 nogil
    cdef int _near(self, int place) except -1 nogil
