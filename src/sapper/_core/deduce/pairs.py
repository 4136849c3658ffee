"""The `subset` method: two overlapping clues, compared.

If one clue needs n more mines than the other and has just n cells of its own, those are mines and
the other's own cells are safe. With n = 0 that is the plain subset rule. Once single clues are
exhausted, nothing else follows from two clues.
"""

import cython
from cython import bint
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.sapper._core.base.bits import (
    FRAME_MIDDLE,
    bit_at,
    directions_of,
    first_bit_code,
    frame_offset,
    frame_place,
    with_neighbours,
    without_first,
)
from cython.cimports.sapper._core.base.grid import AS_FRAME, BIT_COUNT, FIRST_BIT, FIRST_PLACE
from cython.cimports.sapper._core.base.terms import BY_SUBSET, OPEN

from sapper._core.base.stack import Stack
from sapper._core.deduce.knowledge import Knowledge


def apply_subset(known: Knowledge) -> i32:
    """Stops at the first pair that proves anything, so that single clues get their turn."""
    return _compare_changed(known, None)


def list_subset(known: Knowledge, cells: Stack) -> i32:
    """Lists the cells that pairs prove, some twice, and leaves the proving to the caller."""
    _compare_changed(known, cells)
    return cells.size


def _compare_changed(known: Knowledge, cells: Stack | None) -> i32:
    others = cython.declare("int[26]")
    corners = cython.declare("int[26]")
    stride: i32 = known.grid.stride
    index: i32
    clue: i32 = known.next_unpaired()
    while clue:
        reach: u64 = partners(known.around[clue]) & ~bit_at(FRAME_MIDDLE)
        count: i32 = 0
        first: i32 = clue - frame_offset(FRAME_MIDDLE, stride)
        while reach:  # Gathered first, since a branch on each would be mispredicted.
            place: i32 = FIRST_PLACE[first_bit_code(reach)]
            reach = without_first(reach)
            other: i32 = first + frame_offset(place, stride)
            others[count], corners[count] = other, place
            count += known.state[other] >= OPEN
        for index in range(count):
            news: i32 = _compare(known, clue, others[index], corners[index], cells)
            if news or known.clash:
                known.changed.push(clue)  # It has more partners to meet.
                known.watched[clue] = 0
                return news
        clue = known.next_unpaired()
    return 0


def _compare(known: Knowledge, clue: i32, other: i32, corner: i32, cells: Stack | None) -> i32:
    """`corner` places the other's neighbours in a frame where the clue's begin at (2, 2)."""
    ours: u64 = AS_FRAME[known.around[clue]] << FRAME_MIDDLE
    theirs: u64 = AS_FRAME[known.around[other]] << corner
    only_ours: i32 = directions_of((ours & ~theirs) >> FRAME_MIDDLE)
    only_theirs: i32 = directions_of((theirs & ~ours) >> corner)
    excess: i32 = known.need[clue] - known.need[other]
    if -BIT_COUNT[only_theirs] < excess < BIT_COUNT[only_ours]:
        return 0
    ours_are_mines: bint = excess == BIT_COUNT[only_ours]
    if not ours_are_mines and -excess != BIT_COUNT[only_theirs]:
        known.clash = clue
        return 0
    if cells is not None:
        list_around(known, clue, only_ours, cells)
        return list_around(known, other, only_theirs, cells)
    news: i32 = known.prove_around(clue, only_ours, ours_are_mines, BY_SUBSET)
    return news + known.prove_around(other, only_theirs, not ours_are_mines, BY_SUBSET)


def list_around(known: Knowledge, clue: i32, directions: i32, cells: Stack) -> i32:
    while directions:
        cells.push(clue + known.grid.steps[FIRST_BIT[directions]])
        directions = without_first(directions)
    return 0


def partners(around: i32) -> u64:
    """With a clue at (2, 2) of a frame: the cells that touch one of those `around` it."""
    return with_neighbours(AS_FRAME[around] << frame_place(1, 1))
