cimport cython
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.base.stack cimport Stack

@cython.final
cdef class Frontier:
    cdef Knowledge known
    cdef int[::1] place
    cdef Stack seeds

    cdef int clue_count
    cdef int[::1] clue_cell, clue_box_count, clue_room, clue_slot
    cdef int[:, ::1] clue_boxes
    cdef Py_ssize_t open_count
    cdef int[::1] open_clues, slots

    cdef int box_count
    cdef int[::1] box_size, box_clue_count, box_region, box_step, order
    cdef int[:, ::1] box_cells, box_clues, box_room
    cdef double[::1] chance

    cdef int region_count
    cdef int[::1] first_clue, first_box, region_cells, region_slots

    cdef int gather_all(self) except -1 nogil
    cdef int gather_changed(self) except -1 nogil
    cdef int truncate(self, int regions) except -1 nogil
    cdef int set_listed(self, int region, bint listed) except -1 nogil
    cdef int prove_box(self, int box, bint mine, int method) except -1 nogil
    cdef int add_region(self, int seed) except -1 nogil
    cdef inline int _add_clue(self, int cell) except -1 nogil
    cdef inline int _add_boxes(self, int clue, bint plain) except -1 nogil
    cdef inline int _find_box(self, int first, int cell, int clue_directions) except -1 nogil
    cdef inline int _add_box(self, int cell, int clue_directions) except -1 nogil
    cdef int _plan(self, int region) except -1 nogil
    cdef int _unplan(self, int region) except -1 nogil
    cdef double _order_from(self, int clue, int region, bint careful) except -1 nogil
    cdef double _likely_states(self, double before, int boxes, int closed) except -1 nogil
    cdef int _widening(self, int clue) noexcept nogil
    cdef inline double _close_finished(self) except -1 nogil
    cdef inline int _next_clue(self, bint careful) except -1 nogil
    cdef inline int _schedule(self, int box, int step) except -1 nogil
