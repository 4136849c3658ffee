cimport cython

cdef enum:
    # A layer is summed so many units at a time, since a fixed length lets the compiler vectorise.
    # It is also the number of outputs of a cell and of a group.
    BLOCK = 32
    REMEMBERED_ROWS = 4096

cdef inline float _rectified(float value) noexcept nogil

@cython.final
cdef class Layer:
    cdef int sources, blocks
    cdef float[::1] weights, units
    cdef int[::1] active

    cdef float *apply(self, float *signals, bint rectify) noexcept nogil
    cdef float *apply_to_row(self, unsigned char *row) noexcept nogil

@cython.final
cdef class Network:
    cdef Layer cell_first, cell_second, group_first, group_second, first, second
    cdef float[::1] least, most, direct, last
    cdef unsigned long long[::1] row_keys
    cdef float[:, ::1] row_outputs

    cdef double logarithm(self, float *features, unsigned char *rows, int *sizes, int groups) noexcept nogil
    cdef inline int _add_group(self, unsigned char *rows, int size, float *totals) noexcept nogil
    cdef inline float *_read_cell(self, unsigned char *row) noexcept nogil
