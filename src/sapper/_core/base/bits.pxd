# Sets kept as bits. These one-line functions stand in a header so that every module inlines them.

cdef inline unsigned long long bit_at(int place) noexcept nogil:
    return <unsigned long long>1 << place

cdef inline bint has_bit(int bits, int place) noexcept nogil:
    return bits & 1 << place != 0

cdef inline int only_first(int bits) noexcept nogil:
    return bits & -bits

cdef inline unsigned long long without_first(unsigned long long bits) noexcept nogil:
    return bits & (bits - 1)

# A number below 64 that differs for each first bit, by a de Bruijn sequence. See `grid.FIRST_PLACE`.
cdef inline int first_bit_code(unsigned long long bits) noexcept nogil:
    return (bits & (~bits + 1)) * 0x03F79D71B4CB0A89ULL >> 58


# A set of a cell's neighbours has a bit for each direction. The rest of this file holds only on
# a plain grid, where the directions are:
#
#     0 1 2
#     3 . 4
#     5 6 7
cdef enum:
    LEFT = 0b00001000
    RIGHT = 0b00010000
    BELOW = 0b01000000
    BELOW_RIGHT = 0b10000000
    ROW_ABOVE = 0b00000111
    ROW_BELOW = 0b11100000
    LEFT_COLUMN = 0b00101001
    RIGHT_COLUMN = 0b10010100
    ALL_AROUND = 0b11111111

cdef inline int opposite_bit(int direction) noexcept nogil:
    return BELOW_RIGHT >> direction

# The step in a direction. In a loop over all eight, the compiler turns it into constants.
cdef inline Py_ssize_t step_to(int direction, Py_ssize_t stride) noexcept nogil:
    return ((direction + (direction > 3)) // 3 - 1) * stride + (direction + (direction > 3)) % 3 - 1


# A frame is an 8x8 picture of a patch of the board, a byte for each row. In it the neighbours of
# different cells can be compared. Shifting a frame by a place moves its top left corner there.
cdef enum:
    # The place (2, 2), which leaves room above and to the left for the cells nearby.
    FRAME_MIDDLE = 18

cdef inline int frame_place(int row, int column) noexcept nogil:
    return 8 * row + column

# How far a place lies from the frame's top left corner, on the board.
cdef inline int frame_offset(int place, int stride) noexcept nogil:
    return (place >> 3) * stride + (place & 7)

# The frame's cells and all their neighbours.
cdef inline unsigned long long with_neighbours(unsigned long long frame) noexcept nogil:
    frame |= frame << 1 | frame >> 1
    return frame | frame << 8 | frame >> 8
