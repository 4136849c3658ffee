cimport cython
from sapper._core.base.bits cimport opposite_bit, step_to
from sapper._core.base.stack cimport Stack

cdef unsigned char BIT_COUNT[65536]
cdef unsigned char FIRST_BIT[65536]
cdef unsigned long long AS_FRAME[256]
cdef int FRAME_PLACE[8]
cdef unsigned char FIRST_PLACE[64]

cdef void _fill_bit_tables(unsigned char *counts, unsigned char *firsts) noexcept

# What cells with like surroundings share. For each of `count` directions, in reading order: the
# step to that neighbour, and the bit by which the neighbour points back.
cdef struct Kind:
    int count
    int steps[16]
    unsigned short back[16]

@cython.final
cdef class Grid:
    cdef readonly int width, height, area, cells, stride, size, most_neighbours
    cdef readonly bint plain
    cdef readonly int[::1] holes
    cdef Kind square
    cdef Kind[::1] kinds
    cdef int[::1] kind_numbers

    cdef int _find_kinds(self, const int[:, ::1] table) except -1
    cpdef int cell(self, int row, int column) noexcept nogil
    cdef int row(self, int cell) noexcept nogil
    cdef int column(self, int cell) noexcept nogil
    cdef int place(self, int cell) noexcept nogil
    cdef bint are_near(self, int cell, int other) noexcept nogil
    cdef int spread(self, int first, int most, Stack cells, unsigned char[::1] seen) except -1 nogil

cdef inline Kind *kind_of(Grid grid, Py_ssize_t cell) noexcept nogil:
    return &grid.square if grid.plain else &grid.kinds[grid.kind_numbers[cell]]

# The neighbour in the first of some directions.
cdef inline int first_neighbour(Grid grid, int cell, int directions) noexcept nogil:
    return cell + kind_of(grid, cell).steps[FIRST_BIT[directions]]

cdef inline int all_around(Kind *kind) noexcept nogil:
    return (1 << kind.count) - 1

# Whether two cells of the board are neighbours.
cdef inline bint touches(Grid grid, int cell, int other) noexcept nogil:
    cdef int apart = other - cell if other > cell else cell - other
    cdef int direction
    if grid.plain:  # The border keeps the ends of two rows from passing for neighbours.
        return apart == 1 or grid.stride - 1 <= apart <= grid.stride + 1
    for direction in range(kind_of(grid, cell).count):
        if cell + kind_of(grid, cell).steps[direction] == other:
            return True
    return False

# A kind's fields for the hottest loops. Each is written once, inline, and called with `plain` as a
# constant, so that the compiler unrolls the copy for squares and folds its steps.

cdef inline int count_in(Kind *kind, bint plain) noexcept nogil:
    return 8 if plain else kind.count

cdef inline Py_ssize_t step_in(Kind *kind, int direction, Py_ssize_t stride, bint plain) noexcept nogil:
    return step_to(direction, stride) if plain else kind.steps[direction]

cdef inline int back_in(Kind *kind, int direction, bint plain) noexcept nogil:
    return opposite_bit(direction) if plain else kind.back[direction]
