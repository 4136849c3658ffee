cimport cython
from sapper._core.base.stack cimport Stack
from sapper._core.count.counter cimport Counter
from sapper._core.deal.proof_search cimport ProofSearch
from sapper._core.deduce.frontier cimport Frontier
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.game.minefield cimport Minefield
from sapper._core.game.referee cimport Referee

@cython.final
cdef class Rounds:
    cdef Referee referee
    cdef Knowledge known
    cdef Minefield field
    cdef Counter counter
    cdef Frontier frontier
    cdef ProofSearch search
    cdef Stack due, certain, unlike, without_total
    cdef unsigned char[::1] noted

    cdef int begin(self, int start) except -1 nogil
    cdef int find(self, int most_clues) except -2 nogil
    cdef int _fewest_clues_with_total(self, int most) except -1 nogil
    cdef bint _has_like(self, Stack cells, int cell) except -1 nogil
    cdef int find_singles(self) except -1 nogil
    cdef bint _update_without_total(self) except -1 nogil
    cdef int _note_region(self, int region) except -1 nogil
    cdef bint list_certain(self) except -1 nogil
    cdef int fewest_clues(self, Stack cells, int least, int most) except -1 nogil
    cdef int prove(self, Stack cells) except -1 nogil
    cdef int open_proven(self) except -1 nogil
    cdef int play_easily(self, bint with_pairs) except -1 nogil
    cdef bint is_safe(self, int cell) except -1 nogil
