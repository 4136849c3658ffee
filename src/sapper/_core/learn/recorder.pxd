from sapper._core.search.learned cimport LearnedLookahead
from sapper._core.learn.playout cimport Playout
from sapper._core.deal.board_source cimport BoardSource

cdef class Recorder(LearnedLookahead):
    cdef Playout game, branch
    cdef readonly int rows
    cdef readonly float[:, ::1] features
    cdef readonly int[::1] roles, links
    cdef readonly float[::1] row_shares, results
    cdef int[:, ::1] outcome_rows
    cdef int met
    cdef unsigned long long[::1] met_positions
    cdef double[::1] met_values

    cdef int _study(self, int playouts) except -1 nogil
    cdef int _compare_rivals(self, int playouts) except -1 nogil
    cdef int _try(self, int candidate, unsigned long long luck) except -1 nogil
    cdef double _play_on(self) except -1 nogil
    cdef int _write_outcomes(self) except -1 nogil
    cdef int _write(self, float *features, int role, int link, double share) except -1 nogil
