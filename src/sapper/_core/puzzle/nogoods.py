"""What a search has learnt: sets of facts that cannot all hold.

A fact is twice a cell, plus 1 if it says that the cell is a mine.
"""

from cython import int as i32
from cython.cimports.sapper._core.puzzle.nogoods import FACTS, LENGTH, LINKS

from sapper._core.base.buffers import ints
from sapper._core.base.stack import Stack


class Nogoods:
    """A nogood is its place in the `store`. It needs a look only when a watched fact comes true.

    `first` begins each fact's chain of watchers. A watcher is twice a nogood, plus the slot.
    """

    def __init__(self, cells: i32) -> None:
        self.first = ints(2 * cells)
        self.store = Stack()
        self.store.push(0)  # So that 0 can end a chain.

    def add(self, facts: Stack) -> i32:
        nogood: i32 = self.store.size
        index: i32
        self.store.reserve(FACTS + facts.size)
        self.store.size += FACTS + facts.size
        self.store.items[nogood + LENGTH] = facts.size
        for index in range(facts.size):
            self.store.items[nogood + FACTS + index] = facts.items[index]
        self.watch(nogood, 0)
        self.watch(nogood, 1)
        return nogood

    def watch(self, nogood: i32, slot: i32) -> i32:
        fact: i32 = self.store.items[nogood + FACTS + slot]
        self.store.items[nogood + LINKS + slot] = self.first[fact]
        self.first[fact] = 2 * nogood + slot
        return 0

    def clear(self) -> i32:
        nogood: i32 = 1
        while nogood < self.store.size:
            self.first[self.store.items[nogood + FACTS]] = 0
            self.first[self.store.items[nogood + FACTS + 1]] = 0
            nogood += FACTS + self.store.items[nogood + LENGTH]
        self.store.size = 1
        return 0
