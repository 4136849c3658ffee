cimport cython
from sapper._core.prove.gatherer cimport Gatherer, Option

@cython.final
cdef class Chooser:
    cdef Gatherer gatherer
    cdef list ready
    cdef dict users, proofs, chosen

    cdef tuple choose(self, goals)
    cdef int _offer(self, Py_ssize_t index) except -1
    cdef dict _plan(self, int goal)
