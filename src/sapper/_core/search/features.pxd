# What the learned value sees of a position. Any change needs the network trained again.
# `PositionSummary.survey` defines blank, quiet, spread and dead. Unseen cells lie off the frontier.

# Of the position as a whole. A ROOT is a square root.
cpdef enum:
    UNSEEN_CELLS
    UNSEEN_ROOT
    UNSEEN_FOURTH_ROOT
    UNSEEN_EDGE  # The unseen cells on the board's edge.
    UNSEEN_EDGE_ROOT
    FRONTIER_ROOT
    MINES
    MINES_ROOT
    DENSITY
    CROWDING  # The unseen mines, times their density squared.
    LAYOUTS  # Logarithm.
    LAYOUTS_ROOT
    PAIR_RISK  # The chances of the coming 50/50s, summed.
    SQUARE_RISK
    CLOSED_RISK  # Over the groups that see nothing unseen: the least risk.
    OPEN_RISK  # The same over the other groups.
    SAFE_ANY  # These are of the living safe cells.
    SAFE_SEVERAL
    SAFE_ROOT
    SAFE_BLANK  # The chance that one of them is blank.
    SAFE_QUIET
    BEST_PROMISE
    SECOND_PROMISE
    SAFETY  # The three safest living boxes.
    SECOND_SAFETY
    THIRD_SAFETY

# Of one covered cell, each from 0 to 1.
# A group is such cells, joined where they touch or share a clue.
cpdef enum:
    CELL_CHANCE
    CELL_DEAD
    CELL_UNSEEN
    CELL_UNCERTAIN
    CELL_BLANK
    CELL_QUIET
    CELL_SPREAD
    CELL_BOX_SIZE
    CELL_BOX_MINES
    CELL_STAKE
    CELL_DENSITY
    CELL_GROUP_CLOSED
    CELL_GROUP_SHARE  # One over the group's size.
    CELL_GROUP_RISK  # The least of its living cells.
    CELL_BEST_SAFETY  # Of the whole position.

cdef enum:
    FEATURES = THIRD_SAFETY + 1
    CELL_FEATURES = CELL_BEST_SAFETY + 1
    NEXT_MOVES = 3

# A cell's row has a byte for each of its features, then a code for each place of the 5x5 around it.
cdef enum:
    WINDOW = 25
    ROW_BYTES = CELL_FEATURES + WINDOW
    ROW_WORDS = ROW_BYTES >> 3  # For its hash, which must cover every byte.

# A code is a kind times LEVELS, plus a strength: for RISKY the chance of a mine, and else FULL.
cdef enum:
    KINDS = 4
    LEVELS = 64
    FULL = 63
    RISKY_CODE = 0
    MINE_CODE = FULL  # Also off the board.
    OPEN_CODE = LEVELS + FULL
    SAFE_CODE = 2 * LEVELS + FULL
    UNSEEN_CODE = 3 * LEVELS + FULL
    CELL_INPUTS = CELL_FEATURES + WINDOW * KINDS
