from sapper._core.count.fifty_fifties cimport FiftyFifties
from sapper._core.search.endgame cimport Endgame
from sapper._core.deduce.frontier cimport Frontier
from sapper._core.count.logic cimport Logic
from sapper._core.search.lookahead cimport Lookahead
from sapper._core.game.plain_player cimport PlainPlayer

cdef class LookaheadPlayer(PlainPlayer):
    cdef Frontier frontier
    cdef Lookahead lookahead
    cdef FiftyFifties fifty_fifties
    cdef Endgame endgame
    cdef bint use_fifty_fifties, use_enclosed
    cdef bint reporting
    cdef int endgame_layouts
    cdef long long endgame_budget
    cdef int basis, remembered_until
    cdef unsigned long long[::1] remembered
    cdef int[::1] remembered_cells

    cdef int counted_guess(self) except -1 nogil
    cdef int forced_guess(self) except -1 nogil
    cdef int searched_guess(self) except -1 nogil
    cdef bint _list_all(self, int layouts) except -1 nogil
    cdef int weighed_guess(self) except -1 nogil
    cdef bint _is_enclosed(self, int region) except -1 nogil
    cdef int _endgame_move(self, int basis) except -1 nogil
