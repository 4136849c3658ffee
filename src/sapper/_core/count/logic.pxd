cimport cython
from sapper._core.count.counter cimport Counter
from sapper._core.deduce.frontier cimport Frontier
from sapper._core.deduce.gauss cimport Gauss
from sapper._core.deduce.knowledge cimport Knowledge

@cython.final
cdef class Logic:
    cdef readonly Knowledge known
    cdef Frontier frontier
    cdef Gauss gauss
    cdef readonly Counter counter
    cdef readonly Counter tank
    cdef int methods
    cdef bint uses_regions, tank_counted
    cdef readonly bint impossible, too_hard, counted

    cdef int step(self) except -1 nogil
    cdef int _step_by_region(self) except -1 nogil
    cdef int _step_by_count(self, Counter counter, int method) except -1 nogil
