cimport cython
from sapper._core.search.cell_layers cimport CellLayers
from sapper._core.search.layer cimport Layer

cdef enum:
    REMEMBERED_GROUPS = 512

cdef unsigned long long _group_key(unsigned char *rows, int size) noexcept nogil

@cython.final
cdef class Network:
    cdef CellLayers cell_layers
    cdef Layer group_first, group_second, first, second
    cdef float[::1] least, most, direct, last
    cdef unsigned long long[::1] group_keys
    cdef float[:, ::1] group_outputs

    cdef double logarithm(self, float *features, unsigned char *rows, int *sizes, int groups) noexcept nogil
    cdef inline float *_read_group(self, unsigned char *rows, int size) noexcept nogil
