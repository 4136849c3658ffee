cimport cython
from sapper._core.base.grid cimport Grid
from sapper._core.base.meter cimport Meter
from sapper._core.base.rng cimport Rng
from sapper._core.base.stack cimport Stack
from sapper._core.clicks.chords cimport Chords
from sapper._core.clicks.units cimport Units

@cython.final
cdef class Annealer:
    cdef Chords chords
    cdef Grid grid
    cdef Meter meter
    cdef Rng rng
    cdef readonly Stack candidates
    cdef Stack patch
    cdef readonly unsigned char[::1] best
    cdef unsigned char[::1] is_candidate, differs
    cdef readonly int fewest

    cdef int _cool(self, int sweeps) except -1 nogil
    cdef inline int _allowance(self, unsigned long long heat) noexcept nogil
    cdef int _move(self, int cell, int allowance) except -1 nogil
    cdef int _merge(self) except -1 nogil
    cdef int _gather_patch(self, int first) except -1 nogil
    cdef int _toggle_patch(self) except -1 nogil
