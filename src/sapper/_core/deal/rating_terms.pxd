# The named constants of rating, which few modules need.

# The part that a clue has in a search for a proof.
cdef enum:
    UNTRIED
    CHOSEN
    PASSED_OVER

cdef enum:
    # The changes of a cell that one such search may try.
    MOST_CHANGES = 100000
    # A step that needs more clues counts as needing this many.
    MOST_CLUES = 6
    # A round that decides no more cells than this is tight.
    TIGHT_CELLS = 2
    # A score is its band times this, plus its points.
    BAND_SCORE = 1000
    HARD_BAND = 2
    # Past these points, a hard board scores only by its hard places, up to so many.
    MOST_HARD_POINTS = 10
    MOST_PLACES = 5
    # The gap of a board that cannot be used at all.
    USELESS = 1000000000
