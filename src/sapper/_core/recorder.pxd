from sapper._core.counter cimport Counter
from sapper._core.lookahead cimport Lookahead
from sapper._core.outlook cimport Outlook
from sapper._core.playout cimport Playout
from sapper._core.source cimport Source

cdef class Recorder(Lookahead):
    cdef Playout game, branch
    cdef readonly int rows
    cdef readonly float[:, ::1] features
    cdef readonly int[::1] roles
    cdef readonly float[::1] shares, survivals

    cdef int _weigh_and_guess(self, double exploration) except -1 nogil
    cdef double rate(self, int candidate, double share) except -1 nogil
    cdef int _write(self, Outlook outlook, int role, double share) except -1 nogil
