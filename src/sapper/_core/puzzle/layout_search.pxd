cimport cython
from sapper._core.base.grid cimport Grid
from sapper._core.base.meter cimport Meter
from sapper._core.base.stack cimport Stack
from sapper._core.puzzle.nogoods cimport Nogoods

@cython.final
cdef class LayoutSearch:
    cdef Grid grid
    cdef Meter meter
    cdef Nogoods nogoods
    cdef unsigned char[::1] mined, changed, was_mined, seen
    cdef signed char[::1] number
    cdef unsigned short[::1] free_around, mines_around, changed_around
    cdef int[::1] level, reason, order
    cdef long long[::1] last_clash
    cdef Stack trail, touched, causes, lesson, blamed
    cdef double[::1] blame
    cdef double blame_step
    cdef bint is_hard
    cdef int depth, checked, new_clue
    cdef long long work_left, clashes, clashes_before

    cdef int clear(self) except -1 nogil
    cdef int set_free(self, int cell, bint free) except -1 nogil
    cdef int toggle(self, int cell) except -1 nogil
    cdef inline int _tell_neighbours(self, unsigned short *around, int cell) noexcept nogil
    cdef inline int _flip_bits(self, unsigned short *around, int cell, bint plain) noexcept nogil
    cdef int surplus(self, int clue) except? -99 nogil
    cdef int add_clue(self, int clue, int number) except -1 nogil
    cdef int change(self, int cell) except -1 nogil
    cdef int keep(self) except -1 nogil
    cdef int undo(self, int depth) except -1 nogil
    cdef int forget(self) except -1 nogil
    cdef int _search(self, int goal) except -1 nogil
    cdef int _choose(self) except -1 nogil
    cdef bint _settle_blamed(self) except -1 nogil
    cdef int _gain(self, int cell) except? -99 nogil
    cdef int _settle(self, int cell, bint mine, int reason) except -1 nogil
    cdef int _follow(self) except? -1 nogil
    cdef inline bint _follow_clue(self, int clue) except -1 nogil
    cdef int _follow_nogoods(self, int cell) except? -1 nogil
    cdef inline bint _holds(self, int fact) except -1 nogil
    cdef int _learn(self, int clash) except -1 nogil
    cdef int _age_blame(self) except -1 nogil
    cdef int _trim_lesson(self) except -1 nogil
    cdef bint _is_forced(self, int cell) except -1 nogil
    cdef int _list_causes(self, int reason, int cell) except -1 nogil
