from sapper._core.game.minefield cimport Minefield
from sapper._core.game.referee cimport Referee

cdef bint _take_step(Referee referee, long long *steps) except -1 nogil
cpdef int count_bbbv(Minefield field) except -1 nogil
