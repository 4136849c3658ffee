cimport cython
from sapper._core.base.grid cimport Grid
from sapper._core.count.logic cimport Logic
from sapper._core.count.verdicts cimport CellJudge
from sapper._core.deduce.knowledge cimport Knowledge

cpdef int count_many(
    Logic logic,
    const signed char[:, :, ::1] clues,
    const int[::1] totals,
    double[:, :, ::1] chances,
    unsigned char[::1] counted,
) except -1
cdef int _write_estimates(Knowledge known, double[:, ::1] chances) except -1 nogil

@cython.final
cdef class MoveWeigher:
    cdef Grid grid
    cdef int total
    cdef const signed char[:, :, ::1] clues
    cdef unsigned char[:, ::1] states
    cdef readonly double[::1] risks, least
    cdef readonly unsigned char[::1] verdicts, exact

    cpdef int weigh(
        self,
        CellJudge judge,
        const signed char[:, :, ::1] clues,
        const long long[::1] games,
        const long long[::1] places,
        long long[::1] guessed,
    ) except -1
    cdef bint _is_plainly_safe(self, int game, int cell) except -1 nogil
    cdef inline int _mines_around(self, int game, int cell) except -1 nogil
    cdef bint _is_guess(self, CellJudge judge, int game, int cell) except -1 nogil
