from collections import Counter

import brute
import numpy as np
import pytest

import sapper
from sapper._bridge.engine import Engine
from sapper._bridge.player_settings import HAND_SET
from sapper._core.base.rng import Rng
from sapper._core.count.sampler import Sampler
from sapper.boards import Recipe


@pytest.mark.parametrize(
    ("text", "mines"), [("1???1\n?????\n??2??", 4), ("?1?2??\n??????", 4), ("1??\n???", 2)]
)
def test_the_sampler_draws_every_layout_equally_often(text, mines):
    position = sapper.Position.parse(text, mines)
    layouts = brute.layouts(position)
    engine = Engine(position.topology)
    player = engine.player("strong")
    engine.load(position)
    assert player.settle()
    sampler = Sampler(player.logic.counter, Rng(1))
    each = 150
    drawn = Counter()
    for _ in range(each * len(layouts)):
        sampler.shuffle()
        sampler.draw()
        cells = np.flatnonzero(sampler.layout).tolist()
        drawn[frozenset(divmod(cell, position.width) for cell in cells)] += 1
    assert set(drawn) == set(layouts)
    chi_square = sum((count - each) ** 2 / each for count in drawn.values())
    assert chi_square < len(layouts) + 4 * (2 * len(layouts)) ** 0.5


def test_games_that_are_never_lost_have_the_plain_win_rate_as_their_mean():
    recipe = Recipe.checked("9x6/12", "classic")
    engine = Engine(sapper.Topology("square", 9, 6))
    wins = np.zeros(4000)
    engine.playout(HAND_SET).play(recipe.source(engine), 1, 0, engine.grid.cell(0, 0), wins)
    plain = sapper.bench(recipe.spec, "strong", games=8000, seed=2, jobs=1)
    assert wins.mean() == pytest.approx(plain.win_rate, abs=0.02)
    assert wins.min() > 0
    assert wins.std() < 0.3
