cimport cython
from sapper._core.deduce.frontier cimport Frontier
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.base.stack cimport Stack
from sapper._core.count.tank cimport Tank

@cython.final
cdef class Layouts:
    cdef Knowledge known
    cdef Frontier frontier
    cdef Tank tank
    cdef Stack cells
    cdef Stack group_start, group_mines
    cdef int count
    cdef int words, limit, shows_mine
    cdef unsigned long long[::1] rows, effects, row, keys, column_keys

    cdef bint list_all(self, int outside, int limit) except -1 nogil
    cdef bint list_region(self, int region, int limit) except -1 nogil
    cdef int _add_boxes(self, int first_region, int end_region) except -1 nogil
    cdef bint _list(self, int first_region, int end_region, int mines, int limit) except -1 nogil
    cdef int _find_effects(self) except -1 nogil
    cdef int _place(self, int group, int column, int left, unsigned long long key) except -1 nogil
    cdef int _emit(self, unsigned long long key) except -1 nogil
    cdef int shown(self, int layout, int column) except -1 nogil
    cdef int mines_at(self, int column) except -1 nogil
