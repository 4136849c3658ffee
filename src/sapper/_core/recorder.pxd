from sapper._core.lookahead cimport Lookahead
from sapper._core.playout cimport Playout
from sapper._core.source cimport Source

cdef class Recorder(Lookahead):
    cdef Playout game, branch
    cdef readonly int rows
    cdef readonly float[:, ::1] features
    cdef readonly int[::1] roles
    cdef readonly float[::1] shares, survivals
    cdef int met
    cdef unsigned long long[::1] met_positions
    cdef double[::1] met_values, sums, keep

    cdef int _weigh_and_guess(self, int samples) except -1 nogil
    cdef double _play_out(self, int candidate, unsigned long long luck) except -1 nogil
    cdef double rate(self, int candidate, double share) except -1 nogil
    cdef int _write(self, int role, double share) except -1 nogil
