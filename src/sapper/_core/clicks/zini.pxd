cimport cython
from sapper._core.base.grid cimport Grid
from sapper._core.base.stack cimport Stack
from sapper._core.clicks.units cimport Units
from sapper._core.game.minefield cimport Minefield

@cython.final
cdef class Zini:
    cdef Units units
    cdef Minefield field
    cdef Grid grid
    cdef bint human
    cdef long long leaves
    cdef signed char[::1] premium, tree
    cdef unsigned char[::1] flagged
    cdef readonly Stack chorded
    cdef readonly int clicks

    cdef int _play(self) except -1 nogil
    cdef int _rate(self, int cell) except -1 nogil
    cdef int _in_scan_order(self, long long place) except -1 nogil
    cdef int _best(self) except -1 nogil
    cdef int _chord(self, int cell) except -1 nogil
    cdef int _open(self, int cell) except -1 nogil
    cdef int _add_around(self, int cell, int change) except -1 nogil
    cdef int _add(self, int cell, int change) except -1 nogil
