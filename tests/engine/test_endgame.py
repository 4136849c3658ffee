"""The endgame search, on tables too large for `brute.wins_by_cell`, where its bounds matter."""

import math
from functools import cache

import brute
import numpy as np
import pytest
from support import view

import sapper
from sapper import Position, best_move, rank_moves, win_chance
from sapper._bridge import Engine
from sapper.topology import plain


def chances_by_cell(position):
    """A plain search. It opens a safe cell at once, and skips one that is too often a mine."""
    layouts = brute.layouts(position)
    showing = {}  # For each cell and number, the layouts as bits.
    for cell in brute.covered_cells(position):
        around = set(brute.neighbours(cell, position.width, position.height))
        showing[cell] = [0] * (len(around) + 1)
        for index, mines in enumerate(layouts):
            showing[cell][len(around & mines)] |= (cell not in mines) << index

    def outcomes(cell, fitting):
        return [part for each in showing[cell] if (part := each & fitting)]

    @cache
    def wins(fitting):
        moves = [parts for cell in showing if len(parts := outcomes(cell, fitting)) > 1]
        best = 1
        for parts in sorted(moves, key=lambda parts: -sum(parts).bit_count()):
            if sum(parts) == fitting:
                return sum(map(wins, parts))
            if sum(parts).bit_count() > best:
                best = max(best, sum(map(wins, parts)))
        return best

    everything = 2 ** len(layouts) - 1
    return {cell: sum(map(wins, outcomes(cell, everything))) / len(layouts) for cell in showing}


def blank(width, height, mines):
    return Position(np.full((height, width), -1), mines)


def patchy(seed):
    """Up to three covered patches, which may touch, and are tied by the total of mines."""
    random = np.random.default_rng(seed)
    while True:
        covered = np.zeros((random.integers(2, 6), random.integers(4, 9)), bool)
        for _ in range(3):
            top, left = random.integers(covered.shape)
            covered[top : top + random.integers(1, 4), left : left + random.integers(2, 5)] = True
        mines = covered & (random.random(covered.shape) < random.uniform(0.2, 0.6))
        position = view(mines, ~covered)
        if 11 <= covered.sum() <= 15 and mines.sum() and len(brute.layouts(position)) >= 60:
            return position


def check_every_move(position):
    chances = chances_by_cell(position)
    ranked = {move.cell: move.win_chance.estimate for move in rank_moves(position, list(chances))}
    assert ranked == pytest.approx(chances)
    advice = best_move(position)
    assert advice.win_probability == pytest.approx(max(chances.values()))
    assert advice.win_probability == pytest.approx(chances[advice.cell])


@pytest.mark.parametrize("seed", range(24))
def test_every_move_among_patches_gets_its_exact_value(seed):
    check_every_move(patchy(seed))


@pytest.mark.parametrize("size", [(4, 3, 4), (6, 2, 5), (14, 1, 3), (12, 3, 2), (4, 3, 9)])
def test_every_first_move_gets_its_exact_value(size):
    check_every_move(blank(*size))


@pytest.mark.parametrize("size", [(5, 4, 4), (6, 6, 3), (5, 3, 6), (11, 11, 2)])
def test_advice_has_a_value_whether_or_not_the_player_searched(size):
    position = blank(*size)
    assert best_move(position).win_probability == pytest.approx(win_chance(position).estimate)
    advice = best_move(position, "strong")  # It searches far fewer layouts.
    assert advice.win_probability == pytest.approx(win_chance(position, advice.cell).estimate)


@pytest.mark.parametrize("player", ["strong", "best"])
def test_a_long_fifty_fifty_is_opened_on_the_side_that_tells_more(player):
    rows = """
        01?2??????????10
        01123??????3??32
        11002???23?212??
        ?2113?32?2122332
        ??1???232201??10
        1112?3?2?1012210
    """
    position = Position.parse("\n".join(rows.split()), 23)
    advice = best_move(position, player)
    (chain,) = advice.fifty_fifties
    assert {round(150 * win_chance(position, cell).estimate) for cell in chain} == {60, 74}
    assert advice.win_probability == pytest.approx(74 / 150)


def test_one_mine_on_an_expert_board():
    # The first click may hit it, and any other layout is then won.
    assert best_move(blank(30, 16, 1)).win_probability == pytest.approx(479 / 480)


def test_a_large_table_has_the_value_of_its_parts():
    position = blank(7, 7, 3)
    chance, parts = win_chance(position, (0, 0)), 0
    for number in range(4):
        clues = position.clues.copy()
        clues[0, 0] = number
        layouts = math.comb(3, number) * math.comb(45, 3 - number)
        parts += layouts * win_chance(Position(clues, 3)).estimate
    assert chance.exact
    assert chance.estimate == pytest.approx(parts / math.comb(49, 3))


def test_finding_twins_has_a_budget():
    # Nearly all of these 44,850 layouts are twins of one another.
    with Engine.borrow(plain(20, 15)) as engine:
        engine.load(blank(20, 15, 298))
        before = engine.meter.spent
        assert engine.player("strong").chances_after([0], 100_000, lambda _: 10**7) is None
        assert engine.meter.spent - before < 10**8


def test_a_long_search_can_be_stopped():
    pulses = []

    def stop(progress):
        pulses.append(progress)
        if len(pulses) > 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), sapper.watched(stop):
        best_move(blank(122, 1, 2), "strong")
