cimport cython
from sapper._core.deduce.frontier cimport Frontier
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.base.stack cimport Stack

@cython.final
cdef class Gauss:
    cdef Knowledge known
    cdef Frontier frontier
    cdef Stack boxes
    cdef int[::1] column_of
    cdef long long[::1] matrix
    cdef int rows, columns

    cdef int apply(self) except -1 nogil
    cdef int _build(self, int first, int end) except -1 nogil
    cdef int _reduce(self) except -1 nogil
    cdef int _eliminate(self, int row, int pivot_row, int column) except -1 nogil
    cdef int _read(self, int row, int clue) except -1 nogil
