cimport cython
from sapper._core.base.stack cimport Stack
from sapper._core.count.logic cimport Logic
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.game.minefield cimport Minefield

@cython.final
cdef class Onlooker:
    cdef Logic logic
    cdef Knowledge known
    cdef Stack unseen

    cpdef int see(self, Minefield field, int row, int column) except -1
