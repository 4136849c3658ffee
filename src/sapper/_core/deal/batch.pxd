from sapper._core.game.referee cimport Referee
from sapper._core.deal.source cimport Source

cpdef int play_batch(
    Source source,
    Referee referee,
    unsigned long long seed,
    unsigned long long first,
    int start,
    unsigned char[::1] won,
    int[::1] guesses,
    unsigned long long[::1] traces,
    long long[::1] decided_by,
) except -1
