from sapper._core.count.logic cimport Logic
from sapper._core.deduce.knowledge cimport Knowledge

cpdef int count_many(
    Logic logic,
    const signed char[:, :, ::1] clues,
    const int[::1] totals,
    double[:, :, ::1] chances,
    unsigned char[::1] counted,
) except -1
cdef int _write_estimates(Knowledge known, double[:, ::1] chances) except -1 nogil
