cimport cython
from sapper._core.base.grid cimport Grid, Kind
from sapper._core.base.meter cimport Meter
from sapper._core.base.stack cimport Stack

@cython.final
cdef class Knowledge:
    cdef readonly Grid grid
    cdef Meter meter
    cdef unsigned char[::1] state, watched, listed, proven_by
    cdef unsigned short[::1] around
    cdef signed char[::1] need
    cdef unsigned long long[::1] unfinished
    cdef public int total
    cdef readonly int undecided, mines_found, clash
    cdef readonly long long[::1] decided_by
    cdef Stack changed, unpaired, uncounted, supposed
    cdef readonly Stack proven

    cdef int reset(self, int total) except -1 nogil
    cpdef int load(self, const signed char[:, ::1] clues, int total) except -1 nogil
    cdef int _load(self, const signed char *clues, int total) except -1 nogil
    cdef int forget(self) except -1 nogil
    cdef int _read_states(self) except -1 nogil
    cdef inline int _read_neighbours(self, int first, int span, bint plain) except -1 nogil
    cdef int _list_changed(self, int first, int span) except -1 nogil
    cdef int _surround_squares(self) except -1 nogil
    cdef int _mark_holes(self) except -1 nogil
    cdef int _clear_proofs(self) except -1 nogil
    cdef int reveal(self, int cell, int number, int method) except -1 nogil
    cdef int renumber(self, int cell, int change) except -1 nogil
    cdef int prove(self, int cell, bint mine, int method) except -1 nogil
    cdef inline int prove_around(self, int clue, int directions, bint mine, int method) except -1 nogil
    cdef inline int _record(self, Py_ssize_t cell, bint mine, int method) except -1 nogil
    cdef inline int _decide(self, Py_ssize_t cell, bint mine, int method) except -1 nogil
    cdef inline int _tell_neighbours(self, Py_ssize_t cell, bint mine, Kind *kind, bint plain) noexcept nogil
    cdef int apply_single(self) except -1 nogil
    cdef inline int _list_once(self, int clue, Stack clues, int flag) except -1 nogil
    cdef inline int _mark_unfinished(self, unsigned int clue) except -1 nogil
    cdef int next_unpaired(self) except -1 nogil
    cdef int next_uncounted(self) except -1 nogil
    cdef int list_clues(self, Stack clues) except -1 nogil
    cdef int suppose(self, int cell, int state) except -1 nogil
    cdef int suppose_open(self, int cell) except -1 nogil
    cdef int suppose_next(self, int cell) except -1 nogil
    cdef int retract(self) except -1 nogil
    cdef int _count_supposed(self, int cell, int sign) except -1 nogil
    cdef inline int _toggle_around(self, int cell, int mines, Kind *kind, bint plain) noexcept nogil
    cdef unsigned long long fingerprint(self) except? 0 nogil
    cdef tuple _cells_in(self, int state, tuple pairs)
