cimport cython
from sapper._core.search.layouts cimport Layouts
from sapper._core.base.meter cimport Meter
from sapper._core.base.stack cimport Stack
from sapper._core.search.twins cimport Twins

cdef int _packed_move(int bound, int column) noexcept nogil
cdef int _bound_of(int move) noexcept nogil
cdef int _column_of(int move) noexcept nogil

@cython.final
cdef class Endgame:
    cdef Layouts layouts
    cdef Twins twins
    cdef Meter meter
    cdef Stack members, moves, parts
    cdef readonly long long work_left
    cdef int wins, column
    cdef int search, memo_mask
    cdef unsigned long long[::1] memo_keys, safe_moves, living, family_ends
    cdef int[:, ::1] memo
    cdef int[::1] losses

    cdef bint solve(self, long long budget) except -1 nogil
    cdef int _safest_column(self) except -1 nogil
    cdef int wins_after(self, int column) except -2 nogil
    cdef int _search_parts(self, int bottom, int bound, int floor) except -1 nogil
    cdef int _open_bounds(self, int part) except -1 nogil
    cdef int _split(self, int column, int first, int count, int floor) except -1 nogil
    cdef int _play_safe_moves(self, int first, int count, int families, int floor) except -1 nogil
    cdef int _bound_guess(self, int first, int count) except -1 nogil
    cdef int _best_guess(self, int first, int count, int floor, int bound) except -1 nogil
    cdef inline int _queue(self, int bottom, int bound, int column) except -1 nogil
    cdef int _mark_outdone(self, int column, int first, unsigned long long *outdone) except -1 nogil
    cdef int _find_safe_move(self, int first, int count) except -2 nogil
    cdef int _count_losses(self, int first, int count) except -1 nogil
    cdef inline unsigned long long _key(self, int first, int count) except? 0 nogil
    cdef inline int _recall(self, unsigned long long key) except -2 nogil
    cdef inline int _remember(self, unsigned long long key, int wins, bint exact) except -1 nogil
