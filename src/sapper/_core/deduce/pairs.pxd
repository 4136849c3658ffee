from sapper._core.base.stack cimport Stack
from sapper._core.deduce.knowledge cimport Knowledge

# A `clue` that shares cells with ours. They lie in these directions from ours, and from it.
cdef struct Partner:
    int clue
    unsigned short ours
    unsigned short theirs

# On a plain grid, for each place of a frame: the directions from the middle to the cells that
# touch that place.
cdef unsigned char SHARED[64]

cdef int apply_subset(Knowledge known) except -1 nogil
cdef int list_subset(Knowledge known, Stack cells) except -1 nogil
cdef int _compare_changed(Knowledge known, Stack cells) except -1 nogil
cdef int _compare(Knowledge known, int clue, Partner *partner, Stack cells) except -1 nogil
cdef int list_around(Knowledge known, int clue, int directions, Stack cells) except -1 nogil
cdef int list_partners(Knowledge known, int clue, Partner *partners) except -1 nogil
cdef int _partners_in_frame(Knowledge known, int clue, Partner *partners) except -1 nogil
cdef int _partners_by_steps(Knowledge known, int clue, Partner *partners) except -1 nogil
