cimport cython
from sapper._core.search.features cimport ROW_BYTES

cdef enum:
    # The hidden units that are summed at a time. It must equal `features.LEVELS`.
    WHOLE_BLOCK = 64

@cython.final
cdef class CellLayers:
    cdef int blocks
    cdef short[::1] first, second
    cdef float[::1] steps, biases
    cdef short strength_bits[ROW_BYTES]
    cdef short gains[ROW_BYTES]
    cdef short first_starts[ROW_BYTES]

    cdef inline int sum_outputs(self, unsigned char *rows, int size, float *totals) noexcept nogil
    cdef int _add_outputs(self, unsigned char *row, float *totals) noexcept nogil
    cdef int _read_row(self, unsigned char *row, Py_ssize_t block, short *units) noexcept nogil
