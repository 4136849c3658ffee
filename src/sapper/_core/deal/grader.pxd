from sapper._core.game.minefield cimport Minefield
from sapper._core.game.referee cimport Referee

cpdef bint count_steps(Referee referee, int start, long long[::1] steps) except -1
cdef bint _take_step(Referee referee, long long[::1] steps) except -1 nogil
cpdef int count_bbbv(Minefield field) except -1 nogil
