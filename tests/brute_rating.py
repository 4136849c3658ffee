"""The rating as docs/difficulty.md defines it, by trying every set of clues on every layout."""

from itertools import combinations

import brute
import numpy as np


class Play:
    """A board in play, with the cells that are `opened` and the mines that are `found`."""

    def __init__(self, board):
        self.mines = set(map(tuple, np.argwhere(board.mines).tolist()))
        cells = board.topology.cells
        self.near = {cell: set(brute.near(board, cell)) for cell in cells}
        self.opened, self.found = set(), set()
        self.take({board.start})

    def take(self, cells):
        self.found |= cells & self.mines
        waiting = list(cells - self.mines)
        for cell in waiting:
            if cell not in self.opened and not self.near[cell] & self.mines:
                waiting += self.near[cell]
            self.opened.add(cell)

    def next_round(self):
        """The clues that it needs and the cells that it decides; None if a guess is needed."""
        cells = sorted(set(self.near) - self.opened - self.found)
        layouts = np.arange(2 ** len(cells))

        def meeting(group):
            mines = sum(layouts >> index & 1 for index, cell in enumerate(cells) if cell in group)
            return mines == len(self.mines.intersection(group, cells))

        def proven(rules):
            fitting = layouts[np.all(rules, axis=0)] if rules else layouts
            varying = np.bitwise_or.reduce(fitting ^ fitting[0])
            return {cell for index, cell in enumerate(cells) if not varying >> index & 1}

        def by(size, extra):
            return set().union(*(proven([*some, *extra]) for some in combinations(clues, size)))

        groups = {frozenset(self.near[clue].intersection(cells)) for clue in self.opened}
        clues, total = [meeting(group) for group in groups if group], [meeting(cells)]
        for size in 1, 2:
            if due := by(size, []):
                return size, due
        for extra in [], total:
            if (certain := proven(clues + extra)) - self.mines:
                rounds = ((size, due) for size in range(6) if (due := by(size, extra)))
                return next(rounds, (6, certain))
        return None


def rating_and_clues(board):
    """Too small a board for five hard places is assumed."""
    play, rounds = Play(board), []
    while len(play.opened) + len(play.mines) < len(play.near):
        if not (found := play.next_round()):
            return None, None
        play.take(found[1])
        rounds.append((found[0], len(found[1])))
    most = max((clues for clues, _ in rounds), default=0)
    band = min(max(most, 1), 3)
    counted = [(max(clues, 1), cells) for clues, cells in rounds if max(clues, 1) >= band]
    points = sum(clues - 1 + (cells <= 2) for clues, cells in counted)
    return 3 * band - 2 + (points >= 4) + (points >= 7), most
