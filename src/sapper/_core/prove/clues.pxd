cimport cython

from sapper._core.base.terms cimport MOST_NEIGHBOURS

cdef enum:
    REMEMBERED_CELLS = 4096

# The places of some of a cell's neighbours, in reading order.
cdef struct Near:
    int count
    int places[MOST_NEIGHBOURS]

cdef inline bint holds(Near *near, int place) noexcept:
    cdef int index
    for index in range(near.count):
        if near.places[index] == place:
            return True
    return False

@cython.final
cdef class Reason:
    cdef readonly tuple clues, premises
    cdef readonly dict cells
    cdef readonly bint uses_total, is_compound

@cython.final
cdef class Neighbours:
    cdef object topology
    cdef int width, height
    cdef int remembered[REMEMBERED_CELLS]
    cdef Near nears[REMEMBERED_CELLS]

    cdef int place_of(self, cell) except -1
    cdef tuple cell_at(self, int place)
    cdef Near of(self, int place) except *

cdef class Clues:
    cdef const signed char[::1] shown
    cdef Neighbours board
    cdef dict across

    cdef Near near(self, int place) except *
    cdef list sharing(self, places)
    cpdef tuple touching(self, cell)
    cpdef tuple remaining(self, clue, dict facts)
