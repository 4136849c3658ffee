from sapper._core.count.region_counter cimport RegionCounter

cdef class Tank(RegionCounter):
    cdef int first_step, end_step, step, mines
    cdef long long work
    cdef int[::1] filled, most, clue_need
    cdef double[::1] ways

    cdef int begin(self, int first_region, int end_region) except -1 nogil
    cdef bint advance(self, long long budget) except -1 nogil
    cdef inline int _fill(self, int step, int more) except -1 nogil
    cdef int count(self, int region, bint by_mines, long long budget) except -1 nogil
    cdef int share(self, int region, int outer) except -1 nogil
