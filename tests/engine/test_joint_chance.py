import brute
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import small_positions

from sapper._bridge.engine import Engine
from sapper._core.count.joint import JointChance


@settings(max_examples=200)
@given(small_positions(10), st.data())
def test_the_chance_of_several_cells_is_their_share_of_the_layouts(position, data):
    uncertain = [cell for cell, chance in brute.probabilities(position).items() if 0 < chance < 1]
    assume(uncertain)
    layouts = brute.layouts(position)
    engine = Engine(position.topology)
    player = engine.player("strong")
    engine.load(position)
    assert player.settle()
    joint = JointChance(player.logic.counter)
    for _ in range(3):  # One question must leave nothing behind for the next.
        cells = data.draw(st.lists(st.sampled_from(uncertain), min_size=1, max_size=4, unique=True))
        safe = data.draw(st.integers(0, len(cells)))
        fitting = sum(mines & set(cells) == set(cells[safe:]) for mines in layouts)
        numbers = np.array([engine.grid.cell(*cell) for cell in cells], np.intc)
        assert joint.of(numbers, len(cells), safe) == pytest.approx(fitting / len(layouts))
