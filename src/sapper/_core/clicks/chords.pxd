cimport cython
from sapper._core.base.grid cimport Grid
from sapper._core.clicks.units cimport Units
from sapper._core.game.minefield cimport Minefield

@cython.final
cdef class Chords:
    cdef Units units
    cdef Grid grid
    cdef readonly int clicks
    cdef unsigned char[::1] chosen, reached
    cdef unsigned short[::1] beside
    cdef unsigned char[::1] sides
    cdef signed char[::1] price, owed
    cdef int[::1] members, member_count, cursor, queue
    cdef int[:, ::1] slot
    cdef unsigned long long[::1] visit
    cdef unsigned long long stamp
    cdef int head, tail, seeds, groups, growing
    cdef int group_of[16]
    cdef int waiting[16]

    cdef int add_within(self, int cell, int allowance) except -1 nogil
    cdef int toggle(self, int cell) except -1 nogil
    cdef int put(self, int cell) except -1 nogil
    cdef int _take(self, int cell) except -1 nogil
    cdef inline int _own_clicks(self, int cell) noexcept nogil
    cdef int _groups_beside(self, int cell, int least) except -1 nogil
    cdef inline int _visit_links(self, int cell, int seed) noexcept nogil
    cdef inline int _visit(self, int node, int seed) noexcept nogil
    cdef inline int _enqueue(self, int node, int seed) noexcept nogil
