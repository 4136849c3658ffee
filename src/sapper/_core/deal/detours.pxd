cimport cython
from sapper._core.base.grid cimport Grid
from sapper._core.base.stack cimport Stack
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.game.minefield cimport Minefield

cdef int SEARCHED_CELLS

@cython.final
cdef class Detours:
    cdef Minefield field
    cdef Knowledge known
    cdef Grid grid
    cdef Stack reached
    cdef unsigned char[::1] search_of

    cdef bint exist(self, int cell, int safe) except -1 nogil
    cdef bint _exist_in_frame(self, int cell, int safe) except -1 nogil
    cdef bint _exist_by_steps(self, int cell, int safe) except -1 nogil
    cdef bint _search(self, int first, int search, int without, bint to_decided) except -1 nogil
