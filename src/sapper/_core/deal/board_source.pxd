cimport cython
from sapper._core.deal.dealer cimport Dealer
from sapper._core.game.referee cimport Referee
from sapper._core.deal.repair cimport Repairer
from sapper._core.deal.planter cimport Planter
from sapper._core.deal.wish cimport Wish

@cython.final
cdef class BoardSource:
    cdef readonly Dealer dealer
    cdef Referee checker
    cdef readonly Repairer repairer
    cdef public Wish wish
    cdef public Planter planter
    cdef int generator, needed
    cdef public long long max_attempts
    cdef readonly long long attempts, too_easy

    cpdef bint fill(self, unsigned char[:, ::1] layouts, unsigned long long seed, unsigned long long first, int row, int column) except -1
    cdef bint deal(self, unsigned long long seed, unsigned long long index, int row, int column) except -1 nogil
    cdef bint _deal_by_rejection(self, int row, int column) except -1 nogil
    cdef bint _deal_by_planting(self, int row, int column) except -1 nogil
    cdef bint _deal_by_repair(self, int row, int column) except -1 nogil
    cdef bint _needs_enough(self) except -1 nogil
    cpdef int random_start(self, unsigned long long seed, unsigned long long index) except -1 nogil
