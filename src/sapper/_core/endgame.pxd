cimport cython
from sapper._core.layouts cimport Layouts
from sapper._core.meter cimport Meter
from sapper._core.stack cimport Stack

@cython.final
cdef class Endgame:
    cdef readonly Layouts table
    cdef Meter meter
    cdef Stack members, moves
    cdef readonly long long work_left
    cdef readonly int wins, column
    cdef int search, memo_mask
    cdef unsigned long long[::1] layout_keys, memo_keys, any_bits, all_bits
    cdef int[:, ::1] memo
    cdef int[::1] mine_counts

    cdef bint solve(self, long long budget) except -1 nogil
    cpdef int wins_after(self, int column) except -2 nogil
    cpdef int mines_at(self, int column) except -1 nogil
    cdef int _wins(self, int first, int count, int floor) except -1 nogil
    cdef int _find_safe_move(self, int first, int count) except -2 nogil
    cdef int _count_mines(self, int first, int count) except -1 nogil
    cdef int _best_guess(self, int first, int count, int floor) except -1 nogil
    cdef int _open(self, int column, int first, int count, int floor) except -1 nogil
    cdef inline int _shown(self, int layout, int column) except -1 nogil
