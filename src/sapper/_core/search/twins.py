"""Sorts a table's layouts into families, of which no player can win more than one member.

Two layouts are twins if every cell that is safe in both shows the same number in both. Counting
families, not layouts, gives the endgame search far tighter bounds wherever a 50/50 looms.
"""

import cython
from cython import int as i32
from cython import longlong as i64
from cython import ulonglong as u64
from cython.cimports.sapper._core.base.bits import bit_at, first_bit_code, without_first
from cython.cimports.sapper._core.base.grid import FIRST_PLACE
from cython.cimports.sapper._core.search.layout_rows import (
    BLOCK,
    COLUMNS_A_WORD,
    byte_of,
    outcomes_of,
)

from sapper._core.base.buffers import grown, ints, words
from sapper._core.base.stack import Stack
from sapper._core.search.layouts import Layouts


def _first_of(bits: u64) -> i32:
    place: i32 = FIRST_PLACE[first_bit_code(bits)]
    return place


class Twins:
    """Each layout has the `head` of its family, in which all are twins of one another.

    Twins are looked up in an `index`. It has a page for each block of 64 layouts, with a word for
    each column and outcome: the layouts that do not contradict it. The pages after those have a
    bit for a whole block, so that most blocks are never read. `unplaced` has a word for each page.
    """

    def __init__(self, layouts: Layouts) -> None:
        self.layouts = layouts
        self.head = ints(0)
        self.index = words(0)
        self.unplaced = words(0)
        self.candidates = words(0)  # The twins of a whole family so far, by block.
        self.candidate_blocks = ints(0)

    def find(self, members: Stack, budget: i64) -> bool:
        """Lists the layouts in `members`, family by family. False if the budget runs out."""
        layout: i32
        self.work_left = budget
        self._make_index()
        members.size = 0
        members.reserve(self.layouts.count)
        for layout in range(self.layouts.count):
            if self.unplaced[layout // BLOCK] & bit_at(layout % BLOCK):
                self._gather_family(layout, members)
            if self.work_left < 0:
                return False
        return True

    def _make_index(self) -> i32:
        count: i32 = self.layouts.count
        entry: i32
        block: i32
        self.blocks = (count + BLOCK - 1) // BLOCK
        self.pages = self.blocks + (self.blocks + BLOCK - 1) // BLOCK
        self.page_size = self.layouts.words * COLUMNS_A_WORD * (self.layouts.shows_mine + 1)
        if (
            count > self.head.shape[0]
            or self.pages > self.unplaced.shape[0]
            or self.pages * self.page_size > self.index.shape[0]
        ):
            with cython.gil:
                self.head = grown(self.head, count)
                self.index = grown(self.index, self.pages * self.page_size)
                self.unplaced = grown(self.unplaced, self.pages)
                self.candidates = grown(self.candidates, self.pages)
                self.candidate_blocks = grown(self.candidate_blocks, self.pages)
        for entry in range(self.pages * self.page_size):
            self.index[entry] = 0
        for entry in range(self.pages):
            self.unplaced[entry] = 0
        for block in range(self.blocks):
            self._index_block(block)
        return 0

    def _index_block(self, block: i32) -> i32:
        width: i32 = self.layouts.words
        shows_mine: i32 = self.layouts.shows_mine
        choices: cython.Py_ssize_t = shows_mine + 1
        size: i32 = min(BLOCK, self.layouts.count - block * BLOCK)
        summary: i32 = self.blocks + block // BLOCK
        rows: cython.p_ulonglong = cython.address(self.layouts.rows[block * BLOCK * width])
        entries: cython.p_ulonglong
        word: i32
        member: i32
        column: i32
        number: i32
        for word in range(width):
            entries = cython.address(self.index[(block * width + word) * COLUMNS_A_WORD * choices])
            for member in range(size):
                outcomes: u64 = outcomes_of(rows[member * width + word], shows_mine)
                for column in range(COLUMNS_A_WORD):
                    entries[column * choices + byte_of(outcomes, column)] |= bit_at(member)
        self.unplaced[block] = ~cython.cast(u64, 0) >> (BLOCK - size)
        self.unplaced[summary] |= bit_at(block % BLOCK)
        for column in range(width * COLUMNS_A_WORD):
            entries = cython.address(self.index[block * self.page_size + column * choices])
            in_summary: cython.p_ulonglong = cython.address(
                self.index[summary * self.page_size + column * choices]
            )
            for number in range(shows_mine):
                entries[number] |= entries[shows_mine]
            entries[shows_mine] = self.unplaced[block]
            for number in range(choices):
                in_summary[number] |= cython.cast(u64, entries[number] != 0) << block % BLOCK
        return 0

    def _gather_family(self, head: i32, members: Stack) -> i32:
        """Adds the first unplaced twin of all the members, for as long as there is one."""
        count: i32 = 0
        summary: i32
        index: i32
        for summary in range(self.blocks + head // (BLOCK * BLOCK), self.pages):
            blocks: u64 = self._agreeing(head, summary, self.unplaced[summary])
            while blocks:
                block: i32 = (summary - self.blocks) * BLOCK + _first_of(blocks)
                self.candidate_blocks[count] = block
                self.candidates[count] = self.unplaced[block]
                count += 1
                blocks = without_first(blocks)
        while count and self.work_left >= 0:  # A family costs the square of its size.
            work: i32 = 8 * count * self.layouts.words
            self.work_left -= work
            self.layouts.known.meter.spend(work)
            block = self.candidate_blocks[0]
            layout: i32 = block * BLOCK + _first_of(self.candidates[0])
            self.head[layout] = head
            members.items[members.size] = layout
            members.size += 1
            self.candidates[0] = without_first(self.candidates[0])
            self.unplaced[block] &= ~bit_at(layout % BLOCK)
            if not self.unplaced[block]:
                self.unplaced[self.blocks + block // BLOCK] &= ~bit_at(block % BLOCK)
            kept: i32 = 0
            for index in range(count):
                block = self.candidate_blocks[index]
                self.candidates[kept] = self._agreeing(layout, block, self.candidates[index])
                self.candidate_blocks[kept] = block
                kept += self.candidates[kept] != 0
            count = kept
        return 0

    def _agreeing(self, layout: i32, page: i32, among: u64) -> u64:
        """Those of a page's bits that contradict none of the layout's numbers."""
        width: i32 = self.layouts.words
        shows_mine: i32 = self.layouts.shows_mine
        choices: cython.Py_ssize_t = shows_mine + 1
        word: i32 = width
        column: i32
        while among and word:  # The layouts of a block differ most in the last columns.
            word -= 1
            outcomes: u64 = outcomes_of(self.layouts.rows[layout * width + word], shows_mine)
            entries: cython.p_ulonglong = cython.address(
                self.index[(page * width + word) * COLUMNS_A_WORD * choices]
            )
            for column in range(COLUMNS_A_WORD):
                among &= entries[column * choices + byte_of(outcomes, column)]
        return among
