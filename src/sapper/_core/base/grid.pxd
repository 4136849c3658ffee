cimport cython

cdef unsigned char BIT_COUNT[256]
cdef unsigned char FIRST_BIT[256]
cdef unsigned long long AS_FRAME[256]
cdef int FRAME_PLACE[8]
cdef unsigned char FIRST_PLACE[64]

@cython.final
cdef class Grid:
    cdef readonly int width, height, cells, stride, size
    cdef int steps[8]

    cpdef int cell(self, int row, int column) noexcept nogil
    cdef int row(self, int cell) noexcept nogil
    cdef int column(self, int cell) noexcept nogil
