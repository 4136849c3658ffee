from sapper._core.count.region_counter cimport RegionCounter

# A state has a weight for each number of mines from `fewest` up to `end`, at `origin` plus that.
cdef struct State:
    int fewest
    int end
    int origin

# An edge puts so many `mines` and `safe` cells in a box. It leads from the `span` weights at
# `before`, which are all its source's, to those at `after`, which are some of its target's.
cdef struct Edge:
    int before
    int after
    int span
    int target
    int box
    short mines
    short safe

# For one word of a key: the needs of the clues that a box begins, what each of its mines takes
# away, and what lifts a need to its slot's top bit if the cells after the box are too few for it.
cdef struct Masks:
    unsigned long long fresh_needs
    unsigned long long one_mine
    unsigned long long slack

cdef class Sweep(RegionCounter):
    cdef bint by_mines
    cdef unsigned int slot_bits, slots_a_word
    cdef unsigned long long top_bits
    cdef readonly Py_ssize_t key_words
    cdef Py_ssize_t state_count, edge_count, bucket_shift
    cdef long long next_weight, stamp
    cdef State[::1] states
    cdef Edge[::1] edges
    cdef Masks[::1] masks
    cdef int[::1] first_edge
    cdef long long[::1] buckets
    cdef unsigned long long[::1] keys

    cdef int count(self, int region, bint by_mines, long long budget) except -1 nogil
    cdef inline int _begin(self, int region, bint by_mines) except -1 nogil
    cdef inline int _build(self, int region, long long budget) except -1 nogil
    cdef inline int _reserve(self, Py_ssize_t more) except -1 nogil
    cdef inline int _fill(self, int box, Py_ssize_t layer, Py_ssize_t words) except -1 nogil
    cdef inline int _read_clues(self, int box, Py_ssize_t words) except -1 nogil
    cdef inline int _add_edges(self, int box, Py_ssize_t layer, Py_ssize_t words) except -1 nogil
    cdef inline int _add_targets(self, Py_ssize_t first_edge, Py_ssize_t words) except -1 nogil
    cdef inline int _finish(self, int region) except -1 nogil
    cdef inline int carry(self, Edge *edge, double ways, Py_ssize_t mirror) except -1 nogil
    cdef int take_mirror(self, int region, int more) except -1 nogil
    cdef int share(self, int region, int outer) except -1 nogil
    cdef inline int _carry_back(self, Edge *edge, Py_ssize_t mirror, Py_ssize_t sums) except -1 nogil
