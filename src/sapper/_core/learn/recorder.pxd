cimport cython
from sapper._core.base.stack cimport Stack
from sapper._core.deal.board_source cimport BoardSource
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.learn.playout cimport Playout
from sapper._core.search.encoder cimport Encoder

# What follows a recorded position, in the order of `recorder.STEPS`.
cdef enum:
    PLAYED_STEP
    RANDOM_STEP
    LAST_STEP

@cython.final
cdef class Recorder:
    cdef Playout game
    cdef Knowledge known
    cdef Encoder encoder
    cdef int row_count, stride
    cdef float[:, ::1] features
    cdef float[::1] survivals
    cdef unsigned char[:, ::1] rows
    cdef Stack groups, sizes, steps

    cdef int _play(self) except -1 nogil
    cdef bint _count(self) except -1 nogil
    cdef int _play_safe_cells(self) except -1 nogil
    cdef int _guess(self) except -1 nogil
    cdef int _random_guess(self) except -1 nogil
    cdef int _open_one(self, int cell) except -1 nogil
    cdef int _write(self) except -1 nogil
