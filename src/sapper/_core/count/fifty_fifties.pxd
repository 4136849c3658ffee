cimport cython
from sapper._core.base.stack cimport Stack
from sapper._core.count.counter cimport Counter
from sapper._core.count.joint cimport JointChance
from sapper._core.deduce.frontier cimport Frontier
from sapper._core.deduce.knowledge cimport Knowledge

@cython.final
cdef class FiftyFifties:
    cdef Counter counter
    cdef Knowledge known
    cdef Frontier frontier
    cdef JointChance joint
    cdef int[::1] pair
    cdef signed char[::1] side
    cdef Stack visited
    cdef int first
    cdef Stack cells, ends

    cdef int find(self, int most) except -1 nogil
    cpdef bint find_at(self, int cell) except -1 nogil
    cdef int _begin(self) except -1 nogil
    cdef inline int _grow_from(self, int seed) except -1 nogil
    cdef bint _balance(self) except -1 nogil
    cdef int _witness(self) except -2 nogil
    cdef int _surplus(self) noexcept nogil
    cdef bint _has_joiner_near(self, int witness) except -1 nogil
    cdef bint _add_one_near(self, int witness) except -1 nogil
    cdef bint _add_one_anywhere(self) except -1 nogil
    cdef bint _add_if_tied(self, int cell) except -1 nogil
    cdef inline bint _may_join(self, int cell) except -1 nogil
    cdef int _add(self, int joiner, int side) except -1 nogil
    cdef inline int _side_of(self, int cell) except -2 nogil
    cdef int _other_end(self, int clue, int cell) except -1 nogil
