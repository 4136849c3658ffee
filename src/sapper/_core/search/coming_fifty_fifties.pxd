cimport cython
from sapper._core.count.counter cimport Counter
from sapper._core.deduce.frontier cimport Frontier
from sapper._core.count.joint cimport JointChance
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.base.stack cimport Stack

@cython.final
cdef class ComingFiftyFifties:
    cdef Knowledge known
    cdef Frontier frontier
    cdef Counter counter
    cdef JointChance joint
    cdef signed char[::1] firmness
    cdef unsigned char[::1] shapes
    cdef float[::1] stakes
    cdef Stack staked
    cdef int count
    cdef int[:, ::1] cells
    cdef int[::1] halves, sizes
    cdef double[::1] estimates
    cdef double risk[2]
    cdef double greatest

    cdef int collect(self) except -1 nogil
    cdef int _find_firmness(self) except -1 nogil
    cdef int _find_shapes(self, signed char for_pair, signed char for_square) except -1 nogil
    cdef inline int _add_pair(self, int cell, int along, int across) except -1 nogil
    cdef inline int _add_square(self, int cell, int stride) except -1 nogil
    cdef int _begin(self, int half) except -1 nogil
    cdef inline int _add(self, int cell) except -1 nogil
    cdef int estimate(self) except -1 nogil
    cdef double _estimate(self, int pattern) except -1 nogil
    cdef double exact(self, int pattern) except -1 nogil
    cdef bint holds(self, int pattern, int cell) except -1 nogil
