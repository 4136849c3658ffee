cimport cython
from sapper._core.base.grid cimport Grid, Kind
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.game.minefield cimport Minefield
from sapper._core.deal.detours cimport Detours
from sapper._core.deduce.pairs cimport Partner
from sapper._core.base.rng cimport Rng
from sapper._core.base.stack cimport Stack

cdef double DRIFT_COST, CROWDING_COST, NOISE

@cython.final
cdef class MineMover:
    cdef Minefield field
    cdef Knowledge known
    cdef Grid grid
    cdef Rng rng
    cdef Detours detours
    cdef bint by_pairs
    cdef Stack trial, best
    cdef double aim, density, best_cost

    cdef int consider(self, int clue) except -1 nogil
    cdef int _consider_pair(self, int clue, int mined, Partner *partner) except -1 nogil
    cdef int _weigh(self, int emptied, int cleared, int crowded, int filled) except -1 nogil
    cdef double _crowding(self) except? -1 nogil
    cdef int apply(self) except -1 nogil
    cdef int put(self, int cell, bint mine) except -1 nogil
    cdef bint _may_toggle(self, int cell) except -1 nogil
    cdef inline int _mined_around(self, int cell) except -1 nogil
    cdef inline int _mined_among(self, int cell, Kind *kind, bint plain) except -1 nogil
