# The core's named constants. As enums they cost nothing at run time.

# What is known of a cell. An open cell's state is OPEN plus its number.
cdef enum:
    UNDECIDED
    MINE
    SAFE
    OUTSIDE
    OPEN

cdef enum:
    MOST_NEIGHBOURS = 16
    # The cells that share a word of `Knowledge.unfinished`.
    CELLS_A_WORD = 64

# Why a cell was decided or opened, in the order of `knowledge.METHODS`.
cdef enum:
    BY_START
    BY_SPREAD
    BY_SINGLE
    BY_SUBSET
    BY_GAUSS
    BY_TANK
    BY_COUNT
    BY_GUESS
    BY_ESTIMATE
    METHOD_COUNT

# How a count ended.
cdef enum:
    COUNTED
    IMPOSSIBLE
    TOO_HARD

# The first-click rules, in the order of `dealer.GENERATORS`.
cdef enum:
    CLASSIC
    OPENING
    NO_GUESS

# The parts of a cell's content in a minefield.
cdef enum:
    NUMBER_BITS = 31
    MINED = 32
    UNCOVERED = 64
    # Both flags, and a number that can go up or down without reaching them. Holes have it too.
    BORDER = 103

# The lists of a `Knowledge` that a clue stands in. These bits lie above those of a method.
cdef enum:
    IN_UNPAIRED = 16
    IN_UNCOUNTED = 32

cdef enum:
    # A weight's scale that no count of layouts can make up for.
    NEGLIGIBLE_SCALE = -100000000
    # The length of a row of `region_counter.CHOOSE`: a box holds 0 to 16 mines.
    CHOOSE_ROW = 17
    # A join over more counts of mines than this drops those under exp(-TRIM_DEPTH) of the peak.
    TRIM_FROM_SPAN = 128
    TRIM_DEPTH = 90
    # The work that each box of the frontier adds to a count's budget, and the most that it can be.
    WORK_A_BOX = 128
    MOST_WORK = 500000000
    # With more clues half-finished at once, no order of the boxes is worth looking for.
    WIDEST_PLAN = 128
    PLAN_TRIES = 16
    # A region with more clues is reduced in overlapping parts, since a matrix costs their cube.
    MATRIX_ROWS = 400
    # Past this many cells, it pays to examine only the regions that have changed.
    LARGE_BOARD = 2048

# The fields of a set of layouts that waits in `Endgame.parts`.
cdef enum:
    PART_FIRST
    PART_COUNT
    PART_BOUND
    PART_FIELDS

# The columns of `Endgame.memo`.
cdef enum:
    MEMO_SEARCH  # The number of the search that wrote the row.
    MEMO_WINS
    MEMO_EXACT  # Otherwise the wins are an upper bound.
    MEMO_FIELDS

# The kinds of step that grading counts, in the order of `grader.STEP_KINDS`.
cdef enum:
    SINGLE_STEP
    PAIR_STEP
    GROUP_STEP
    TOTAL_STEP

# How a look-ahead player came to its guess.
cdef enum:
    FROM_LOOKAHEAD
    FROM_FIFTY_FIFTY
    FROM_ENCLOSED
    FROM_ENDGAME

cdef enum:
    # The work allowed for looking ahead at one guess: a few tenths of a second.
    LOOKAHEAD_BUDGET = 20000000
