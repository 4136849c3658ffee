from sapper._core.deduce.frontier cimport Frontier
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.count.weights cimport Weights

cdef double CHOOSE[289]

cdef class RegionCounter:
    cdef Knowledge known
    cdef Frontier frontier
    cdef Weights weights
    cdef int[::1] fewest, span, layouts, record

    cdef int prepare(self, int region) except -1 nogil
    cdef int count(self, int region, bint by_mines, long long budget) except -1 nogil
    cdef int share(self, int region, int outer) except -1 nogil
