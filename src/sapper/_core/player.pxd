from sapper._core.counter cimport Counter
from sapper._core.grid cimport Grid
from sapper._core.knowledge cimport Knowledge
from sapper._core.logic cimport Logic
from sapper._core.rng cimport Rng

cdef class Player:
    cdef readonly Knowledge known
    cdef readonly Logic logic
    cdef Grid grid
    cdef Counter counter
    cdef Rng rng
    cdef readonly int method
    cdef readonly double risk

    cdef int proven_move(self) except -1 nogil
    cdef int guess(self) except -1 nogil
    cdef int counted_guess(self) except -1 nogil
    cdef int _local_guess(self) except -1 nogil
