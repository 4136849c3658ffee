cimport cython
from sapper._core.count.counter cimport Counter
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.search.encoder cimport Encoder
from sapper._core.search.network cimport Network

cdef enum:
    TABLE_SIZE = 8192

# `survival` and `wins` are shares of the layouts of the position being searched. Once the move
# is expanded, it has `size` outcomes from `first` on. `threshold` is that of its finest search.
cdef struct Move:
    int cell
    int first
    int size
    double survival
    double wins
    double threshold

# A number that a move can show, as the cell's `state`, and the `size` moves after it. `urgency`
# is its `share` of the layouts, times how little its value can be trusted.
cdef struct Outcome:
    unsigned long long key
    int state
    int first
    int size
    double share
    double value
    double urgency

@cython.final
cdef class Tree:
    cdef Knowledge known
    cdef Counter counter
    cdef Encoder encoder
    cdef Network network
    cdef Move[::1] moves
    cdef Outcome[::1] outcomes
    cdef int[::1] table
    cdef int move_count, outcome_count
    cdef long long deadline
    cdef double doubts[8]

    cpdef int begin(self) except -1 nogil
    cpdef int add_move(self, int cell, double survival) except -1 nogil
    cpdef double search(self, int move, double threshold) except -1 nogil
    cdef int _refine(self, int move, double threshold) except -1 nogil
    cdef double _search_after(self, int cell, int outcome, double threshold) except -1 nogil
    cdef int _expand(self, int move) except -1 nogil
    cdef double _add_outcome(self, int state) except -1 nogil
    cdef unsigned long long _key(self) noexcept nogil
    cpdef double value(self) except -1 nogil
    cdef int _add_next_moves(self, double share) except -1 nogil
