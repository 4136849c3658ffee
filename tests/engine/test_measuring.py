"""3BV, ZiNi and the search for the fewest clicks, against slow and literal versions of them."""

from collections import deque

import brute
import numpy as np
import pytest
from support import reference

import sapper


class Layout:
    """A board as sets of cells."""

    def __init__(self, board):
        cells = [(row, column) for column in range(board.width) for row in range(board.height)]
        self.near = {cell: set(brute.neighbours(cell, board.width, board.height)) for cell in cells}
        self.mines = {cell for cell in cells if board.mines[cell]}
        self.safe = [cell for cell in cells if cell not in self.mines]
        self.zeros = {cell for cell in self.safe if not self.near[cell] & self.mines}
        self.lone = {c for c in self.safe if not (self.near[c] | {c}) & self.zeros}
        self.openings = self.groups(self.zeros)

    def groups(self, cells):
        groups = []
        for cell in cells:
            touched = [group for group in groups if group & self.near[cell]]
            groups = [group for group in groups if group not in touched] + [{cell}.union(*touched)]
        return groups

    def spread(self, cells):
        zeros = [zero for opening in self.openings if opening & cells for zero in opening]
        return frozenset(cells.union(*(self.near[zero] for zero in zeros)))

    def zini(self, human):
        opened = set(self.spread(self.zeros)) if human else set()
        clicks, flags = len(self.openings) if human else 0, set()

        def price(cell):
            return len(self.near[cell] & self.mines - flags) + 1 + (cell not in opened)

        def premium(cell):
            reached = (self.near[cell] | {cell}) - opened
            return (
                sum(bool(o & reached) for o in self.openings)
                + len(reached & self.lone)
                - price(cell)
            )

        while len(opened) < len(self.safe):
            numbers = [c for c in self.safe if c not in self.zeros and (c in opened or not human)]
            best = max(numbers, key=premium, default=None)
            if best and premium(best) >= 0:
                clicks += price(best)
                flags |= self.near[best] & self.mines
                opened |= self.spread(self.near[best] - self.mines | {best})
            else:
                clicks += 1
                unit = next(c for c in self.safe if c in (self.zeros | self.lone) - opened)
                opened |= self.spread({unit})
        return clicks

    def fewest_clicks(self):
        """Tries every sequence of clicks that does not lose, the shortest first."""
        start = frozenset(), frozenset()
        clicks, waiting = {start: 0}, deque([start])
        while len((state := waiting.popleft())[0]) < len(self.safe):
            opened, flags = state
            after = [(opened | self.spread({c}), flags) for c in self.safe if c not in opened]
            after += [(opened, flags | {mine}) for mine in self.mines]
            chordable = [cell for cell in opened if self.near[cell] & self.mines <= flags]
            after += [(opened | self.spread(self.near[c] - self.mines), flags) for c in chordable]
            for new in after:
                if new not in clicks:
                    clicks[new] = clicks[state] + 1
                    waiting.append(new)
        return clicks[state]


def random_board(seed, widest, tallest):
    random = np.random.default_rng(seed)
    shape = random.integers(1, tallest + 1), random.integers(1, widest + 1)
    return sapper.Board(random.random(shape) < random.uniform(0.05, 0.35))


def assert_wins(board, actions):
    game = sapper.Game.from_board(board)
    for action in actions:
        assert game.targets(action)
        game.play(action)
    assert game.status == "won"


def test_measures_follow_their_definitions():
    for seed in range(150):
        board = random_board(seed, 12, 9)
        layout = Layout(board)
        assert sapper.measure(board) == sapper.Measures(
            bbbv=len(layout.openings) + len(layout.lone),
            openings=len(layout.openings),
            islands=len(layout.groups(layout.lone)),
            zini=layout.zini(human=False),
            human_zini=layout.zini(human=True),
        )
        assert not layout.safe or sapper.grade(board).bbbv == sapper.measure(board).bbbv


def test_measures_equal_those_of_ms_toollib():
    for record in reference("zini.jsonl"):
        keys = "bbbv", "openings", "islands", "zini_greedy", "zini_human"
        board = sapper.Board.parse("\n".join(record["rows"]))
        assert sapper.measure(board) == sapper.Measures(*map(record.get, keys))


def test_fewest_clicks_equal_an_exhaustive_search():
    chorded = 0
    for seed in range(26):
        board = sapper.generate("5x3/3" if seed < 2 else ["4x3/2", "6x2/2"][seed % 2], seed=seed)
        actions = sapper.fewest_clicks(board)
        assert_wins(board, actions)
        assert len(actions) == Layout(board).fewest_clicks()
        chorded += len(actions) < sapper.measure(board).bbbv
    assert chorded > 6


def test_fewest_clicks_win_and_never_exceed_the_greedy_count():
    boards = [random_board(seed, 14, 9) for seed in range(30)]
    for board in [*boards, sapper.Board([[0]]), sapper.Board([[1, 1]])]:
        actions = sapper.fewest_clicks(board)
        assert_wins(board, actions)
        assert len(actions) <= sapper.measure(board).zini


def test_the_search_beats_the_greedy_count_and_repeats():
    boards = [sapper.generate("expert", seed=seed) for seed in range(100, 105)]
    found = [sapper.fewest_clicks(board) for board in boards]
    assert sum(sapper.measure(b).zini - len(f) for b, f in zip(boards, found, strict=True)) >= 15
    assert sapper.fewest_clicks(boards[0]) == found[0]
    assert len(sapper.fewest_clicks(boards[0], effort=2)) <= len(found[0])
    assert_wins(boards[0], found[0])


def test_a_long_search_can_be_stopped():
    def stop(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), sapper.watched(stop):
        sapper.fewest_clicks(sapper.generate("expert", seed=1), effort=1_000_000)


@pytest.mark.parametrize("function", [sapper.measure, sapper.fewest_clicks])
def test_only_a_board_is_measured(function):
    with pytest.raises(sapper.InvalidSpec, match="expected a Board"):
        function("expert")
