"""Searches a guess's likely continuations, and rates where they end by the learned value.

A continuation goes on through safe moves and further guesses alike, for as long as it is likely
and its value is in doubt. The value errs most where there is no safe cell, or just one or two.
"""

import cython
from cython import double as f64
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.libc.math import INFINITY, exp
from cython.cimports.sapper._core.base.grid import BIT_COUNT
from cython.cimports.sapper._core.base.rng import scramble
from cython.cimports.sapper._core.base.terms import COUNTED, LOOKAHEAD_BUDGET
from cython.cimports.sapper._core.search.features import NEXT_MOVES
from cython.cimports.sapper._core.search.tree import TABLE_SIZE

from sapper._core.base.buffers import grown, ints, structs
from sapper._core.search.encoder import Encoder
from sapper._core.search.network import Network


class Tree:
    """It is kept from one `search` to the next, so a finer one counts only what is new."""

    def __init__(self, encoder: Encoder, network: Network) -> None:
        self.encoder = encoder
        self.network = network
        self.counter = encoder.counter
        self.known = encoder.known
        self.moves = structs(
            256, cell="i", first="i", size="i", survival="d", wins="d", threshold="d"
        )
        self.outcomes = structs(
            256, key="Q", state="i", first="i", size="i", share="d", value="d", urgency="d"
        )
        self.table = ints(TABLE_SIZE)  # By key, the last outcome that was counted.
        self.doubts = [1, 1, 0.7, 0.4, 0.2, 0.1, 0.05, 0.02]  # By the number of safe cells.

    def begin(self) -> i32:
        """Starts afresh, from the counted position."""
        self.move_count = self.outcome_count = 0
        self.deadline = self.known.meter.spent + LOOKAHEAD_BUDGET
        return self.encoder.begin()

    def add_move(self, cell: i32, survival: f64) -> i32:
        """Returns the new move's index."""
        if self.move_count == self.moves.shape[0]:
            with cython.gil:
                self.moves = grown(self.moves, self.move_count + 1)
        move = cython.address(self.moves[self.move_count])
        move.cell, move.size, move.survival, move.threshold = cell, 0, survival, INFINITY
        self.move_count += 1
        return self.move_count - 1

    def search(self, move: i32, threshold: f64) -> f64:
        """A move's wins, looking past each outcome that is more urgent than the threshold.

        0 if it cannot be counted, or not within the budget.
        """
        if threshold < self.moves[move].threshold:
            self._refine(move, threshold)
        wins: f64 = self.moves[move].wins
        return wins

    def _refine(self, move: i32, threshold: f64) -> i32:
        if not self.moves[move].size and self.known.meter.spent < self.deadline:
            self._expand(move)
        first: i32 = self.moves[move].first
        covered: f64 = 0
        wins: f64 = 0
        index: i32
        for index in range(first, first + self.moves[move].size):
            found: f64 = 0
            if self.outcomes[index].urgency > threshold:
                found = self._search_after(self.moves[move].cell, index, threshold)
            wins += found or self.outcomes[index].share * self.outcomes[index].value
            covered += self.outcomes[index].share
        # The numbers that were left out are taken to be like the rest.
        wins = wins * self.moves[move].survival / covered if covered else 0
        self.moves[move].wins, self.moves[move].threshold = wins, threshold
        return 0

    def _search_after(self, cell: i32, outcome: i32, threshold: f64) -> f64:
        """The wins of the best move after an outcome. Only those near the best are searched on."""
        first: i32 = self.outcomes[outcome].first
        end: i32 = first + self.outcomes[outcome].size
        lead: f64 = 0
        best: f64 = 0
        move: i32
        self.known.suppose(cell, self.outcomes[outcome].state)
        for move in range(first, end):
            lead = max(lead, self.search(move, 1))
        for move in range(first, end):
            if self.moves[move].wins >= 0.995 * lead:
                best = max(best, self.search(move, threshold))
        self.known.retract()
        return best

    def _expand(self, move: i32) -> i32:
        cell: i32 = self.moves[move].cell
        left: f64 = self.moves[move].survival
        rare: f64 = min(0.008, left / 8)
        first: i32 = self.outcome_count
        self.known.suppose_open(cell)
        self.counter.vary()
        self.encoder.patterns.collect()
        for _ in range(BIT_COUNT[self.known.around[cell]] + 1):
            if left < rare:
                break
            left -= self._add_outcome(self.known.state[cell])
            self.known.suppose_next(cell)
        self.known.retract()
        self.counter.restore()
        self.moves[move].first, self.moves[move].size = first, self.outcome_count - first
        return 0

    def _add_outcome(self, state: i32) -> f64:
        """Adds what is supposed, if it is possible, and returns its share.

        Where the same cells were opened in another order, all that follows is shared with that.
        """
        if self.outcome_count == self.outcomes.shape[0]:
            with cython.gil:
                self.outcomes = grown(self.outcomes, self.outcome_count + 1)
        outcome = cython.address(self.outcomes[self.outcome_count])
        key: u64 = self._key()
        earlier: i32 = self.table[key % TABLE_SIZE]
        if earlier < self.outcome_count and self.outcomes[earlier].key == key:
            outcome[0] = self.outcomes[earlier]
        elif self.counter.count_variation() == COUNTED:
            self.table[key % TABLE_SIZE] = self.outcome_count
            outcome.key, outcome.first = key, self.move_count
            outcome.share = self.counter.variation_share()
            outcome.value = self.value()
            outcome.urgency = outcome.share * self.doubts[min(self.encoder.safe_cells, 7)]
            self._add_next_moves(outcome.share)
            outcome.size = self.move_count - outcome.first
        else:
            return 0
        outcome.state = state
        self.outcome_count += 1
        share: f64 = outcome.share
        return share

    def _key(self) -> u64:
        """A hash of what is supposed, whatever its order."""
        key: u64 = 0
        index: i32
        for index in range(self.known.supposed.size):
            cell: u64 = self.known.supposed.items[index]
            key += scramble(16 * cell + self.known.state[cell])
        return key

    def _add_next_moves(self, share: f64) -> i32:
        """A safe cell needs no rival."""
        index: i32
        if self.encoder.maybe_living and not self.encoder.safe_cells:
            return self.add_move(self.encoder.maybe_living, share)
        for index in range(1 if self.encoder.safe_cells else NEXT_MOVES):
            if self.encoder.next_promise[index] > 0.95 * self.encoder.next_promise[0]:
                survival: f64 = share * self.encoder.next_safety[index]
                self.add_move(self.encoder.next_cells[index], survival)
        return 0

    def value(self) -> f64:
        """Of the last count, which stays encoded."""
        self.encoder.encode()
        if not self.encoder.next_cells[0] and not self.encoder.density:
            # Nothing lives, so one of the layouts left will be won.
            luck: f64 = exp(-self.counter.log_layouts())
            return luck
        logarithm: f64 = self.network.logarithm(
            self.encoder.features,
            cython.address(self.encoder.rows[0, 0]),
            cython.address(self.encoder.group_sizes.items[0]),
            self.encoder.group_sizes.size,
        )
        value: f64 = exp(logarithm) if logarithm < 0 else 1  # Huge weights can give a NaN.
        return value
