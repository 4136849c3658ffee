"""Counts a region by dynamic programming, without listing its layouts.

The boxes are filled one at a time. A state is what the half-finished clues still need, and an edge
is a number of mines in the next box. The forward pass counts the ways to reach each state, by the
mines used. The backward pass weighs the ways to go on from it, and the two give each edge's share.
"""

import cython
from cython import double as f64
from cython import int as i32
from cython import longlong as i64
from cython import ulonglong as u64
from cython.cimports.libc.string import memset
from cython.cimports.sapper._core.base.bits import bit_at
from cython.cimports.sapper._core.base.grid import BIT_COUNT
from cython.cimports.sapper._core.base.terms import (
    COUNTED,
    IMPOSSIBLE,
    SLOT_BITS,
    SLOT_MASK,
    SLOTS_A_WORD,
    TOO_HARD,
)
from cython.cimports.sapper._core.count.region_counter import CHOOSE

from sapper._core.base.buffers import grown, ints, words
from sapper._core.count.region_counter import RegionCounter
from sapper._core.count.weights import Weights
from sapper._core.deduce.frontier import Frontier


def _slot_place(slot: cython.uint) -> i32:
    """The first bit of a clue's need, within its word of a state's key."""
    return SLOT_BITS * (slot % SLOTS_A_WORD)


class Sweep(RegionCounter):
    """States and edges are numbered in the order made. A region's `record` is its first state."""

    def __init__(self, frontier: Frontier, weights: Weights) -> None:
        RegionCounter.__init__(self, frontier, weights)
        self.state_fewest = ints(256)
        self.state_span = ints(256)
        self.state_layouts = ints(256)
        self.edge_from = ints(256)
        self.edge_to = ints(256)
        self.edge_mines = ints(256)
        self.first_edge = ints(64)  # By step.
        self.buckets = ints(256)  # A hash table of the newest states, by their keys.
        self.keys = words(256)  # The needs of each state, a slot for each clue.
        self.fresh_needs = words(4)
        self.one_mine = words(4)

    def count(self, region: i32, by_mines: bool, budget: i64) -> i32:
        self._begin(region, by_mines)
        layer: i32 = self._add_first_state()
        end_step: i32 = self.frontier.first_box[region + 1]
        work_an_edge: i32 = 2 + self.key_words
        work: i64 = 0
        step: i32
        for step in range(self.frontier.first_box[region], end_step):
            box: i32 = self.frontier.order[step]
            size: i32 = self.frontier.box_size[box]
            next_layer: i32 = self.state_count
            most_edges: i64 = cython.cast(i64, next_layer - layer) * (size + 1)
            if work + most_edges * work_an_edge > budget:
                return TOO_HARD
            self.first_edge[step] = self.edge_count
            self._branch(box, layer, next_layer)
            layer = next_layer
            if self.state_count == layer:
                return IMPOSSIBLE
            length: i64 = self._place_weights(layer)
            cost: i64 = length + (self.edge_count - self.first_edge[step]) * work_an_edge
            work += cost
            if work > budget:
                return TOO_HARD
            self.known.meter.spend(cost)
            self.weights.take(length)
            self._carry_forward(self.first_edge[step], size)
        self._finish(region, layer)
        return COUNTED

    def _begin(self, region: i32, by_mines: bool) -> i32:
        """Makes room for a region, and numbers its states and edges after the earlier regions'."""
        self.prepare(region)
        first_step: i32 = self.frontier.first_box[region]
        end_step: i32 = self.frontier.first_box[region + 1]
        self.key_words = (self.frontier.region_slots[region] - 1) // SLOTS_A_WORD + 1
        if end_step >= self.first_edge.shape[0] or self.key_words > self.one_mine.shape[0]:
            with cython.gil:
                self.first_edge = grown(self.first_edge, end_step + 1)
                self.fresh_needs = grown(self.fresh_needs, self.key_words)
                self.one_mine = grown(self.one_mine, self.key_words)
        self.by_mines = by_mines
        if not by_mines:  # Then no earlier region is needed any more.
            self.record[region] = self.first_edge[first_step] = 0
        self.state_count = self.region_start = self.record[region]
        self.edge_count = self.first_edge[first_step]
        return 0

    def _add_first_state(self) -> i32:
        """Before any box is filled, no clue is begun and there is one way to place no mines."""
        state: i32 = self.state_count
        self._reserve(1)
        memset(cython.address(self.keys[0]), 0, 8 * self.key_words)
        self.state_fewest[state] = 0
        self.state_span[state] = 1
        self.state_layouts[state] = self.weights.constant(1)
        self.state_count += 1
        return state

    def _place_weights(self, layer: i32) -> u64:
        """Says where each new state's run of weights will lie, and returns their length in all."""
        length: i64 = 0
        state: i32
        for state in range(layer, self.state_count):
            self.state_layouts[state] = self.weights.size + length
            length += self.state_span[state]
        return length

    def _carry_forward(self, first_edge: i32, box_size: i32) -> i32:
        """Adds the ways to reach each new edge's source to the ways to reach its target."""
        edge: i32
        index: i32
        for edge in range(first_edge, self.edge_count):
            source: i32 = self.state_layouts[self.edge_from[edge]]
            span: i32 = self.state_span[self.edge_from[edge]]
            target: i32 = self._landing(edge)
            ways: f64 = CHOOSE[9 * box_size + self.edge_mines[edge]]
            if not self.weights.plain:
                self.weights.add_scaled(target, source, span, ways)
                continue
            for index in range(span):
                self.weights.mantissa[target + index] += (
                    self.weights.mantissa[source + index] * ways
                )
        return 0

    def _finish(self, region: i32, last_state: i32) -> i32:
        """With every clue finished, one state is left, and its counts are the region's."""
        self.fewest[region] = self.state_fewest[last_state]
        self.span[region] = self.state_span[last_state]
        self.layouts[region] = self.state_layouts[last_state]
        self.record[region + 1] = self.state_count
        self.first_edge[self.frontier.first_box[region + 1]] = self.edge_count
        return 0

    def _reserve(self, more: i32) -> i32:
        """Makes room for so many more states and edges."""
        if self.state_count + more > self.state_span.shape[0]:
            with cython.gil:
                self.state_fewest = grown(self.state_fewest, self.state_count + more)
                self.state_span = grown(self.state_span, self.state_count + more)
                self.state_layouts = grown(self.state_layouts, self.state_count + more)
        if self.edge_count + more > self.edge_to.shape[0]:
            with cython.gil:
                self.edge_from = grown(self.edge_from, self.edge_count + more)
                self.edge_to = grown(self.edge_to, self.edge_count + more)
                self.edge_mines = grown(self.edge_mines, self.edge_count + more)
        key_room: i32 = (self.state_count + more - self.region_start) * self.key_words
        if key_room > self.keys.shape[0]:
            with cython.gil:
                self.keys = grown(self.keys, key_room)
        self.bucket_bits = 4
        while 1 << self.bucket_bits < 2 * more:
            self.bucket_bits += 1
        if 1 << self.bucket_bits > self.buckets.shape[0]:
            with cython.gil:
                self.buckets = ints(1 << self.bucket_bits)
        memset(cython.address(self.buckets[0]), 0, 4 << self.bucket_bits)
        return 0

    def _branch(self, box: i32, first: i32, end: i32) -> i32:
        """Makes the states and edges that filling `box` leads to from a layer of states."""
        slots = cython.declare("int[8]")
        rooms = cython.declare("int[8]")
        size: i32 = self.frontier.box_size[box]
        at_least: i32 = 0
        at_most: i32 = size
        begun: i32 = 0
        link: i32
        self._reserve((end - first) * (size + 1))
        for link in range(self.key_words):
            self.fresh_needs[link] = self.one_mine[link] = 0
        for link in range(self.frontier.box_clue_count[box]):
            clue: i32 = self.frontier.box_clues[box, link]
            cell: i32 = self.frontier.clue_cell[clue]
            room: i32 = self.frontier.box_room[box, link]
            slot: cython.uint = self.frontier.clue_slot[clue]
            unit: u64 = bit_at(_slot_place(slot))
            self.one_mine[slot // SLOTS_A_WORD] += unit
            if room + size == BIT_COUNT[self.known.around[cell]]:
                need: i32 = self.known.need[cell]
                self.fresh_needs[slot // SLOTS_A_WORD] += unit * need
                at_least = max(at_least, need - room)
                at_most = min(at_most, need)
            else:
                slots[begun] = slot
                rooms[begun] = room
                begun += 1
        state: i32
        mines: i32
        for state in range(first, end):
            key: i32 = (state - self.region_start) * self.key_words
            least: i32 = at_least
            most: i32 = at_most
            for link in range(begun):
                slot = slots[link]
                word: u64 = self.keys[key + slot // SLOTS_A_WORD]
                need = (word >> _slot_place(slot)) & SLOT_MASK
                least = max(least, need - rooms[link])
                most = min(most, need)
            for mines in range(least, most + 1):
                self._follow(state, mines)
        return 0

    def _follow(self, source: i32, mines: i32) -> i32:
        """Adds an edge, and the state that it leads to if that is new."""
        source_key: i32 = (source - self.region_start) * self.key_words
        key: i32 = (self.state_count - self.region_start) * self.key_words
        multiplier: u64 = 0x9E3779B97F4A7C15
        hashed: u64 = 0
        i: i32
        for i in range(self.key_words):
            word: u64 = self.keys[source_key + i] + self.fresh_needs[i] - mines * self.one_mine[i]
            self.keys[key + i] = word
            hashed = (hashed + word) * multiplier
        bucket: i32 = hashed >> (64 - self.bucket_bits)
        target: i32 = self.buckets[bucket]
        while target:
            other_key: i32 = (target - self.region_start) * self.key_words
            i = 0
            while i < self.key_words and self.keys[other_key + i] == self.keys[key + i]:
                i += 1
            if i == self.key_words:
                break
            bucket = (bucket + 1) & ((1 << self.bucket_bits) - 1)
            target = self.buckets[bucket]
        fewest: i32 = self.state_fewest[source] + mines * self.by_mines
        end: i32 = fewest + self.state_span[source]
        if target:
            end = max(end, self.state_fewest[target] + self.state_span[target])
            fewest = min(fewest, self.state_fewest[target])
        else:
            target = self.buckets[bucket] = self.state_count
            self.state_count += 1
        self.state_fewest[target] = fewest
        self.state_span[target] = end - fewest
        self.edge_from[self.edge_count] = source
        self.edge_to[self.edge_count] = target
        self.edge_mines[self.edge_count] = mines
        self.edge_count += 1
        return 0

    def _landing(self, edge: i32) -> i32:
        """Where the first weight of an edge's source falls in the run of its target."""
        target: i32 = self.edge_to[edge]
        mines: i32 = self.state_fewest[self.edge_from[edge]] + self.edge_mines[edge] * self.by_mines
        return self.state_layouts[target] + mines - self.state_fewest[target]

    def share(self, region: i32, outer: i32) -> i32:
        first_step: i32 = self.frontier.first_box[region]
        end_step: i32 = self.frontier.first_box[region + 1]
        start: i32 = self.state_layouts[self.record[region]]
        last: i32 = self.layouts[region]
        # The backward weights mirror the forward ones, a fixed distance away.
        scratch: i32 = self.weights.take(last + self.span[region] - start)
        mirror: i32 = scratch - start
        sums: i32 = self.weights.take(2 * (end_step - first_step))
        self.weights.add_scaled(last + mirror, outer, self.span[region], 1)
        step: i32
        for step in range(end_step - 1, first_step - 1, -1):
            self.frontier.chance[self.frontier.order[step]] = self._carry_back(step, mirror, sums)
            sums += 2
        self.known.meter.spend(self.weights.size - scratch)
        self.weights.size = scratch
        return 0

    def _carry_back(self, step: i32, mirror: i32, sums: i32) -> f64:
        """Weighs the ways to go on through a step's edges, and returns its box's chance."""
        size: i32 = self.frontier.box_size[self.frontier.order[step]]
        mined: f64 = 0
        clear: f64 = 0
        edge: i32
        index: i32
        for edge in range(self.first_edge[step], self.first_edge[step + 1]):
            mines: i32 = self.edge_mines[edge]
            ways: f64 = CHOOSE[9 * size + mines]
            before: i32 = self.state_layouts[self.edge_from[edge]]
            span: i32 = self.state_span[self.edge_from[edge]]
            after: i32 = self._landing(edge) + mirror
            if not self.weights.plain:
                self.weights.add_scaled(before + mirror, after, span, ways)
                self.weights.add_dot(sums, before, after, span, ways * mines)
                self.weights.add_dot(sums + 1, before, after, span, ways * (size - mines))
                continue
            for index in range(span):
                onward: f64 = self.weights.mantissa[after + index]
                through: f64 = self.weights.mantissa[before + index] * onward
                self.weights.mantissa[before + mirror + index] += onward * ways
                mined += through * (ways * mines)
                clear += through * (ways * (size - mines))
        if self.weights.plain:
            self.weights.mantissa[sums], self.weights.mantissa[sums + 1] = mined, clear
        return self.weights.chance(sums, sums + 1)
