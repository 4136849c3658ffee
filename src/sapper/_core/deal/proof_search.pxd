cimport cython
from sapper._core.base.stack cimport Stack
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.game.minefield cimport Minefield

@cython.final
cdef class ProofSearch:
    cdef Knowledge known
    cdef Minefield field
    cdef unsigned char[::1] role, pinned
    cdef signed char[::1] surplus, chosen_around
    cdef Stack chosen, changed, broken, undecided
    cdef bint uses_total, has_room
    cdef int goal, total_surplus, safe_count, changes_left

    cdef int allow_total(self, bint allowed) except -1 nogil
    cdef bint proves(self, int cell, int clues) except -1 nogil
    cdef bint _extend(self, int room) except -1 nogil
    cdef bint _meet_chosen(self) except -1 nogil
    cdef bint _change_around(self, int index, int end, bint mined) except -1 nogil
    cdef bint _try_changing(self, int cell) except -1 nogil
    cdef inline int _change(self, int cell) noexcept nogil
    cdef inline int _change_back(self) noexcept nogil
    cdef inline int _add_mines(self, int cell, int mines) noexcept nogil
    cdef inline int _add_around(self, signed char *counts, int cell, int more) noexcept nogil
    cdef bint _meet_total_elsewhere(self) except -1 nogil
    cdef int _list_broken(self) except -1 nogil
    cdef inline bint _is_mined(self, int cell) noexcept nogil
