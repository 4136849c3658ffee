from sapper._core.game.referee cimport Referee
from sapper._core.deal.board_source cimport BoardSource

cpdef int play_batch(
    BoardSource source,
    Referee referee,
    unsigned long long seed,
    unsigned long long first,
    int start,
    unsigned char[::1] won,
    int[::1] guesses,
    unsigned long long[::1] traces,
    long long[::1] decided_by,
) except -1
