cimport cython
from sapper._core.count.counter cimport Counter
from sapper._core.deduce.frontier cimport Frontier
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.search.coming_fifty_fifties cimport ComingFiftyFifties
from sapper._core.base.stack cimport Stack

@cython.final
cdef class PositionSummary:
    cdef Knowledge known
    cdef Frontier frontier
    cdef Counter counter
    cdef ComingFiftyFifties patterns
    cdef Stack hemmed_in

    cdef bint dead
    cdef int unseen, uncertain
    cdef double blank, quiet, spread

    # The uncertain cells described so far, and the least risk in the region being described.
    cdef int frontier_cells
    cdef double expected_mines, region_risk
    cdef bint region_sees_out

    cdef int safe_cells
    cdef double safety[3]
    cdef float[::1] features
    cdef int next_cells[2]
    cdef double next_promise[2]

    cdef int collect(self) except -1 nogil
    cdef int survey(self, int cell, double chance) except -1 nogil
    cdef int rank(self) except -1 nogil
    cdef inline int _rank(self, double safety) except -1 nogil
    cdef int describe(self) except -1 nogil
    cdef inline int _clear(self) except -1 nogil
    cdef inline int _describe_region(self, int region) except -1 nogil
    cdef inline int _describe_box(self, int box) except -1 nogil
    cdef inline int _describe_outside(self, int outside, double density) except -1 nogil
    cdef inline int _scale_features(self) except -1 nogil
    cdef inline int _describe_totals(self, int outside, double density) except -1 nogil
    cdef int _suggest(self, int cell, double promise) except -1 nogil
    cdef int _describe_safe(self, int cell) except -1 nogil
    cdef int _describe_guess(self, int cell, double safety) except -1 nogil
    cdef bint _on_edge(self, int cell) except -1 nogil
    cdef inline bint _lives(self, int cell, double chance) except -1 nogil
