cimport cython
from sapper._core.base.stack cimport Stack
from sapper._core.deal.rater cimport Rater
from sapper._core.deal.rounds cimport Rounds
from sapper._core.deduce.knowledge cimport Knowledge

@cython.final
cdef class PuzzleRater:
    cdef Rater rater
    cdef Rounds rounds
    cdef Knowledge known
    cdef Stack undecided
    cdef readonly int most_clues, single_cells, pair_rounds, group_rounds
    cdef bint is_stuck

    cdef int score(self, const signed char[:, ::1] clues, bint with_total, int limit) except -1 nogil
    cdef int _find(self, bint with_total, int most_clues) except -1 nogil
    cdef bint _is_new_place(self) except -1 nogil
