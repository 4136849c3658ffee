cimport cython
from sapper._core.base.meter cimport Meter
from sapper._core.count.weights cimport Weights

@cython.final
cdef class Join:
    cdef Weights weights
    cdef Meter meter
    cdef int leaves, mines
    cdef readonly int outside, fewest_sum, most_sum
    cdef int anchor_cells, anchor_mines
    cdef int layouts, outside_layouts
    cdef double outside_chance, tilt
    cdef bint trimming
    cdef int[::1] fewest, span, inner, outer

    cdef int begin(self, int leaves, int mines, int outside) except -1 nogil
    cdef int set_leaf(self, int leaf, int fewest, int span, int layouts) except -1 nogil
    cdef int run(self, bint keep_anchor, long long budget) except -1 nogil
    cdef int _weigh_outside(self, int least, int most, bint keep_anchor) except -1 nogil
    cdef int _pass(self, int least, int most, long long budget) except -1 nogil
    cdef bint _weigh_root(self, int least, int most) except -1 nogil
    cdef int _multiply(self, int node) except -1 nogil
    cdef int _hand_down(self, int node, int child) except -1 nogil
    cdef double _peak(self, int run, int span, int fewest, double tilt) except? -1 nogil
    cdef double _moment(self, int node, bint mean) except? -1 nogil
    cdef int _find_tilt(self) except -1 nogil
    cdef int _trim(self, int node) except -1 nogil
    cdef bint _trimming_held(self, int least, int most) except -1 nogil
