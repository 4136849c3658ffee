cimport cython
from sapper._core.prove.clues cimport Clues, Near, Reason

cdef enum:
    NO_CLUE = -1

@cython.final
cdef class Option:
    cdef int clues[2]
    cdef int clue_count, mine_clue, effort, missing
    cdef bint has_premises
    cdef list waiting, proves
    cdef Reason reason

@cython.final
cdef class Gatherer:
    cdef Clues clues
    cdef const int[::1] ranks
    cdef const unsigned char[::1] mines
    cdef list rungs, options
    cdef dict made

    cdef set gather(self, places)
    cdef Reason reason_of(self, Option option)
    cdef Option _hard_option(self, Reason reason)
    cdef list _easy_options(self, int place, int rank, bint by_pairs)
    cdef Option _option(self, int rank, int clue, int other, bint mine)
    cdef int _add_premises(self, Option option) except -1
    cdef Near _own_cells(self, Option option, int side) except *
    cdef bint _is_premise(self, Option option, int side, int place) except -1
    cdef bint _is_finished(self, int clue, int rank) except -1
    cdef list _from_rung(self, int clue, int rank)
