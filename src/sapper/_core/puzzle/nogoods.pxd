cimport cython
from sapper._core.base.stack cimport Stack

# The fields of a nogood. Its first two facts are watched, and each has a link to the next watcher.
cdef enum:
    LENGTH = 0
    LINKS = 1
    FACTS = 3

@cython.final
cdef class Nogoods:
    cdef Stack store
    cdef int[::1] first

    cdef int add(self, Stack facts) except -1 nogil
    cdef int watch(self, int nogood, int slot) except -1 nogil
    cdef int clear(self) except -1 nogil
