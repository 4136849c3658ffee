cimport cython
from sapper._core.learn.game_batch cimport GameBatch

@cython.final
cdef class EpisodeStepper:
    cdef GameBatch games
    cdef double progress_reward
    cdef readonly long long[::1] actions, steps
    cdef readonly double[::1] rewards
    cdef readonly unsigned char[::1] terminated, truncated

    cpdef int restart(self, const long long[::1] games) except -1
    cpdef bint step(self) except -1
    cdef inline bint _step(self, int game) except -1 nogil
