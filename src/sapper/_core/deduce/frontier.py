"""Cuts the frontier into boxes and regions, and orders each region's boxes.

Cells that touch the same clues form a box. Boxes linked by clues form a region. Regions are
independent of each other but for the total of mines.
"""

import cython
from cython import double as f64
from cython import int as i32
from cython import longlong as i64
from cython import ulonglong as u64
from cython.cimports.libc.math import INFINITY
from cython.cimports.sapper._core.base.bits import without_first
from cython.cimports.sapper._core.base.grid import (
    AS_FRAME,
    BIT_COUNT,
    FIRST_BIT,
    FRAME_PLACE,
    count_in,
    first_neighbour,
    kind_of,
    step_in,
)
from cython.cimports.sapper._core.base.terms import OPEN, PLAN_TRIES, WIDEST_PLAN

from sapper._core.base.buffers import floats, grown, ints
from sapper._core.base.stack import Stack
from sapper._core.deduce.knowledge import Knowledge


class Frontier:
    """Clues, boxes and regions are numbered from 0, and a region's are consecutive.

    `place` holds one more than the number of a cell's box, or of its clue; 0 for other cells.
    `order` lists the boxes so that few clues are half-finished at any step. While it is, a clue
    has a `clue_slot` to itself, and `box_room` is how many of its cells come after that box.
    `chance` is a box's probability of a mine on each cell, for a counter to fill in.
    """

    def __init__(self, known: Knowledge) -> None:
        most = known.grid.most_neighbours
        self.known = known
        self.place = ints(known.grid.size)
        self.seeds = Stack()
        self.clue_count = self.box_count = self.region_count = 0
        self.clue_cell = ints(64)
        self.clue_boxes = ints(64, most)
        self.clue_box_count = ints(64)
        self.clue_room = ints(64)
        self.clue_slot = ints(64)
        # While ordering: the first `open_count` are half-finished, and the slots past them free.
        self.open_clues = ints(64)
        self.slots = ints(64)
        self.box_size = ints(64)
        self.box_cells = ints(64, most)
        self.box_clues = ints(64, most)
        self.box_clue_count = ints(64)
        self.box_room = ints(64, most)
        self.box_region = ints(64)
        self.box_step = ints(64)
        self.order = ints(64)
        self.chance = floats(64)
        self.first_clue = ints(16)
        self.first_box = ints(16)
        self.region_cells = ints(16)
        self.region_slots = ints(16)

    def gather_all(self) -> i32:
        """Finds every region, in an order that depends on the knowledge and not on its history."""
        index: i32
        self.truncate(0)
        self.known.list_clues(self.seeds)
        for index in range(self.seeds.size):
            self.add_region(self.seeds.items[index])
        return 0

    def gather_changed(self) -> i32:
        """Finds the regions that have changed since the last call."""
        self.truncate(0)
        clue: i32 = self.known.next_uncounted()
        while clue:
            self.add_region(clue)
            clue = self.known.next_uncounted()
        return 0

    def truncate(self, regions: i32) -> i32:
        """Keeps the first `regions` regions."""
        region: i32
        for region in range(regions, self.region_count):
            self.set_listed(region, False)
        self.region_count = regions
        self.clue_count = self.first_clue[regions]
        self.box_count = self.first_box[regions]
        return 0

    def set_listed(self, region: i32, listed: bool) -> i32:
        """Enters a region's cells in `place`, or takes them out for another region to claim."""
        index: i32
        member: i32
        for index in range(self.first_clue[region], self.first_clue[region + 1]):
            self.place[self.clue_cell[index]] = (index + 1) * listed
        for index in range(self.first_box[region], self.first_box[region + 1]):
            for member in range(self.box_size[index]):
                self.place[self.box_cells[index, member]] = (index + 1) * listed
        return 0

    def prove_box(self, box: i32, mine: bool, method: i32) -> i32:
        news: i32 = 0
        member: i32
        for member in range(self.box_size[box]):
            news += self.known.prove(self.box_cells[box, member], mine, method)
        return news

    def add_region(self, seed: i32) -> i32:
        """Adds the region of an unfinished clue, unless it is there already."""
        if self.place[seed]:
            return 0
        region: i32 = self.region_count
        if region + 2 > self.first_box.shape[0]:
            with cython.gil:
                self._grow_regions(region + 2)
        self.region_cells[region] = 0
        clue: i32 = self._add_clue(seed)
        while clue < self.clue_count:
            if self.known.grid.plain:
                self.region_cells[region] += self._add_boxes(clue, True)
            else:
                self.region_cells[region] += self._add_boxes(clue, False)
            clue += 1
        self.region_count += 1
        self.first_clue[region + 1] = self.clue_count
        self.first_box[region + 1] = self.box_count
        self.known.meter.spend(16 * (self.box_count - self.first_box[region]))
        return self._plan(region)

    def _add_clue(self, cell: i32) -> i32:
        clue: i32 = self.clue_count
        if clue + 2 > self.clue_cell.shape[0]:
            with cython.gil:
                self._grow_clues(clue + 2)
        self.clue_count += 1
        self.clue_cell[clue] = cell
        self.clue_box_count[clue] = 0
        self.clue_room[clue] = BIT_COUNT[self.known.around[cell]]
        self.clue_slot[clue] = -1
        self.place[cell] = clue + 1
        return clue

    def _add_boxes(self, clue: i32, plain: bool) -> i32:
        """Boxes the clue's cells that have no box yet, and returns how many they were."""
        signatures = cython.declare("unsigned long long[8]")
        first: i32 = self.box_count
        added: i32 = 0
        direction: i32
        stride: i32 = self.known.grid.stride
        centre: i32 = self.clue_cell[clue]
        places: cython.p_int = cython.address(self.place[centre])
        boxed: i32 = 0
        kind = cython.address(self.known.grid.square) if plain else kind_of(self.known.grid, centre)
        # All at once, since a branch on each would be mispredicted.
        for direction in range(count_in(kind, plain)):
            boxed |= (places[step_in(kind, direction, stride, plain)] != 0) << direction
        remaining: i32 = self.known.around[centre] & ~boxed
        while remaining:
            towards: i32 = FIRST_BIT[remaining]
            remaining = without_first(remaining)
            cell: i32 = centre + kind.steps[towards]
            states: cython.p_uchar = cython.address(self.known.state[cell])
            its_kind = kind if plain else kind_of(self.known.grid, cell)
            clue_directions: i32 = 0
            for direction in range(count_in(its_kind, plain)):
                is_clue: i32 = states[step_in(its_kind, direction, stride, plain)] >= OPEN
                clue_directions |= is_clue << direction
            # All cells of a box touch this clue, so only the boxes made here can match.
            box: i32 = first
            if plain:  # A frame compares all the clues at once.
                signature: u64 = AS_FRAME[clue_directions] << FRAME_PLACE[towards]
                signatures[self.box_count - first] = signature
                while signatures[box - first] != signature:
                    box += 1
            else:
                box = self._find_box(first, cell, clue_directions)
            if box == self.box_count:
                self._add_box(cell, clue_directions)
            self.box_cells[box, self.box_size[box]] = cell
            self.box_size[box] += 1
            self.place[cell] = box + 1
            added += 1
        return added

    def _find_box(self, first: i32, cell: i32, clue_directions: i32) -> i32:
        """The box from `first` on that has just the cell's clues, or else the next new one."""
        box: i32
        for box in range(first, self.box_count):
            if self.box_clue_count[box] != BIT_COUNT[clue_directions]:
                continue
            left: i32 = clue_directions
            link: i32 = 0
            while left:  # Both are in reading order.
                clue: i32 = self.clue_cell[self.box_clues[box, link]]
                if clue != first_neighbour(self.known.grid, cell, left):
                    break
                left = without_first(left)
                link += 1
            if not left:
                return box
        return self.box_count

    def _add_box(self, cell: i32, clue_directions: i32) -> i32:
        box: i32 = self.box_count
        if box == self.box_size.shape[0]:
            with cython.gil:
                self._grow_boxes(box + 1)
        self.box_count += 1
        self.box_size[box] = 0
        self.box_region[box] = self.region_count
        self.box_step[box] = -1
        self.box_clue_count[box] = BIT_COUNT[clue_directions]
        clues: cython.p_int = cython.address(self.box_clues[box, 0])
        steps: cython.p_int = kind_of(self.known.grid, cell).steps
        link: cython.Py_ssize_t
        for link in range(BIT_COUNT[clue_directions]):
            near: i32 = cell + steps[FIRST_BIT[clue_directions]]
            clue_directions = without_first(clue_directions)
            clue: i32 = self.place[near] - 1 if self.place[near] else self._add_clue(near)
            clues[link] = clue
            self.clue_boxes[clue, self.clue_box_count[clue]] = box
            self.clue_box_count[clue] += 1
        return 0

    def _plan(self, region: i32) -> i32:
        """Orders the boxes from a far end, and tries other starts while that may repay the work."""
        first: i32 = self.first_clue[region]
        clues: i32 = self.clue_count - first
        best: i32 = self.clue_count - 1
        least: f64 = self._order_from(best, region, False)
        careful: cython.bint = False
        tries: i32 = 0
        hopeless: f64 = 2.0**60
        while tries < PLAN_TRIES and (64.0 * clues + 8192) * (tries + 1) < least < hopeless:
            start: i32 = self.clue_count - 1 - cython.cast(i64, clues) * tries // PLAN_TRIES
            self._unplan(region)
            cost: f64 = self._order_from(start, region, True)
            if cost < least:
                best, least, careful = start, cost, True
            hopeless = 2.0**36  # The first careful try gains the most.
            tries += 1
        if tries:
            self._unplan(region)
            self._order_from(best, region, careful)
        return 0

    def _unplan(self, region: i32) -> i32:
        index: i32
        for index in range(self.first_clue[region], self.clue_count):
            self.clue_room[index] = BIT_COUNT[self.known.around[self.clue_cell[index]]]
            self.clue_slot[index] = -1
        for index in range(self.first_box[region], self.box_count):
            self.box_step[index] = -1
        return self.known.meter.spend(16 * (self.box_count - self.first_box[region]))

    def _order_from(self, clue: i32, region: i32, careful: bool) -> f64:
        """Finishes one clue after another, and returns a guess at the states that this leads to.

        The next clue is the one with fewest cells left; if `careful`, the one that widens least.
        """
        step: i32 = self.first_box[region]
        cost: f64 = 0
        states: f64 = 1
        index: i32
        self.region_slots[region] = self.open_count = 0
        for index in range(self.clue_count - self.first_clue[region]):
            self.slots[index] = index
        while step < self.box_count and self.open_count <= WIDEST_PLAN:
            first_step: i32 = step
            for index in range(self.clue_box_count[clue]):
                box: i32 = self.clue_boxes[clue, index]
                if self.box_step[box] < 0:
                    self._schedule(box, step)
                    step += 1
            self.region_slots[region] = max(self.region_slots[region], self.open_count)
            if self.known.grid.plain:
                cost += self._close_finished()
            else:
                begun: i32 = self.open_count
                self._close_finished()
                states = self._likely_states(states, step - first_step, begun - self.open_count)
                cost += 16 * states  # About the work on each.
            clue = self._next_clue(careful)
        if step < self.box_count:  # Too wide to count, so any order will do for the rest.
            cost = INFINITY
            for box in range(self.first_box[region], self.box_count):
                if self.box_step[box] < 0:
                    self._schedule(box, step)
                    step += 1
            self.region_slots[region] = max(self.region_slots[region], self.open_count)
        return cost

    def _close_finished(self) -> f64:
        """Frees the slots of finished clues, and returns 2 to the power of the clues left open."""
        still_open: cython.Py_ssize_t = 0
        taken: cython.Py_ssize_t = self.open_count
        states: f64 = 1
        index: cython.Py_ssize_t
        for index in range(self.open_count):
            clue: i32 = self.open_clues[index]
            stays: i32 = self.clue_room[clue] != 0
            # Both are always written and one is kept: a branch would be mispredicted.
            self.open_clues[still_open] = clue
            self.slots[taken - 1] = self.clue_slot[clue]
            still_open += stays
            taken -= 1 - stays
            states *= 1 + stays
        self.open_count = still_open
        return states

    def _likely_states(self, before: f64, boxes: i32, closed: i32) -> f64:
        """The states once so many more boxes are filled, and so many more clues closed.

        Where neighbours lie far apart, many clues are open at once, and their number alone is a
        poor guide. A box multiplies the states and a closed clue weeds them, by factors that
        were tried on knight's moves. Nor can there be more than the open clues' needs allow.
        """
        states: f64 = before
        most: f64 = 1
        index: i32
        for _ in range(boxes):
            states *= 1.7
        for _ in range(closed):
            states *= 0.55
        for index in range(self.open_count):
            cell: i32 = self.clue_cell[self.open_clues[index]]
            room: i32 = self.clue_room[self.open_clues[index]]
            need: i32 = self.known.need[cell]
            filled: i32 = BIT_COUNT[self.known.around[cell]] - room
            most *= max(min(need, room) - max(need - filled, 0) + 1, 1)
        return max(1.0, min(states, most))

    def _next_clue(self, careful: bool) -> i32:
        best: i32 = 0
        lowest: i32 = 1_000_000
        index: cython.Py_ssize_t
        for index in range(self.open_count):
            clue: i32 = self.open_clues[index]
            rank: i32 = self.clue_room[clue]
            if careful:
                rank += 8 * self._widening(clue)
            best = clue if rank < lowest + careful else best
            lowest = min(lowest, rank)
        return best

    def _widening(self, clue: i32) -> i32:
        """How many more clues would be half-finished once this one is finished."""
        more: i32 = 0
        sign: i32
        index: i32
        link: i32
        for sign in range(-1, 2, 2):  # Takes the clue's boxes away, then puts them back.
            for index in range(self.clue_box_count[clue]):
                box: i32 = self.clue_boxes[clue, index]
                for link in range(self.box_clue_count[box] if self.box_step[box] < 0 else 0):
                    other: i32 = self.box_clues[box, link]
                    room: i32 = self.clue_room[other]
                    self.clue_room[other] += sign * self.box_size[box]
                    if sign < 0:
                        more += room == BIT_COUNT[self.known.around[self.clue_cell[other]]]
                        more -= room == self.box_size[box]
        return more

    def _schedule(self, box: i32, step: i32) -> i32:
        clues: cython.p_int = cython.address(self.box_clues[box, 0])
        rooms: cython.p_int = cython.address(self.box_room[box, 0])
        size: i32 = self.box_size[box]
        link: cython.Py_ssize_t
        self.order[step] = box
        self.box_step[box] = step
        for link in range(self.box_clue_count[box]):
            clue: i32 = clues[link]
            begins: i32 = self.clue_slot[clue] < 0
            self.open_clues[self.open_count] = clue
            self.clue_slot[clue] += begins * (self.slots[self.open_count] + 1)  # From -1.
            self.open_count += begins
            self.clue_room[clue] -= size
            rooms[link] = self.clue_room[clue]
        return 0

    def _grow_clues(self, count: int) -> None:
        self.clue_cell = grown(self.clue_cell, count)
        self.clue_boxes = grown(self.clue_boxes, count)
        self.clue_box_count = grown(self.clue_box_count, count)
        self.clue_room = grown(self.clue_room, count)
        self.clue_slot = grown(self.clue_slot, count)
        self.open_clues = grown(self.open_clues, count)
        self.slots = grown(self.slots, count)

    def _grow_boxes(self, count: int) -> None:
        self.box_size = grown(self.box_size, count)
        self.box_cells = grown(self.box_cells, count)
        self.box_clues = grown(self.box_clues, count)
        self.box_clue_count = grown(self.box_clue_count, count)
        self.box_room = grown(self.box_room, count)
        self.box_region = grown(self.box_region, count)
        self.box_step = grown(self.box_step, count)
        self.order = grown(self.order, count)
        self.chance = grown(self.chance, count)

    def _grow_regions(self, count: int) -> None:
        self.first_clue = grown(self.first_clue, count)
        self.first_box = grown(self.first_box, count)
        self.region_cells = grown(self.region_cells, count)
        self.region_slots = grown(self.region_slots, count)
