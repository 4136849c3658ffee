cimport cython
from sapper._core.base.grid cimport Grid
from sapper._core.base.meter cimport Meter
from sapper._core.base.stack cimport Stack
from sapper._core.deal.dealer cimport Dealer
from sapper._core.puzzle.layout_search cimport LayoutSearch
from sapper._core.puzzle.puzzle_rater cimport PuzzleRater

@cython.final
cdef class PuzzleMaker:
    cdef Dealer dealer
    cdef Grid grid
    cdef Meter meter
    cdef PuzzleRater rater
    cdef LayoutSearch search
    cdef Stack spare, buried
    cdef readonly signed char[:, ::1] clues
    cdef int least_score, most_score
    cdef long long budget, deadline
    cdef readonly int drafts

    cdef bint _draft(self) except -1 nogil
    cdef bint _lay_mines(self) except -1 nogil
    cdef int _move(self, int mine, int cell) except -1 nogil
    cdef bint _is_buried(self, int cell) except -1 nogil
    cdef int _toggle(self, int cell) except -1 nogil
    cdef int _cell_at(self, int place) except -1 nogil
    cdef int _show_all(self) except -1 nogil
    cdef int _show(self, int cell, bint shown) except -1 nogil
    cdef int _hide_spare(self, int limit) except -2 nogil
    cdef int _find_other_layout(self, int cell) except -1 nogil
    cdef int _change_any(self, int cell, long long allowance) except -1 nogil
