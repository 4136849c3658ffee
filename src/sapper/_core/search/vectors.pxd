# What the layers of the networks share. It stands in a header so that every module inlines it.

cdef enum:
    # A layer is summed so many units at a time, since a fixed length lets the compiler vectorise.
    # It is also the number of outputs of a cell and of a group.
    BLOCK = 32

# Four sums are kept, so that an addition need not wait for the one before.
cdef inline float dot(float *left, float *right, Py_ssize_t count) noexcept nogil:
    cdef float sums[4]
    cdef Py_ssize_t index, lane
    for lane in range(4):
        sums[lane] = 0
    for index in range(count >> 2):
        for lane in range(4):
            sums[lane] += left[4 * index + lane] * right[4 * index + lane]
    for index in range(count & ~3, count):
        sums[0] += left[index] * right[index]
    return (sums[0] + sums[1]) + (sums[2] + sums[3])
