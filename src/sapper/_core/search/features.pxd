# What the learned value sees of a position. Any change needs the network trained again.
# `PositionSummary.survey` defines blank, quiet, unseen and dead. Counts are mostly given as roots.

cpdef enum:
    # What is left.
    UNCERTAIN
    UNCERTAIN_ROOT
    OUTSIDE_CELLS
    FRONTIER
    MINES
    DENSITY
    LAYOUTS
    EDGE_EXITS  # The EXITS that lie on the board's edge.
    HEMMED_IN  # Cells off the frontier with few covered neighbours.
    REGIONS
    # The 50/50s that are there, or coming.
    LINKS  # Boxes of two cells and one mine.
    DEAD_RISK
    PAIR_RISK
    SQUARE_RISK
    GREATEST_PATTERN
    CLOSED_RISK  # Over the regions that see nothing beyond and have no safe cell: the least risk.
    OPEN_RISK  # The same over the regions that do see beyond.
    # The best guess.
    BEST_STAKE
    BEST_BLANK
    BEST_QUIET
    BEST_UNSEEN
    BEST_UNCERTAIN
    GUESS_BLANK  # The best safety, with a bonus for the chance of a blank.
    GUESS_QUIET
    GUESS_STAKED  # The same, with a bonus for heading off a 50/50.
    GUESS_MIXED
    # The living safe cells.
    SAFE_ANY
    SAFE_SEVERAL
    SAFE_CELLS
    SAFE_BLANK  # The chance that one of them is blank.
    SAFE_QUIET
    SAFE_MOST_BLANK
    # Sums, of which the root is taken.
    SAFE_UNSEEN
    SAFE_SPREAD
    SAFE_REACH  # The unseen cells that blanks are expected to open.
    SAFE_CLOSED  # Safe cells that see only the frontier.
    SAFE_DECISIVE  # Safe cells that see one uncertain cell.
    VARIANCE  # The variance of the frontier's cells.
    EXITS  # Frontier cells that are safe and see past the frontier.
    GUESS_SUM
    # The three safest living boxes.
    SAFETY
    SECOND_SAFETY
    THIRD_SAFETY
    # From here on, what the correction sees besides: the guess that led to the position.
    CELL_SAFETY  # Logarithm.
    CELL_STAKE
    CELL_UNSEEN
    CELL_UNCERTAIN
    CELL_BLANK
    CELL_QUIET
    CELL_ON_FRONTIER
    HAND_RATING  # Logarithm.
    VALUE_GAINED  # The logarithm of the value after the guess over the value before.
    DEEPER_GAIN  # The logarithm of what one more move makes of that value.

cdef enum:
    INPUTS = DEEPER_GAIN + 1
    FEATURES = CELL_SAFETY
    NEXT_MOVES = 2

# The rows of a recording, in the order of `recorder.ROLES`.
cdef enum:
    STUCK_ROW
    OUTCOME_ROW
    REACHED_ROW
    RIVAL_ROW
