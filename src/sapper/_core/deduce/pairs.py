"""The `subset` method: two overlapping clues, compared.

If one clue needs n more mines than the other and has just n cells of its own, those are mines and
the other's own cells are safe. With n = 0 that is the plain subset rule. Once single clues are
exhausted, nothing else follows from two clues.
"""

from typing import Any

import cython
from cython import bint
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.sapper._core.base.bits import (
    FRAME_MIDDLE,
    bit_at,
    first_bit_code,
    frame_offset,
    frame_place,
    only_first,
    with_neighbours,
    without_first,
)
from cython.cimports.sapper._core.base.grid import (
    AS_FRAME,
    BIT_COUNT,
    FIRST_PLACE,
    FRAME_PLACE,
    first_neighbour,
    kind_of,
)
from cython.cimports.sapper._core.base.terms import BY_SUBSET, OPEN
from cython.cimports.sapper._core.deduce.pairs import Partner

from sapper._core.base.stack import Stack
from sapper._core.deduce.knowledge import Knowledge


def _shared_with(place: int) -> int:
    row, column = divmod(place, 8)
    near = [divmod(FRAME_PLACE[direction] + frame_place(1, 1), 8) for direction in range(8)]
    apart = [max(abs(row - near_row), abs(column - near_column)) for near_row, near_column in near]
    return sum([1 << direction for direction, steps in enumerate(apart) if steps == 1])


SHARED = [_shared_with(place) for place in list(range(64))]


def apply_subset(known: Knowledge) -> i32:
    """Stops at the first pair that proves anything, so that single clues get their turn."""
    return _compare_changed(known, None)


def list_subset(known: Knowledge, cells: Stack) -> i32:
    """Lists the cells that pairs prove, some twice, and leaves the proving to the caller."""
    _compare_changed(known, cells)
    return cells.size


def _compare_changed(known: Knowledge, cells: Stack | None) -> i32:
    partners = cython.declare(Partner[256])
    index: i32
    clue: i32 = known.next_unpaired()
    while clue:
        for index in range(list_partners(known, clue, partners)):
            news: i32 = _compare(known, clue, cython.address(partners[index]), cells)
            if news or known.clash:
                known.changed.push(clue)  # It has more partners to meet.
                known.watched[clue] = 0
                return news
        clue = known.next_unpaired()
    return 0


def _compare(known: Knowledge, clue: i32, partner: Any, cells: Stack | None) -> i32:
    other: i32 = partner.clue
    only_ours: i32 = known.around[clue] & ~partner.ours
    only_theirs: i32 = known.around[other] & ~partner.theirs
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
        cells.push(first_neighbour(known.grid, clue, directions))
        directions = without_first(directions)
    return 0


def list_partners(known: Knowledge, clue: i32, partners: Any) -> i32:
    """Lists the other clues that touch one of a clue's undecided cells, and returns how many.

    There must be room for 256: each of 16 cells may touch 15 others.
    """
    if known.grid.plain:
        return _partners_in_frame(known, clue, partners)
    return _partners_by_steps(known, clue, partners)


def _partners_in_frame(known: Knowledge, clue: i32, partners: Any) -> i32:
    stride: i32 = known.grid.stride
    first: i32 = clue - frame_offset(FRAME_MIDDLE, stride)
    reach: u64 = with_neighbours(AS_FRAME[known.around[clue]] << frame_place(1, 1))
    reach &= ~bit_at(FRAME_MIDDLE)
    count: i32 = 0
    index: i32
    while reach:  # Always written and only sometimes kept: a branch would be mispredicted.
        place: i32 = FIRST_PLACE[first_bit_code(reach)]
        reach = without_first(reach)
        other: i32 = first + frame_offset(place, stride)
        partners[count].clue, partners[count].ours = other, place
        count += known.state[other] >= OPEN
    for index in range(count):
        place = partners[index].ours
        partners[index].ours = SHARED[place]
        partners[index].theirs = SHARED[2 * FRAME_MIDDLE - place]
    return count


def _partners_by_steps(known: Knowledge, clue: i32, partners: Any) -> i32:
    count: i32 = 0
    around: i32 = known.around[clue]
    direction: i32
    while around:
        cell: i32 = first_neighbour(known.grid, clue, around)
        kind = kind_of(known.grid, cell)
        for direction in range(kind.count):
            other: i32 = cell + kind.steps[direction]
            if known.state[other] < OPEN or other == clue:
                continue
            partners[count].clue = other  # The search ends here at the latest.
            partners[count].ours = partners[count].theirs = 0
            index: i32 = 0
            while partners[index].clue != other:
                index += 1
            count += index == count
            partners[index].ours |= only_first(around)
            partners[index].theirs |= kind.back[direction]
        around = without_first(around)
    return count
