"""A change meant only for speed must leave these alone. One meant for strength is shown with
`sapper bench --player A --player B`, and then changes them."""

import pytest

import sapper

FINGERPRINTS = {
    "simple": (2, "6578cb46"),
    "matrix": (31, "b6141b5d"),
    "tank": (63, "9ee8c9f7"),
    "safest": (63, "9ee8c9f7"),
    "strong": (70, "51d298d3"),
    "best": (68, "d134d9f8"),
}


@pytest.mark.parametrize("player", FINGERPRINTS)
def test_the_moves_on_fixed_seeds(player):
    report = sapper.bench("expert", player, games=150, seed=0, jobs=1)
    assert (report.wins, report.fingerprint) == FINGERPRINTS[player]
