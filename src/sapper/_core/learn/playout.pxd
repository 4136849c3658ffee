cimport cython
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.game.minefield cimport Minefield
from sapper._core.game.referee cimport Referee
from sapper._core.base.rng cimport Rng
from sapper._core.count.sampler cimport Sampler
from sapper._core.deal.board_source cimport BoardSource
from sapper._core.search.lookahead_player cimport LookaheadPlayer

@cython.final
cdef class Playout:
    cdef Referee referee
    cdef Minefield field
    cdef Knowledge known
    cdef LookaheadPlayer player
    cdef Sampler sampler
    cdef Rng rng
    cdef double survival
    cdef bint over

    cdef int begin(self, BoardSource source, unsigned long long seed, int game, int start) except -1 nogil
    cdef int take_up(self, Knowledge position, unsigned long long seed, unsigned long long game) except -1 nogil
    cdef double _finish(self) except -1 nogil
    cdef int _deal_again(self) except -1 nogil
    cdef bint play_proven(self) except -1 nogil
    cdef int settle(self) except -1 nogil
    cdef int survive(self, int cell) except -1 nogil
    cdef int deal(self, BoardSource source, unsigned long long seed, int game, int start) except -1 nogil
    cdef bint finish_exactly(self) except -1 nogil
    cdef int make_safe(self, int cell) except -1 nogil
