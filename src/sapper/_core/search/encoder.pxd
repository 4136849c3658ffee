cimport cython
from sapper._core.base.stack cimport Stack
from sapper._core.count.counter cimport Counter
from sapper._core.deduce.frontier cimport Frontier
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.search.chart cimport Chart
from sapper._core.search.coming_fifty_fifties cimport ComingFiftyFifties
from sapper._core.search.features cimport FEATURES, NEXT_MOVES
from sapper._core.search.position_summary cimport PositionSummary

cdef unsigned char _byte(double share) noexcept nogil

@cython.final
cdef class Encoder:
    cdef Knowledge known
    cdef Frontier frontier
    cdef Counter counter
    cdef ComingFiftyFifties patterns
    cdef PositionSummary summary
    cdef Chart chart
    cdef Stack safe, hemmed_in, new_mines, cells, grouped, group_sizes
    cdef unsigned long long turn
    cdef unsigned long long[::1] visited_at
    cdef int[::1] row_of
    cdef unsigned char[:, ::1] drafts, rows
    cdef float features[FEATURES]
    cdef int safe_cells, frontier_cells, maybe_living
    cdef double density, mines
    cdef double safety[3]
    cdef int next_cells[NEXT_MOVES]
    cdef double next_promise[NEXT_MOVES]
    cdef double next_safety[NEXT_MOVES]

    cdef int begin(self) except -1 nogil
    cdef int encode(self) except -1 nogil
    cdef inline int _clear(self) except -1 nogil
    cdef inline int _add_box(self, int box) except -1 nogil
    cdef inline int _add_unseen(self) except -1 nogil
    cdef int _add_if_hemmed_in(self, int cell) except -1 nogil
    cdef int _add_certain(self, int cell, bint mine) except -1 nogil
    cdef int _add_row(self, int cell, double chance, int box_size) except -1 nogil
    cdef int _rank(self, double safety) noexcept nogil
    cdef int _suggest(self, int cell, double chance) noexcept nogil
    cdef inline int _suggest_unseen(self) except -1 nogil
    cdef inline int _gather_around(self, int cell) noexcept nogil
    cdef inline int _add_group(self, int cell) except -1 nogil
    cdef inline int _gather_group(self, int cell) except -1 nogil
    cdef inline int _add_totals(self) except -1 nogil
