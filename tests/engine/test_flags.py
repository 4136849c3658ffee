"""A position lists a game's flags in order, however many changed since the last look."""

import numpy as np

import sapper


def test_flags_stay_in_order():
    chance, game, flags = np.random.default_rng(0), sapper.Game("70x40/300", seed=1), set()
    for changes in (1, 0, 5, 3000, 1, 200, 2000, 2):
        for cell in map(tuple, chance.integers((40, 70), size=(changes, 2)).tolist()):
            game.flag(cell)
            flags ^= {cell}
        assert game.position.flags == tuple(sorted(flags))
