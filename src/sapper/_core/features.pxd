# What the learned value sees of a position. Any change needs the network trained again.
# `Outlook.survey` defines blank, quiet, unseen and dead. Counts are mostly given as roots.

cdef enum:
    # What is left.
    UNCERTAIN
    UNCERTAIN_ROOT
    OUTSIDE_CELLS
    FRONTIER
    MINES
    DENSITY
    LAYOUTS
    RIM  # Cells on the board's edge that are off the frontier.
    NOOKS
    REGIONS
    # The 50/50s that are there, or coming.
    LINKS  # Boxes of two cells and one mine.
    DEAD_RISK
    PAIR_RISK
    SQUARE_RISK
    GREATEST_PATTERN
    # The best guess.
    BEST_BLANK
    BEST_QUIET
    BEST_UNSEEN
    BEST_UNCERTAIN
    GUESS_BLANK  # The best safety, with a bonus for the chance of a blank.
    GUESS_QUIET
    GUESS_MIXED
    # The living safe cells.
    SAFE_ANY
    SAFE_SEVERAL
    SAFE_CELLS
    SAFE_BLANK  # The chance that one of them is blank.
    SAFE_QUIET
    # Sums, of which the root is taken.
    SAFE_UNSEEN
    SAFE_SPREAD
    SAFE_REACH  # The unseen cells that blanks are expected to open.
    SAFE_CLOSED  # Safe cells that see only the frontier.
    SAFE_DECISIVE  # Safe cells that see one uncertain cell.
    DOUBT  # The variance of the frontier's cells.
    GATES  # Frontier cells that are safe and see past the frontier.
    GUESS_SUM
    # The three safest living boxes.
    SAFETY
    SECOND_SAFETY
    THIRD_SAFETY
    FEATURES

cdef enum:
    HIDDEN = 32
