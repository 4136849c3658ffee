cimport cython
from sapper._core.count.counter cimport Counter
from sapper._core.deduce.frontier cimport Frontier
from sapper._core.count.join cimport Join
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.base.rng cimport Rng
from sapper._core.base.stack cimport Stack
from sapper._core.count.sweep cimport Sweep
from sapper._core.count.weights cimport Weights

@cython.final
cdef class Sampler:
    cdef Counter counter
    cdef Knowledge known
    cdef Frontier frontier
    cdef Sweep sweep
    cdef Join join
    cdef Weights weights
    cdef Rng rng
    cdef Stack pool, leaf_mines
    cdef readonly unsigned char[::1] layout
    cdef int[::1] order

    cpdef int shuffle(self) except -1 nogil
    cdef int _mine(self, int cell) except -1 nogil
    cpdef int draw(self) except -1 nogil
    cdef int _split(self, int node, int mines) except -1 nogil
    cdef int _fill_region(self, int region, int mines) except -1 nogil
    cdef int _scatter(self, int mines) except -1 nogil
    cdef double _share(self, int left, int right, int whole) except -1 nogil
