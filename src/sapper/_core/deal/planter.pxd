cimport cython
from sapper._core.count.logic cimport Logic
from sapper._core.count.sampler cimport Sampler
from sapper._core.deal.dealer cimport Dealer
from sapper._core.deal.rater cimport Rater
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.game.minefield cimport Minefield

@cython.final
cdef class Planter:
    cdef Dealer dealer
    cdef Rater rater
    cdef Knowledge known, kept
    cdef Minefield field
    cdef Logic logic
    cdef Sampler sampler
    cdef unsigned char[:, ::1] states
    cdef int[::1] safe_left, place_cells
    cdef int places, planted
    cdef int patience, setbacks
    cdef public long long max_trials
    cdef long long trials_left

    cdef bint deal(self, int row, int column) except -1 nogil
    cdef bint _reach_place(self, int row, int column) except -1 nogil
    cdef bint _finish(self) except -1 nogil
    cdef int _note_place(self) except -1 nogil
    cdef bint _take_up(self) except -1 nogil
    cdef int _deal_rest(self) except -1 nogil
    cdef int _restore_knowledge(self) except -1 nogil
