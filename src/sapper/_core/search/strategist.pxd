from sapper._core.search.chains cimport Chains
from sapper._core.search.endgame cimport Endgame
from sapper._core.deduce.frontier cimport Frontier
from sapper._core.count.logic cimport Logic
from sapper._core.search.lookahead cimport Lookahead
from sapper._core.game.player cimport Player

cdef class Strategist(Player):
    cdef Frontier frontier
    cdef readonly Lookahead lookahead
    cdef readonly Chains chains
    cdef readonly Endgame endgame
    cdef bint use_chains, use_enclosed
    cdef public bint reporting
    cdef int endgame_layouts
    cdef long long endgame_budget
    cdef readonly int basis
    cdef unsigned long long[::1] remembered
    cdef int[::1] remembered_cells

    cdef int counted_guess(self) except -1 nogil
    cdef int forced_guess(self) except -1 nogil
    cdef int searched_guess(self) except -1 nogil
    cdef int weighed_guess(self) except -1 nogil
    cdef bint _is_enclosed(self, int region) except -1 nogil
    cdef int _endgame_move(self, int basis) except -1 nogil
