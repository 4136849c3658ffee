import hashlib
from collections import Counter
from itertools import combinations

import brute
import numpy as np
import pytest

import sapper
from sapper import Spec, generate


def deal(spec, generator, start=None, seed=0):
    """No-guess boards come by rejection, which is uniform and the same in every release."""
    method = "rejection" if generator == "no-guess" else "auto"
    return generate(spec, generator, start, seed, method=method)


def possible_layouts(spec, generator, start):
    clear = {start}
    if generator != "classic":
        clear.update(brute.neighbours(start, spec.width, spec.height))
    free = [cell for cell in np.ndindex(spec.height, spec.width) if cell not in clear]
    return {
        layout
        for layout in map(frozenset, combinations(free, spec.mines))
        if generator != "no-guess" or brute.needs_no_guess(layout, start, spec.width, spec.height)
    }


@pytest.mark.parametrize(
    ("spec", "generator", "start"),
    [
        ("4x2/3", "classic", (1, 2)),
        ("3x3/6", "classic", (0, 0)),
        ("5x3/3", "opening", (1, 2)),
        ("4x3/2", "opening", (0, 1)),
        ("3x4/3", "opening", (3, 2)),
        ("9x1/3", "opening", (0, 4)),
        ("4x3/3", "no-guess", (0, 0)),
        ("5x3/3", "no-guess", (2, 1)),
        ("3x4/4", "no-guess", (3, 2)),
    ],
)
def test_every_possible_board_is_equally_likely(spec, generator, start):
    possible = possible_layouts(Spec.parse(spec), generator, start)
    each = 60
    boards = (deal(spec, generator, start, seed) for seed in range(each * len(possible)))
    seen = Counter(frozenset(map(tuple, np.argwhere(board.mines).tolist())) for board in boards)
    assert set(seen) == possible
    freedom = len(possible) - 1
    chi_square = sum((count - each) ** 2 / each for count in seen.values())
    assert chi_square < freedom + 4 * (2 * freedom) ** 0.5


def test_mines_are_even_over_an_expert_board():
    games = 4000
    counts = sum(deal("expert", "classic", seed=seed).mines.astype(int) for seed in range(games))
    share = 99 / 479
    deviations = (counts.ravel()[1:] - games * share) / (games * share * (1 - share)) ** 0.5
    assert counts[0, 0] == 0
    assert abs((deviations**2).sum() - 479) < 4 * (2 * 479) ** 0.5


@pytest.mark.parametrize("generator", ["opening", "no-guess"])
def test_every_start_shows_a_zero(generator):
    for start in np.ndindex(5, 7):
        game = sapper.Game("7x5/6", generator, seed=1)
        game.open(start)
        assert game.position.clues[start] == 0
        assert game.board.mines.sum() == 6
        assert game.board == generate("7x5/6", generator, start, seed=1)


def test_analysis_alone_clears_a_no_guess_board():
    for seed in range(10):
        board = deal("expert", "no-guess", seed=seed)
        game, safe = sapper.Game.from_board(board), [board.start]
        while safe:
            for cell in safe:
                game.open(cell)
            safe = sapper.analyze(game.position).safe
        assert game.status is sapper.Status.WON


def test_rejection_raises_where_every_board_needs_a_guess():
    assert not possible_layouts(Spec(3, 2, 1), "no-guess", (0, 0))
    with pytest.raises((sapper.BudgetExceeded, sapper.InvalidSpec)):
        deal("3x2/1", "no-guess", (0, 0))


@pytest.mark.parametrize(
    ("spec", "generator", "start", "seed", "digest"),
    [
        ("expert", "classic", (0, 0), 0, "9029e13f6e20b946"),
        ("7x5/30", "classic", (2, 3), 2**64 - 1, "d2299161c2401454"),
        ("expert", "opening", (3, 3), 7, "c0e76d9ec59a9356"),
        ("200x90/4000", "opening", (89, 0), 1, "247278b03c03b891"),
        ("expert", "no-guess", (8, 15), 7, "58b28855661571e6"),
        ("beginner", "no-guess", (0, 8), 0, "c23ef205128a81b6"),
    ],
)
def test_a_seed_deals_the_same_board_in_every_release(spec, generator, start, seed, digest):
    mines = deal(spec, generator, start, seed).mines
    assert hashlib.sha256(mines.tobytes()).hexdigest()[:16] == digest


@pytest.mark.parametrize(
    ("alias", "name"), [("default", "classic"), ("modified", "opening"), ("no-50-50", "no-guess")]
)
def test_aliases(alias, name):
    assert generate("beginner", alias, seed=3) == generate("beginner", name, seed=3)


def test_default_starts():
    assert generate("expert").start == (0, 0)
    assert generate("expert", "opening").start == (8, 15)
