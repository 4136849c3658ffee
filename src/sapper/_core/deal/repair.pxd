cimport cython
from sapper._core.deal.dealer cimport Dealer
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.deal.safe_area cimport SafeArea
from sapper._core.count.logic cimport Logic
from sapper._core.deal.mine_mover cimport MineMover
from sapper._core.game.minefield cimport Minefield
from sapper._core.game.referee cimport Referee
from sapper._core.base.stack cimport Stack

cdef double LINKED_DENSITY, SOLVABLE_DENSITY, PATCH_DENSITY
cdef int CLUES_AN_EDIT, PATIENCE, LAST_CELLS

@cython.final
cdef class Repairer:
    cdef Dealer dealer
    cdef Referee referee
    cdef Minefield field
    cdef Knowledge known
    cdef Logic logic
    cdef SafeArea safe_area
    cdef MineMover mover
    cdef Stack stuck, patch
    cdef unsigned char[::1] seen
    cdef bint by_groups
    cdef int start, missing
    cdef public long long max_passes
    cdef readonly long long passes

    cdef bint deal(self, int row, int column, int gathered) except -1 nogil
    cdef int _draft(self, int row, int column, double density) except -1 nogil
    cdef bint _converge(self, int gathered) except -1 nogil
    cdef bint _confirm(self) except -1 nogil
    cdef int _set_up(self, int gathered) except -1 nogil
    cdef int _gather(self, int mines) except -1 nogil
    cdef int _list_patch(self, double area) except -1 nogil
    cdef int _settle(self, int total) except -1 nogil
    cdef int _pass(self) except -1 nogil
    cdef bint _step(self) except -1 nogil
    cdef bint _step_by_count(self) except -1 nogil
    cdef bint _mend(self) except -1 nogil
    cdef int _write_layout(self) except -1 nogil
