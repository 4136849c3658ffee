cimport cython
from sapper._core.base.grid cimport Grid
from sapper._core.base.meter cimport Meter
from sapper._core.base.stack cimport Stack

@cython.final
cdef class Minefield:
    cdef readonly Grid grid
    cdef Meter meter
    cdef unsigned char[::1] content
    cdef readonly int mines, safe_left, exploded
    cdef readonly Stack revealed

    cpdef int lay(self, const unsigned char[::1] layout) except -1 nogil
    cdef int _number_squares(self) except -1 nogil
    cdef int _number_by_mines(self) except -1 nogil
    cdef int _add_numbers(self, int first, int span) except -1 nogil
    cpdef bint open(self, int cell) except -1 nogil
    cpdef int outcome(self) noexcept nogil
    cdef int _spread(self) except -1 nogil
    cdef inline int _open_around(self, int cell, bint plain) except -1 nogil
    cdef int toggle(self, int cell) except -2 nogil
    cdef bint has_blind_swap(self) except -1 nogil
    cdef bint _has_blind_pair(self, Py_ssize_t along, Py_ssize_t across) except -1 nogil
    cdef bint _has_blind_square(self) except -1 nogil
    cdef inline unsigned char _unlike(self, unsigned char one, unsigned char other) noexcept nogil
    cpdef int shown(self, int cell) except -2 nogil
    cdef int _write_numbers(self, signed char[:, ::1] numbers) except -1 nogil
    cdef int write_holes(self, signed char[:, ::1] clues) except -1 nogil
    cdef int _write_clues(self, signed char[:, ::1] clues) except -1 nogil
