from sapper._core.base.stack cimport Stack
from sapper._core.deduce.knowledge cimport Knowledge

cdef int apply_subset(Knowledge known) except -1 nogil
cdef int list_subset(Knowledge known, Stack cells) except -1 nogil
cdef int _compare_changed(Knowledge known, Stack cells) except -1 nogil
cdef int _compare(Knowledge known, int clue, int other, int corner, Stack cells) except -1 nogil
cdef int list_around(Knowledge known, int clue, int directions, Stack cells) except -1 nogil
cdef unsigned long long partners(int around) noexcept nogil
