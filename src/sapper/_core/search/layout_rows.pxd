# A layout's row has a byte for each cell, or column: MINE_BYTE, or the number that it would show.
# Eight columns share a word, so these functions work on eight at once.

cdef enum:
    MAX_COLUMNS = 512
    COLUMNS_A_WORD = 8
    MAX_WORDS = 64
    MINE_BYTE = 128
    NUMBER_MASK = 31
    BYTE_MAX = 255
    # The words of a row that the search reads at once. Those past the row's end are ignored.
    LANES = 4
    # The layouts that share a word, where each has a bit.
    BLOCK = 64

cdef inline int word_of(int column) noexcept nogil:
    return column >> 3

# A column's byte, from the word that holds it.
cdef inline int byte_of(unsigned long long word, int column) noexcept nogil:
    return word >> 8 * (column & 7) & BYTE_MAX

cdef inline unsigned long long in_column(unsigned long long byte, int column) noexcept nogil:
    return byte << 8 * (column & 7)

cdef inline unsigned long long in_every_column(unsigned long long byte) noexcept nogil:
    return byte * 0x0101010101010101ULL

# 1 in each column that is a mine.
cdef inline unsigned long long mined_columns(unsigned long long word) noexcept nogil:
    return word >> 7 & in_every_column(1)

cdef inline unsigned long long safe_columns(unsigned long long word) noexcept nogil:
    return mined_columns(~word)

# Widens each column's 1 to a mask over its number.
cdef inline unsigned long long number_masks(unsigned long long columns) noexcept nogil:
    return columns * NUMBER_MASK

# 1 in each column whose number is not 0.
cdef inline unsigned long long nonzero_columns(unsigned long long numbers) noexcept nogil:
    return numbers + in_every_column(NUMBER_MASK) >> 5 & in_every_column(1)

# The word with `shows_mine` in place of each MINE_BYTE.
cdef inline unsigned long long outcomes_of(unsigned long long word, int shows_mine) noexcept nogil:
    return word - mined_columns(word) * (<int>MINE_BYTE - shows_mine)

# The first column whose byte is not 0. The product counts the columns up to the lowest bit.
cdef inline int first_column(unsigned long long word) noexcept nogil:
    return (in_every_column((word ^ word - 1) & in_every_column(1)) >> 56) - 1
