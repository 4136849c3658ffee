cimport cython
from sapper._core.count.counter cimport Counter
from sapper._core.deduce.frontier cimport Frontier
from sapper._core.deduce.knowledge cimport Knowledge
from sapper._core.search.coming_fifty_fifties cimport ComingFiftyFifties
from sapper._core.search.position_summary cimport PositionSummary

# What the corrections see. Any change needs them fitted again.
# `PositionSummary.survey` defines blank, quiet, spread and dead. Unseen cells lie off the frontier.
cpdef enum:
    # Of the position.
    SMALLNESS  # One over the root of the undecided cells.
    FEW_UNSEEN  # The same of the unseen cells.
    FEW_LAYOUTS  # The same of the logarithm of the layouts.
    OPENED  # The same of the decided cells.
    UNSEEN_RISK
    TOP_SAFETY  # Of the living cells on the frontier.
    FRONTIER_SIZE
    # Of the candidate.
    OWN_RISK
    OWN_STAKE
    OWN_BLANK
    OWN_QUIET
    OWN_SPREAD
    OWN_UNSEEN
    OWN_UNCERTAIN
    OWN_BOX_SIZE
    OWN_REGION_SIZE
    OWN_REGION_FIXED  # Whether its number of mines is.
    OWN_WALLS  # The neighbours that are mines.
    OWN_BORDER  # Those off the board.
    OWN_SIDES  # Those that are undecided and share a side.
    NEIGHBOURS_ROOM  # The undecided cells around each undecided neighbour, summed.
    NEIGHBOURS_LEAST_ROOM
    NEIGHBOURS_STAKE
    # Of a number that it shows. Only the score sees these. Safe cells are living unless so named.
    SHARE_ROOT
    NEED
    FIRST_SAFETY
    NEXT_SAFETY
    ANY_SAFE
    SEVERAL_SAFE
    SAFE_CELLS_ROOT
    SAFE_CELLS_BLANK
    SAFE_CELLS_QUIET
    SAFE_CELLS_UNSEEN
    SAFE_CELLS_SPREAD
    SAFE_CELLS_NARROWEST  # High if one of them sees little that is uncertain.
    DEAD_SAFE_CELLS
    NEW_MINES
    GUESS_SAFETY  # Of the safest living cell on the frontier that is not safe.
    GUESS_BLANK
    GUESS_QUIET
    GUESS_UNSEEN
    GUESS_STAKE
    GREATEST_PATTERN
    # These are the changes that the number brings.
    MORE_UNSEEN_RISK
    MORE_CELLS
    MORE_MINES
    MORE_DOUBT  # The variances of the frontier's cells, summed.
    MORE_BOXES
    MORE_HALVES  # Cells with an even chance.
    MORE_EVEN_PAIRS
    MORE_FIXED_REGIONS  # Of those with no safe cell.
    MORE_FIXED_RISK  # Their least risks, summed.
    MORE_REGIONS  # The same of the other regions.
    MORE_REGION_RISK
    MORE_PAIR_RISK
    MORE_SQUARE_RISK
    MORE_PATTERN_SQUARES

cdef enum:
    TERMS = MORE_PATTERN_SQUARES + 1

@cython.final
cdef class ScoreTerms:
    cdef Knowledge known
    cdef Frontier frontier
    cdef Counter counter
    cdef ComingFiftyFifties patterns
    cdef PositionSummary summary
    cdef float before[TERMS]

    cdef int begin(self) except -1 nogil
    cdef int of_candidate(self, int cell, double stake, float *terms) except -1 nogil
    cdef int of_number(self, int cell, double share, float *terms) except -1 nogil
    cdef inline int _sum_up(self, float *terms) except -1 nogil
    cdef inline double _add_box(self, int box, float *terms) except -1 nogil
    cdef inline int _add_safe_cell(self, int cell, float *terms) except -1 nogil
    cdef inline int _offer_guess(self, int box, float *terms) except -1 nogil
