"""Sorts a table's layouts into families, of which no player can win more than one member.

Two layouts are twins if every cell that is safe in both shows the same number in both. Counting
families, not layouts, gives the endgame search far tighter bounds wherever a 50/50 looms.
"""

import cython
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.sapper._core.base.rng import scramble
from cython.cimports.sapper._core.search.layout_rows import MINE_BYTE, number_masks, safe_columns

from sapper._core.base.buffers import grown, ints, words
from sapper._core.base.stack import Stack
from sapper._core.search.layouts import Layouts


class Twins:
    """Each layout has the `head` of its family, and the next member `following` it, or -1.

    Only twins that differ by swaps of two cells side by side are looked for.
    """

    def __init__(self, layouts: Layouts) -> None:
        self.layouts = layouts
        self.pairs = Stack()
        self.buckets = Stack()
        self.head = ints(64)
        self.following = ints(64)
        self.keys = words(64)

    def find(self) -> i32:
        count: i32 = self.layouts.count
        layout: i32
        if count > self.head.shape[0]:
            with cython.gil:
                self.head = grown(self.head, count)
                self.following = grown(self.following, count)
                self.keys = grown(self.keys, count)
        self._find_pairs()
        self.buckets.size = 0
        for _ in range(2 * count):
            self.buckets.push(-1)
        for layout in range(count):
            self.head[layout] = layout
            self.following[layout] = -1
            key: u64 = self._key(layout)
            self.keys[layout] = key
            if not key:
                continue
            bucket: i32 = key % self.buckets.size
            while self.buckets.items[bucket] >= 0 and self.keys[self.buckets.items[bucket]] != key:
                bucket = (bucket + 1) % self.buckets.size
            head: i32 = self.buckets.items[bucket]
            if head < 0:
                self.buckets.items[bucket] = layout
            elif self._joins(layout, head):
                self.head[layout] = head
                self.following[layout] = self.following[head]
                self.following[head] = layout
        return 0

    def _find_pairs(self) -> i32:
        """The columns that lie side by side in one box."""
        group: i32
        low: i32
        high: i32
        self.pairs.size = 0
        for group in range(self.layouts.group_start.size - 1):
            end: i32 = self.layouts.group_start.items[group + 1]
            for low in range(self.layouts.group_start.items[group], end):
                for high in range(low + 1, end):
                    apart: i32 = abs(self.layouts.cells.items[low] - self.layouts.cells.items[high])
                    if apart == 1 or apart == self.layouts.known.grid.stride:
                        self.pairs.push(low)
                        self.pairs.push(high)
        return 0

    def _key(self, layout: i32) -> u64:
        """A hash of the mines, with each blind pair's moved to its low cell; 0 if none is blind."""
        key: u64 = 0
        blind: i32 = 0
        index: i32
        for index in range(0, self.pairs.size, 2):
            low: i32 = self.pairs.items[index]
            high: i32 = self.pairs.items[index + 1]
            high_mined: cython.bint = self.layouts.shown(layout, high) == MINE_BYTE
            low_mined: cython.bint = self.layouts.shown(layout, low) == MINE_BYTE
            if high_mined != low_mined and self._is_blind(layout, low, high):
                blind += 1
                if high_mined:
                    key += scramble(low + 1) - scramble(high + 1)
        for index in range(self.layouts.cells.size if blind else 0):
            if self.layouts.shown(layout, index) == MINE_BYTE:
                key += scramble(index + 1)
        return key

    def _is_blind(self, layout: i32, low: i32, high: i32) -> bool:
        """Whether every other cell that sees just one of the two is a mine."""
        size: i32 = self.layouts.words
        word: i32
        for word in range(size):
            differ: u64 = (
                self.layouts.effects[low * size + word] ^ self.layouts.effects[high * size + word]
            )
            if differ & safe_columns(differ | self.layouts.rows[layout * size + word]):
                return False
        return True

    def _joins(self, layout: i32, head: i32) -> bool:
        """Whether a layout is a twin of the whole family: two swaps may spoil each other."""
        size: i32 = self.layouts.words
        word: i32
        while head >= 0:
            for word in range(size):
                ours: u64 = self.layouts.rows[layout * size + word]
                theirs: u64 = self.layouts.rows[head * size + word]
                if (ours ^ theirs) & number_masks(safe_columns(ours | theirs)):
                    return False
            head = self.following[head]
        return True
