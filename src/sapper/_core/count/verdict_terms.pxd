# The verdicts on a move, in the order of `verdicts.VERDICTS`.
cdef enum:
    PROVEN_SAFE
    FORCED_GUESS
    UNAVOIDABLE_GUESS
    NEEDLESS_GUESS
    UNCOUNTED_GUESS
    PROVEN_MINE
