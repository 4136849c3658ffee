from sapper._core.count.logic cimport Logic

cpdef int add_rung(
    Logic logic, int[:, :] ranks, unsigned char[:, :] mines, int unranked, int rung
) except -1
