"""Positions past the brute force, against exact counts in big integers."""

import numpy as np
import pytest
from exact import Exact
from support import lattice, numbers, scattered, view

import sapper
from sapper import Position, analyze
from sapper._bridge.engine import ANALYSIS_BUDGET, Engine
from sapper._core.count.counter import Counter
from sapper._core.count.sweep import Sweep
from sapper._core.count.tank import Tank
from sapper._core.count.weights import Weights
from sapper._core.deduce.frontier import Frontier

# One mine or two, and no cell off the frontier.
CHAIN = ["?1?1?"]
# One mine or three, never two.
STAR = ["?FFF?", "F7F7F", "FF?FF", "F7FFF", "?FFFF"]


def tiled(tile, copies, mines, end=None):
    """Copies side by side, and then the `end`. `mines` leaves out the flags."""
    rows = [row * copies + (end[index] if end else "") for index, row in enumerate(tile)]
    return Position.parse("\n".join(rows), mines + "".join(rows).count("F"))


def assert_exact(position, safe=(), samples=25):
    chances = analyze(position, trust_flags=True).mine_probability
    oracle = Exact(position, safe)
    cells = sorted(oracle.covered)
    picked = np.random.default_rng(0).permutation(len(cells))[:samples]
    for cell in [cells[0], cells[-1], *(cells[index] for index in picked)]:
        exact = oracle.probability(cell)
        assert abs(chances[cell] - exact) < 1e-11
        assert (chances[cell] == 0, chances[cell] == 1) == (exact == 0, exact == 1)
    flagged = len(position.flags)
    assert sum(chances[cell] for cell in cells) == pytest.approx(position.mines - flagged, 1e-10)


@pytest.mark.parametrize("spare", [0, 1, 500])
@pytest.mark.parametrize("extra", [0, 1, 7, 150, 299, 300])
def test_many_regions_at_any_total(extra, spare):
    assert_exact(tiled(CHAIN, 300, 300 + extra, ["?" * spare]))


@pytest.mark.parametrize("short", [0, 1, 5])
def test_many_regions_and_the_cells_outside_all_but_full(short):
    assert_exact(tiled(CHAIN, 300, 600 + 50 - short, ["?" * 50]))


@pytest.mark.parametrize(
    ("extra", "spare"), [(0, 0), (2, 0), (100, 0), (240, 0), (1, 1), (101, 1), (245, 1)]
)
def test_regions_with_gaps_in_their_counts(extra, spare):
    assert_exact(tiled(STAR, 120, 120 + extra, ["?" * spare] * 5))


@pytest.mark.parametrize(("extra", "chance"), [(100, 0), (101, 1)])
def test_parity_alone_decides_the_one_cell_outside(extra, chance):
    position = tiled(STAR, 120, 120 + extra, ["F", "F", "F", "F", "?"])
    assert analyze(position, trust_flags=True).mine_probability[4, 600] == chance


@pytest.mark.parametrize(("extra", "chance"), [(100, 1), (101, 0)])
def test_parity_alone_decides_a_region(extra, chance):
    position = tiled(STAR, 120, 121 + extra, ["FFFFF"] * 4 + ["?4?4?"])
    assert analyze(position, trust_flags=True).mine_probability[4, 602] == chance


@pytest.mark.parametrize(
    ("mines", "words"), [(119, "at least"), (221, "not that many"), (361, "at most")]
)
def test_a_total_that_many_regions_cannot_make(mines, words):
    with pytest.raises(sapper.ImpossiblePosition, match=words):
        analyze(tiled(STAR, 120, mines), trust_flags=True)


@pytest.mark.parametrize("extra", [1, 10_000, 19_999])
def test_twenty_thousand_like_regions_share_the_mines_evenly(extra):
    chances = analyze(tiled(CHAIN, 20_000, 20_000 + extra)).mine_probability
    assert np.abs(chances[0, ::5] - extra / 20_000).max() < 1e-12


def test_gaps_do_not_force_a_join_in_full():
    chances = analyze(tiled(STAR, 4000, 8000), trust_flags=True, budget=10_000).mine_probability
    assert np.abs(chances[0, ::5] - 0.5).max() < 1e-12


@pytest.mark.parametrize("density", [0.05, 0.2, 0.6, 0.9])
def test_scattered_clues_on_a_large_board(density):
    assert_exact(scattered(70, 50, 0.06 / (1 - density) ** 0.7, 1, density))


def test_a_half_played_board():
    position = scattered(90, 60, 0.55, 2)
    # Flagging what single clues prove cuts the regions down to a size that the oracle can count.
    easy = sapper.deduce(position, "single")
    assert_exact(Position(position.clues, position.mines, easy.mines), easy.safe)


@pytest.mark.parametrize("total", [250, 350])
def test_a_long_strip_whose_weights_need_rescaling(total):
    clues = np.full((3, 241), -1)
    clues[1, 1::2] = 4
    assert_exact(Position(clues, total), samples=2)


def test_states_wider_than_one_word():
    # A mesh in which every square has a mine on one of its corners: wide, but with few layouts.
    text = "\n".join(["?F" * 18 + "?", "F5" * 18 + "F"] * 18 + ["?F" * 18 + "?"])
    position = Position.parse(text, text.count("F") + 90)
    engine = Engine(position.topology)
    engine.load(position, trust_flags=True)
    engine.logic(("single",)).exhaust()
    sweep, tank = (tally(Frontier(engine.known), Weights()) for tally in (Sweep, Tank))
    chances = np.empty((2, *position.clues.shape))
    for tally, found in zip((sweep, tank), chances, strict=True):
        counter = Counter(tally, 10 * ANALYSIS_BUDGET)
        counter.count()
        counter.write_chances(found)
    assert sweep.key_words > 1
    assert np.nansum(chances[0]) == pytest.approx(position.mines)
    np.testing.assert_allclose(*chances, rtol=1e-12)


@pytest.mark.parametrize("opened", [0.1, 0.2, 0.3, 0.4])
def test_an_expert_board_opened_at_random_is_counted(opened):
    for seed in range(20):
        position = scattered(30, 16, opened, seed, 0.25)
        assert np.nansum(analyze(position).mine_probability) == pytest.approx(position.mines)


def test_a_narrow_lattice():
    assert_exact(lattice(21, 7), samples=4)


@pytest.mark.parametrize("method", ["single", "subset", "tank"])
def test_a_large_board_proves_what_its_parts_do(method):
    """Only a large board is examined by the regions that have changed."""
    rim = np.pad(np.ones((10, 14), bool), 1)
    random = np.random.default_rng(5)
    mines = random.random((20, *rim.shape)) < 0.25
    opened = rim & (random.random(mines.shape) < 0.45) & ~mines
    parts = [np.where(o, numbers(m), -1) for m, o in zip(mines, opened, strict=True)]
    whole = sapper.deduce(Position(np.hstack(parts)), method)
    apart = [sapper.deduce(Position(part), method) for part in parts]
    for kind in ("safe", "mines"):
        cells = [(r, c + 16 * i) for i, part in enumerate(apart) for r, c in getattr(part, kind)]
        assert getattr(whole, kind) == tuple(sorted(cells))


def test_a_region_too_large_for_one_matrix_is_reduced_in_parts():
    random = np.random.default_rng(1)
    mines = random.random((50, 60)) < 0.3
    position = view(mines, random.random(mines.shape) < 0.5)
    found = sapper.deduce(position, "gauss")
    assert set(found.safe) > set(sapper.deduce(position, "subset").safe)
    assert not any(mines[cell] for cell in found.safe)
    assert all(mines[cell] for cell in found.mines)
