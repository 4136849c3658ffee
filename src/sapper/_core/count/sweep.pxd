from sapper._core.count.region_counter cimport RegionCounter

cdef int _slot_place(unsigned int slot) noexcept nogil

cdef class Sweep(RegionCounter):
    cdef bint by_mines
    cdef int state_count, edge_count, bucket_bits, region_start
    cdef readonly int key_words
    cdef int[::1] state_fewest, state_span, state_layouts
    cdef int[::1] edge_from, edge_to, edge_mines
    cdef int[::1] first_edge, buckets
    cdef unsigned long long[::1] keys, fresh_needs, one_mine

    cdef int count(self, int region, bint by_mines, long long budget) except -1 nogil
    cdef inline int _begin(self, int region, bint by_mines) except -1 nogil
    cdef inline int _add_first_state(self) except -1 nogil
    cdef inline unsigned long long _place_weights(self, int layer) except? 0 nogil
    cdef inline int _carry_forward(self, int first_edge, int box_size) except -1 nogil
    cdef inline int _finish(self, int region, int last_state) except -1 nogil
    cdef int _reserve(self, int more) except -1 nogil
    cdef int _branch(self, int box, int first, int end) except -1 nogil
    cdef inline int _follow(self, int source, int mines) except -1 nogil
    cdef inline int _landing(self, int edge) except -1 nogil
    cdef int share(self, int region, int outer) except -1 nogil
    cdef inline double _carry_back(self, int step, int mirror, int sums) except -1 nogil
