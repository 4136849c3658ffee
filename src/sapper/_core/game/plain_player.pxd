from sapper._core.count.counter cimport Counter
from sapper._core.base.grid cimport Grid
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.count.logic cimport Logic
from sapper._core.base.rng cimport Rng

cdef class PlainPlayer:
    cdef readonly Knowledge known
    cdef readonly Logic logic
    cdef Grid grid
    cdef Counter counter
    cdef Rng rng
    cdef int method
    cdef double risk

    cdef int proven_move(self) except -1 nogil
    cdef int guess(self) except -1 nogil
    cdef int counted_guess(self) except -1 nogil
    cdef int _local_guess(self) except -1 nogil
