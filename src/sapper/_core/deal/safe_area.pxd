cimport cython
from sapper._core.game.minefield cimport Minefield
from sapper._core.base.rng cimport Rng
from sapper._core.base.stack cimport Stack

@cython.final
cdef class SafeArea:
    cdef Minefield field
    cdef Rng rng
    cdef Stack wave, walls
    cdef int wanted, searched

    cdef int link(self, int start, int wanted, double kept) except -1 nogil
    cdef int _advance(self, double kept) except -1 nogil
    cdef int _dig(self) except -1 nogil
    cdef bint _leads_on(self, int cell) except -1 nogil
    cdef inline int _claim(self, int cell) except -1 nogil
