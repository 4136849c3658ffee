cimport cython
from sapper._core.deduce.frontier cimport Frontier
from sapper._core.count.join cimport Join
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.base.stack cimport Stack
from sapper._core.count.region_counter cimport RegionCounter
from sapper._core.count.weights cimport Weights

@cython.final
cdef class Counter:
    cdef Knowledge known
    cdef Frontier frontier
    cdef Weights weights
    cdef RegionCounter regions
    cdef readonly Join join
    cdef public long long budget
    cdef readonly int outside, skipped
    cdef double outside_chance
    cdef int layouts, base_layouts, base_regions, base_weights
    cdef Stack active, replaced, finished

    cpdef int count(self) except -1 nogil
    cdef int _count_from(self, int first_region, bint keep_anchor) except -1 nogil
    cpdef bint count_by_density(self, double density) except -1 nogil
    cdef int run_join(self, bint keep_anchor) except -1 nogil
    cdef inline int _count_regions(self, int first_region, bint supposing) except -1 nogil
    cdef inline int _begin_join(self, int first_region) except -1 nogil
    cdef inline int _add_varying_regions(self) except -1 nogil
    cdef inline int _share_varying_regions(self, int leaves) except -1 nogil
    cdef int prove_certain(self, int method) except -1 nogil
    cdef int prove_apart(self, int method) except -1 nogil
    cdef int _prove_region(self, int region, int method) except -1 nogil
    cdef int vary(self) except -1 nogil
    cdef int _replace(self, int cell) except -1 nogil
    cdef int _redraw(self, int clue) except -1 nogil
    cdef int count_variation(self) except -1 nogil
    cdef double variation_share(self) except -1 nogil
    cdef int restore(self) except -1 nogil
    cdef double chance(self, int cell) except -1 nogil
    cpdef double log_layouts(self) except? -1 nogil
    cpdef int write_chances(self, double[:, ::1] chances) except -1 nogil
    cdef int _write_chances(self, double *chances) except -1 nogil
