cimport cython
from sapper._core.count.counter cimport Counter
from sapper._core.deduce.frontier cimport Frontier
from sapper._core.count.join cimport Join
from sapper._core.count.sweep cimport Sweep
from sapper._core.count.weights cimport Weights

@cython.final
cdef class JointChance:
    cdef Counter counter
    cdef Frontier frontier
    cdef Sweep sweep
    cdef Join join
    cdef Weights weights
    cdef int[::1] named, mined, named_in_region

    cpdef double of(self, const int[::1] cells, int count, int safe) except -1 nogil
    cdef int _name(self, const int[::1] cells, int count, int safe, int sign) except -1 nogil
    cdef bint _add_leaf(self, int region) except -1 nogil
    cdef int _recount(self, int region) except -1 nogil
