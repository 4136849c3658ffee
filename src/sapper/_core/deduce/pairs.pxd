from sapper._core.deduce.knowledge cimport Knowledge

cdef int apply_subset(Knowledge known) except -1 nogil
cdef int _compare(Knowledge known, int clue, int other, int corner) except -1 nogil
cdef unsigned long long partners(int around) noexcept nogil
