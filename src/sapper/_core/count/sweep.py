"""Counts a region by dynamic programming, without listing its layouts.

The boxes are filled one at a time. A state is what the half-finished clues still need, and an edge
is a number of mines in the next box. The forward pass counts the ways to reach each state, by the
mines used. The backward pass weighs the ways to go on from it, and the two give each edge's share.
"""

from typing import Any

import cython
from cython import Py_ssize_t as isize
from cython import double as f64
from cython import int as i32
from cython import longlong as i64
from cython import ulonglong as u64
from cython.cimports.sapper._core.base.bits import bit_at
from cython.cimports.sapper._core.base.grid import BIT_COUNT
from cython.cimports.sapper._core.base.terms import (
    CHOOSE_ROW,
    COUNTED,
    IMPOSSIBLE,
    TOO_HARD,
)
from cython.cimports.sapper._core.count.region_counter import CHOOSE

from sapper._core.base.buffers import grown, ints, structs, words
from sapper._core.count.region_counter import RegionCounter
from sapper._core.count.weights import Weights
from sapper._core.deduce.frontier import Frontier


class Sweep(RegionCounter):
    """States last for one count, and edges are kept. A region's `record` is its first weight.

    A state's key has a slot for each half-finished clue. Such a clue has at most 7 cells left in
    a slot of 4 bits, or 15 in one of 5, so the top bit of a slot is set only by a need that is out
    of range. That checks all clues at once.
    """

    def __init__(self, frontier: Frontier, weights: Weights) -> None:
        RegionCounter.__init__(self, frontier, weights)
        bits = 4 if self.known.grid.most_neighbours <= 8 else 5
        self.slot_bits, self.slots_a_word = bits, 64 // bits
        self.top_bits = 0
        for top in range(bits - 1, 64, bits):
            self.top_bits |= bit_at(top)
        self.states = structs(256, fewest="i", end="i", origin="i")
        self.edges = structs(
            256, before="i", after="i", span="i", target="i", box="i", mines="h", safe="h"
        )
        self.masks = structs(4, fresh_needs="Q", one_mine="Q", slack="Q")
        self.first_edge = ints(64)  # By step.
        self.keys = words(256)
        # A hash table of the newest states by their keys. It holds their numbers plus a `stamp`
        # that rises with each count, so older entries are lower, and it is never cleared.
        self.buckets = ints(256, kind="longlong")
        self.bucket_shift = 64 - 8
        self.stamp = self.state_count = 0

    def count(self, region: i32, by_mines: bool, budget: i64) -> i32:
        index: isize
        self._begin(region, by_mines)
        first_edge: isize = self.edge_count
        status: i32 = self._build(region, budget)
        if status != COUNTED:
            return status
        self._finish(region)
        for index in range(first_edge, self.edge_count):
            edge = cython.address(self.edges[index])
            edge.after += self.states[edge.target].origin
            self.carry(edge, CHOOSE[CHOOSE_ROW * (edge.mines + edge.safe) + edge.mines], 0)
        return COUNTED

    def _begin(self, region: i32, by_mines: bool) -> i32:
        """Makes the first state, in which no clue is begun. Edges follow the earlier regions'."""
        word: isize
        self.prepare(region)
        first_step: i32 = self.frontier.first_box[region]
        end_step: i32 = self.frontier.first_box[region + 1]
        slots: cython.uint = self.frontier.region_slots[region]
        self.key_words = 1 if slots <= self.slots_a_word else (slots - 1) // self.slots_a_word + 1
        if end_step >= self.first_edge.shape[0] or self.key_words > self.masks.shape[0]:
            with cython.gil:
                self.first_edge = grown(self.first_edge, end_step + 1)
                self.masks = grown(self.masks, self.key_words)
                self.keys = grown(self.keys, self.key_words)
        self.by_mines = by_mines
        if not by_mines:  # Then no earlier region is needed any more.
            self.first_edge[first_step] = 0
        self.edge_count = self.first_edge[first_step]
        self.record[region] = self.next_weight = self.weights.size
        self.stamp += self.state_count
        self.state_count = 1
        self.states[0].fewest, self.states[0].end = 0, 1
        for word in range(self.key_words):
            self.keys[word] = 0
        return 0

    def _build(self, region: i32, budget: i64) -> i32:
        """Makes the states and edges, a layer for each box."""
        layer: isize = 0
        first_edge: isize = self.edge_count
        work_an_edge: i64 = 2 + self.key_words
        work: i64 = 0
        paid: i64 = 0
        status: i32 = COUNTED
        step: i32
        for step in range(self.frontier.first_box[region], self.frontier.first_box[region + 1]):
            box: i32 = self.frontier.order[step]
            end: isize = self.state_count
            most_edges: i64 = cython.cast(i64, end - layer) * (self.frontier.box_size[box] + 1)
            if work + most_edges * work_an_edge > budget:
                status = TOO_HARD
                break
            self._reserve(most_edges)
            self.first_edge[step] = self.edge_count
            # Nearly every key is one word. Told so, the compiler drops the loops over words.
            if self.key_words == 1:
                self._fill(box, layer, 1)
            else:
                self._fill(box, layer, self.key_words)
            layer = end
            weights: i64 = self.next_weight - self.weights.size
            work = min(weights + (self.edge_count - first_edge) * work_an_edge, budget + 1)
            if self.state_count == layer or work > budget:
                status = IMPOSSIBLE if self.state_count == layer else TOO_HARD
                break
            if work - paid > 65536:
                self.known.meter.spend(work - paid)
                paid = work
        self.known.meter.spend(work - paid)
        return status

    def _reserve(self, more: isize) -> i32:
        """Makes room for so many more states and edges."""
        if (
            self.state_count + more > self.states.shape[0]
            or self.edge_count + more > self.edges.shape[0]
            or (self.state_count + more) * self.key_words > self.keys.shape[0]
            or 2 * more > self.buckets.shape[0]
        ):
            with cython.gil:
                self._grow(more)
        return 0

    def _grow(self, more: isize) -> None:
        if self.state_count + more > self.states.shape[0]:
            self.states = grown(self.states, self.state_count + more)
        if self.edge_count + more > self.edges.shape[0]:
            self.edges = grown(self.edges, self.edge_count + more)
        if (self.state_count + more) * self.key_words > self.keys.shape[0]:
            self.keys = grown(self.keys, (self.state_count + more) * self.key_words)
        if 2 * more > self.buckets.shape[0]:
            bits = int(2 * more - 1).bit_length()
            self.buckets = ints(1 << bits, kind="longlong")
            self.bucket_shift = 64 - bits

    def _fill(self, box: i32, layer: isize, words: isize) -> i32:
        """Makes the edges and states that filling a box leads to from the states of a layer."""
        first_edge: isize = self.edge_count
        self._read_clues(box, words)
        self._add_edges(box, layer, words)
        return self._add_targets(first_edge, words)

    def _read_clues(self, box: i32, words: isize) -> i32:
        """Sets the box's `masks`."""
        clues: cython.p_int = cython.address(self.frontier.box_clues[box, 0])
        rooms: cython.p_int = cython.address(self.frontier.box_room[box, 0])
        size: i32 = self.frontier.box_size[box]
        word: isize
        link: isize
        for word in range(words):
            fresh_needs: u64 = 0
            one_mine: u64 = 0
            room: u64 = 0
            for link in range(self.frontier.box_clue_count[box]):
                cell: i32 = self.frontier.clue_cell[clues[link]]
                slot: cython.uint = self.frontier.clue_slot[clues[link]]
                slot -= word * self.slots_a_word  # That of an earlier word wraps round.
                if words == 1 or slot < self.slots_a_word:
                    unit: u64 = bit_at(self.slot_bits * slot)
                    begins: i32 = rooms[link] + size == BIT_COUNT[self.known.around[cell]]
                    fresh_needs += unit * (self.known.need[cell] & -begins)
                    one_mine += unit
                    room += unit * rooms[link]
            slack: u64 = (one_mine << self.slot_bits - 1) - one_mine - room
            masks = cython.address(self.masks[word])
            masks.fresh_needs, masks.one_mine, masks.slack = fresh_needs, one_mine, slack
        return 0

    def _add_edges(self, box: i32, layer: isize, words: isize) -> i32:
        """Places the layer's weights, and adds its edges, with their targets' keys after its own.

        Until the target's weights are placed, `after` is the fewest mines with which it is reached.
        """
        top_bits: u64 = self.top_bits
        size: i32 = self.frontier.box_size[box]
        count: isize = self.edge_count
        new_key: isize = self.state_count * words
        index: isize
        word: isize
        mines: i32
        for index in range(layer, self.state_count):
            fewest: i32 = self.states[index].fewest
            span: i32 = self.states[index].end - fewest
            before: i64 = self.next_weight
            self.next_weight += span
            self.states[index].origin = before - fewest
            for mines in range(size + 1):
                checked: u64 = 0
                for word in range(words):
                    masks = cython.address(self.masks[word])
                    key: u64 = self.keys[index * words + word] + masks.fresh_needs
                    key -= mines * masks.one_mine
                    checked |= key | (key + masks.slack)
                    self.keys[new_key + word] = key
                # Always written and only sometimes kept: a branch would be mispredicted.
                edge = cython.address(self.edges[count])
                edge.before, edge.span, edge.after = before, span, fewest + mines * self.by_mines
                edge.box, edge.mines, edge.safe = box, mines, size - mines
                fits: isize = checked & top_bits == 0
                count += fits
                new_key += fits * words
        self.edge_count = count
        return 0

    def _add_targets(self, first_edge: isize, words: isize) -> i32:
        """Makes a state for each different key among the new edges'."""
        multiplier: u64 = 0x9E3779B97F4A7C15
        layer: isize = self.state_count
        fresh: isize = layer
        floor: i64 = self.stamp + layer
        index: isize
        word: isize
        for index in range(self.edge_count - first_edge):
            edge = cython.address(self.edges[first_edge + index])
            end: i32 = edge.after + edge.span
            self.states[fresh].fewest, self.states[fresh].end = edge.after, end
            hashed: u64 = 0
            for word in range(words):
                key: u64 = self.keys[(layer + index) * words + word]
                self.keys[fresh * words + word] = key
                hashed = (hashed + key) * multiplier
            bucket: isize = hashed >> self.bucket_shift
            while True:
                # An older entry wraps round, and so stands for the fresh state, whose key matches.
                entry: u64 = self.buckets[bucket] - floor
                target: isize = layer + min(entry, cython.cast(u64, fresh - layer))
                differences: u64 = 0
                for word in range(words):
                    differences |= (
                        self.keys[target * words + word] ^ self.keys[fresh * words + word]
                    )
                if not differences:
                    break
                bucket = (bucket + 1) & (self.buckets.shape[0] - 1)
            self.buckets[bucket] = floor + (target - layer)
            self.states[target].fewest = min(self.states[target].fewest, edge.after)
            self.states[target].end = max(self.states[target].end, end)
            edge.target = target
            fresh += target == fresh
        self.state_count = fresh
        return 0

    def _finish(self, region: i32) -> i32:
        """With every clue finished, one state is left, and its weights are the region's."""
        last = cython.address(self.states[self.state_count - 1])
        last.origin = self.next_weight - last.fewest
        self.fewest[region] = last.fewest
        self.span[region] = last.end - last.fewest
        self.layouts[region] = self.next_weight
        self.first_edge[self.frontier.first_box[region + 1]] = self.edge_count
        self.weights.take(self.next_weight + self.span[region] - self.weights.size)
        return self.weights.add(self.record[region], 1)

    def carry(self, edge: Any, ways: f64, mirror: isize) -> i32:
        """Adds the ways to reach an edge's source, times its own, to those to reach its target."""
        if not self.weights.plain:
            return self.weights.add_scaled(
                edge.after + mirror, edge.before + mirror, edge.span, ways
            )
        before: cython.p_double = cython.address(self.weights.mantissa[edge.before + mirror])
        after: cython.p_double = cython.address(self.weights.mantissa[edge.after + mirror])
        i: isize
        for i in range(edge.span):
            after[i] += before[i] * ways
        return 0

    def take_mirror(self, region: i32, more: i32) -> i32:
        """Takes a second weight for each of a region's, and then `more`.

        The new weights all lie the same distance from the first ones, which is returned.
        """
        start: i32 = self.record[region]
        return self.weights.take(self.layouts[region] + self.span[region] - start + more) - start

    def share(self, region: i32, outer: i32) -> i32:
        first: i32 = self.frontier.first_box[region]
        end: i32 = self.frontier.first_box[region + 1]
        size: i32 = self.weights.size
        mirror: i32 = self.take_mirror(region, 2 * (end - first))
        sums: i32 = self.weights.size - 2 * (end - first)  # Each box's mines and safe cells.
        self.weights.add_scaled(self.layouts[region] + mirror, outer, self.span[region], 1)
        index: isize
        for index in range(self.first_edge[end] - 1, self.first_edge[first] - 1, -1):
            edge = cython.address(self.edges[index])
            self._carry_back(edge, mirror, sums + 2 * (edge.box - first))
        self.weights.write_chances(sums, end - first, cython.address(self.frontier.chance[first]))
        self.known.meter.spend(self.weights.size - size)
        self.weights.size = size
        return 0

    def _carry_back(self, edge: Any, mirror: isize, sums: isize) -> i32:
        """Weighs the ways to go on through an edge, and adds its layouts to its box's sums."""
        ways: f64 = CHOOSE[CHOOSE_ROW * (edge.mines + edge.safe) + edge.mines]
        before: isize = edge.before
        after: isize = edge.after + mirror
        if not self.weights.plain:
            self.weights.add_scaled(before + mirror, after, edge.span, ways)
            self.weights.add_dot(sums, before, after, edge.span, ways * edge.mines)
            return self.weights.add_dot(sums + 1, before, after, edge.span, ways * edge.safe)
        through: f64 = 0
        i: isize
        for i in range(edge.span):
            onward: f64 = self.weights.mantissa[after + i] * ways
            through += self.weights.mantissa[before + i] * onward
            self.weights.mantissa[before + mirror + i] += onward
        self.weights.mantissa[sums] += through * edge.mines
        self.weights.mantissa[sums + 1] += through * edge.safe
        return 0
