cimport cython
from sapper._core.count.fifty_fifties cimport FiftyFifties
from sapper._core.count.logic cimport Logic
from sapper._core.deduce.knowledge cimport Knowledge

cdef double even_share(Knowledge known) noexcept nogil

@cython.final
cdef class CellJudge:
    cdef readonly Logic logic
    cdef Knowledge known
    cdef readonly FiftyFifties fifty_fifties
    cdef bint is_fresh

    cpdef int reason_about(self, int cell) except -1 nogil
    cpdef int verdict(self, int cell) except -1 nogil
    cpdef bint is_in_fifty_fifty(self, int cell) except -1 nogil
    cpdef double risk(self, int cell) except -1 nogil
    cdef double least_risk(self) except -1 nogil
    cdef bint _count_afresh(self) except -1 nogil
