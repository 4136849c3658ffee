cimport cython

@cython.final
cdef class Stack:
    cdef readonly int[::1] items
    cdef readonly int size

    cdef int reserve(self, int more) except -1 nogil
    cdef int push(self, int item) except -1 nogil
    cdef int pop(self) except? -1 nogil
