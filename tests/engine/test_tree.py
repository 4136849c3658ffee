"""The search of `best`, against real positions and against perfect play."""

import math
from dataclasses import replace

import numpy as np
import pytest

import sapper
from sapper._bridge import Engine
from sapper._bridge.player_settings import HAND_SET, best_settings
from sapper._core import COMPLETE, LookaheadPlayer, part_shapes
from sapper._core.search.coming_fifty_fifties import ComingFiftyFifties
from sapper._core.search.encoder import Encoder
from sapper._core.search.network import Network
from sapper._core.search.position_summary import PositionSummary
from sapper._core.search.tree import Tree
from sapper.topology import plain


class Searcher:
    def __init__(self, width, height, weights=None):
        self.engine = Engine(plain(width, height))
        self.logic = self.engine.logic(COMPLETE)
        summary = PositionSummary(ComingFiftyFifties(self.logic.counter))
        self.tree = Tree(Encoder(summary), Network(weights or best_settings().weights))

    def load(self, position):
        """Returns the number of layouts, as a logarithm."""
        self.engine.load(position)
        self.logic.exhaust()
        self.logic.exhaust()  # A variation needs a count that came after the last proof.
        if self.logic.impossible:
            return -math.inf
        self.tree.begin()
        return self.logic.counter.log_layouts()

    def wins(self, position, cell, threshold):
        survival = 1 - sapper.analyze(position).mine_probability[cell]
        self.load(position)
        move = self.tree.add_move(self.engine.grid.cell(*cell), survival)
        return self.tree.search(move, threshold)

    def wins_by_real_positions(self, position, cell):
        layouts, wins = self.load(position), 0
        for number in range(9):
            clues = position.clues.copy()
            clues[cell] = number
            if share := math.exp(self.load(sapper.Position(clues, position.mines)) - layouts):
                wins += share * self.tree.value()
        return wins


def guesses(spec, games):
    """Each position in which `safest` guesses after its first move, with its guess."""
    for seed in range(games):
        game = sapper.Game(spec, seed=seed)
        game.open((0, 0))
        while game.status == "playing":
            advice = sapper.best_move(game.position, player="safest")
            if advice.mine_probability:
                yield game.position, advice.cell
            game.open(advice.cell)


def test_a_supposed_position_has_the_value_of_the_real_one():
    searcher = Searcher(16, 16)
    found, real = np.transpose(
        [
            (searcher.wins(position, cell, 1), searcher.wins_by_real_positions(position, cell))
            for position, cell in guesses("16x16/55", 40)
        ]
    )
    assert len(found) > 80
    assert found == pytest.approx(real, abs=0.002)  # The search leaves out rare numbers.


def test_a_deeper_search_comes_closer_to_perfect_play():
    searcher, errors = Searcher(5, 5), []
    for position, cell in guesses("5x5/6", 60):
        if searcher.load(position) < math.log(500):
            exact = sapper.win_chance(position, cell).estimate
            errors.append([searcher.wins(position, cell, finest) - exact for finest in (1, 0)])
    shallow, deep = np.transpose(errors)
    assert len(deep) > 30
    assert deep.max() < 0.003
    assert np.abs(deep).mean() < np.abs(shallow).mean() / 2


def test_a_move_has_the_same_wins_alone_and_in_a_tree_shared_with_others():
    searcher, alone, shared = Searcher(8, 8), [], []
    for position, _ in guesses("8x8/16", 12):
        risks = sapper.analyze(position).mine_probability
        cells = [tuple(cell) for cell in np.argwhere((risks > 0) & (risks < 1)).tolist()[:8]]
        alone += [searcher.wins(position, cell, 0.02) for cell in cells]
        searcher.load(position)
        for cell in cells:
            move = searcher.tree.add_move(searcher.engine.grid.cell(*cell), 1 - risks[cell])
            shared.append(searcher.tree.search(move, 0.02))
    assert len(shared) > 100
    # What was searched before can change which next moves are worth following.
    assert np.quantile(np.abs(np.subtract(shared, alone)), 0.95) < 0.002


def test_with_no_endgame_search_best_comes_closer_to_perfect_play_than_the_hand_set_score():
    searcher, losses = Searcher(7, 6), []
    players = [
        LookaheadPlayer(searcher.logic, replace(settings, endgame_layouts=0))
        for settings in (HAND_SET, best_settings())
    ]
    for position, _ in guesses("7x6/11", 200):
        if math.log(20) < searcher.load(position) < math.log(2000):
            perfect = sapper.win_chance(position).estimate
            for player in players:
                searcher.engine.load(position)
                losses.append(perfect - sapper.win_chance(position, player.move().cell).estimate)
    hand_set, best = np.reshape(losses, (-1, 2)).T
    assert len(best) > 50
    assert best.mean() < hand_set.mean() / 2


def uniform_weights(hidden, weight):
    parts = {name: np.full(shape, float(weight)) for name, shape in part_shapes(hidden).items()}
    return {"hidden": hidden, **parts}


@pytest.mark.parametrize("hidden", [32, 64, 1024])
@pytest.mark.parametrize("weight", [1e-3, 1e6])
def test_the_largest_row_does_not_overflow_the_whole_numbers(hidden, weight):
    weights = uniform_weights(hidden, 0)
    weights["cell_first"][:] = weights["cell_second"][:] = weight
    weights["direct"][-1] = 1  # The network's output is then one output of the cell.
    row = np.array([[255] * 15 + [63] * 25], np.uint8)
    unit = weight * (int(row.sum()) + 1)
    found = Network(weights)(np.zeros(26, np.float32), row, np.ones(1, np.int32))
    assert found == pytest.approx(weight * (hidden * unit + 1), rel=0.01)


def test_weights_that_overflow_a_float_still_give_a_chance():
    weights = uniform_weights(1024, 1e6)
    weights["last"][::2] *= -1  # Infinities of both signs are added.
    clues = np.full((16, 30), -1)
    clues[1::4, 1::4] = 2
    searcher = Searcher(30, 16, weights)
    searcher.load(sapper.Position(clues, 99))
    assert 0 <= searcher.tree.value() <= 1
