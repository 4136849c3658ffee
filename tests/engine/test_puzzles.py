"""Puzzles, their ratings, rising packs, and the search for certain cells."""

import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, product

import brute
import numpy as np
import pytest
from topologies import board_on, mines_of, shown, small_topology

import sapper
from sapper import Board, BudgetExceeded, ImpossiblePosition, InvalidSpec, Position, Spec


def solutions(position):
    """Up to two, by plain backtracking that shares nothing with the engine."""
    rules = brute.constraints(position)
    cells, found = brute.covered_cells(position), []

    def go(values):
        for around, number in rules:
            mines = sum(values.get(cell, 0) for cell in around)
            if not mines <= number <= mines + len(around - values.keys()):
                return
        if len(values) == len(cells):
            found.append({cell for cell in cells if values[cell]})
        for value in (0, 1) if len(values) < len(cells) else ():
            if len(found) < 2:
                go(values | {cells[len(values)]: value})

    go({})
    return found


def with_one_hidden(position):
    for cell in np.argwhere(position.clues >= 0):
        clues = position.clues.copy()
        clues[tuple(cell)] = -1
        yield Position(clues, topology=position.topology)


def proven_by(rules):
    cells = sorted(set().union(*(around for around, _ in rules)))
    fitting = [{}]
    for around, number in rules:
        new = sorted(around - fitting[0].keys())
        grown = (
            values | dict(zip(new, more, strict=True))
            for values in fitting
            for more in product((0, 1), repeat=len(new))
        )
        fitting = [values for values in grown if sum(values[cell] for cell in around) == number]
    return {cell for cell in cells if len({values[cell] for values in fitting}) == 1}


def plain_rating(made):
    """The definition in docs/puzzles.md, for puzzles too small for five hard places."""
    mines, left = mines_of(made.board), set(brute.covered_cells(made.position))
    rounds = []
    while left:
        arounds = [around & left for around, _ in brute.constraints(made.position)]
        rules = [(around, len(around & mines)) for around in arounds if around]
        for size in range(1, 6):
            if due := set().union(*map(proven_by, combinations(rules, size))):
                break
        else:
            return 10, 6
        rounds.append((size, len(due)))
        left -= due
    most = max(size for size, _ in rounds)
    band = min(most, 3)
    points = sum(size - 1 + (cells <= 2) for size, cells in rounds if size >= band)
    return 3 * band - 2 + (points >= 4) + (points >= 7), most


def test_one_solution_and_no_number_to_spare_on_any_topology():
    rng, checked = random.Random(1), 0
    for seed in range(120):
        topology = small_topology(rng, 16)
        spec = Spec(topology.width, topology.height, topology.size // 4, topology)
        if sum(bool(topology.neighbours(cell)) for cell in topology.cells) < 2 * spec.mines:
            continue
        made = sapper.puzzle(spec, seed=seed)
        assert made.position.mines is None
        assert made.board.spec == spec
        assert solutions(made.position) == [mines_of(made.board)]
        assert all(len(solutions(fewer)) == 2 for fewer in with_one_hidden(made.position))
        checked += 1
    assert checked > 80


@pytest.mark.parametrize("rating", range(1, 11))
def test_a_rated_puzzle_has_its_rating_and_no_number_to_spare(rating):
    for spec in "10x9/27", "12x10/36 hex wrap" if rating < 8 else "14x12/50":
        made = sapper.puzzle(spec, rating=rating, seed=2)
        assert made.grade == sapper.grade(made.position)
        assert (made.grade.rating, made.grade.solutions) == (rating, (made.board,))
        for found in map(sapper.grade, with_one_hidden(made.position)):
            assert found.differ or found.rating > rating


@pytest.mark.parametrize("rating", [1, 2, 4, 5, 7, 8])
def test_the_rating_follows_its_definition(rating):
    for seed in range(3):
        made = sapper.puzzle("6x4/8", rating=rating, seed=seed)
        assert plain_rating(made) == (rating, made.grade.most_clues)


def test_grade_and_search_agree_with_brute_force():
    rng, kinds = random.Random(3), Counter()
    for _ in range(300):
        topology = small_topology(rng, 13)
        mines = {cell for cell in topology.cells if rng.random() < 0.3}
        opened = [cell for cell in topology.cells if cell not in mines and rng.random() < 0.7]
        clues = shown(board_on(topology, mines), opened).clues
        position = Position(clues, rng.choice([None, len(mines)]), topology=topology)
        fitting, found = brute.layouts(position), sapper.grade(position)
        given = {frozenset(mines_of(board)) for board in found.solutions}
        assert given <= set(fitting)
        assert len(given) == min(len(fitting), 2)
        assert (found.rating is None) == (len(fitting) > 1)
        assert set(found.differ) == (frozenset.__xor__(*given) if len(given) > 1 else set())
        kinds[len(given), found.needs_total] += 1
    assert len(kinds) == 3


def lattice(side, density, seed, total=False):
    mines = np.random.default_rng(seed).random((side, side)) < density
    mines[1::2, 1::2] = False
    clues = np.full((side, side), -1)
    clues[1::2, 1::2] = Board(mines).numbers[1::2, 1::2]
    return Position(clues, int(mines.sum()) if total else None), mines


def test_the_search_finds_the_cells_that_a_count_does(monkeypatch):
    positions = [lattice(12, density, seed)[0] for density in (0.2, 0.4) for seed in range(25)]
    monkeypatch.setattr("sapper.solver._deduction._QUICK_COUNT", 10**9)
    counted = [sapper.deduce(position) for position in positions]
    monkeypatch.setattr("sapper.solver._deduction._QUICK_COUNT", 1)
    assert [sapper.deduce(position) for position in positions] == counted


def test_a_position_too_wide_to_count():
    position, mines = lattice(40, 0.35, 1)
    found = sapper.analyze(position)
    assert len(found.safe) > len(sapper.deduce(position, "subset").safe)
    assert not any(mines[cell] for cell in found.safe)
    assert all(mines[cell] for cell in found.mines)
    with pytest.raises(BudgetExceeded) as caught:
        sapper.analyze(lattice(40, 0.35, 1, total=True)[0], budget=2_000_000)
    assert (caught.value.safe, caught.value.mines) == (found.safe, found.mines)


def test_clues_that_clash_have_no_grade():
    with pytest.raises(ImpossiblePosition, match="clash"):
        sapper.grade(Position.parse("0?3\n???"))
    with pytest.raises(ImpossiblePosition, match="total"):
        sapper.grade(Position.parse("1?", 0))


def test_packs_do_not_depend_on_the_workers():
    alone = [sapper.puzzle("8x7/15 hex", rating=(2, 5), seed=4, index=i) for i in range(3, 15)]
    with ThreadPoolExecutor(2) as pool:
        for workers in {"jobs": 1}, {"jobs": 3}, {"executor": pool}:
            pack = sapper.puzzle_many("8x7/15 hex", 12, rating=(2, 5), seed=4, index=3, **workers)
            assert list(pack) == alone
    assert pickle.loads(pickle.dumps(alone)) == alone


@pytest.mark.parametrize(
    ("spec", "rating", "error", "advice"),
    [
        ("5x5/24", None, InvalidSpec, "room for at most 22"),
        ("5x5/22", None, BudgetExceeded, "fewer mines"),
        ("3x3/2", 9, BudgetExceeded, "lower rating"),
        ("60x60/900", 4, InvalidSpec, "leave out the rating"),
    ],
)
def test_a_wish_that_cannot_be_met(monkeypatch, spec, rating, error, advice):
    monkeypatch.setattr("sapper._bridge.puzzles._BUDGET", 1_000_000)
    with pytest.raises(error, match=advice):
        sapper.puzzle(spec, rating=rating, seed=1)


def test_rising_packs():
    boards = list(sapper.generate_many("7x7/8", 60, rating=(1, 6), rising=True, seed=1, jobs=1))
    assert [sapper.grade(board).rating for board in boards] == sorted([*range(1, 7)] * 10)
    assert boards == list(sapper.generate_many("7x7/8", 60, rating=(1, 6), rising=True, seed=1))
    few = sapper.puzzle_many("12x12/40", 4, rising=True, seed=1)
    assert [made.grade.rating for made in few] == [1, 4, 7, 10]
    medium = sapper.generate_many("beginner", 4, difficulty="medium", rising=True, seed=1)
    assert [sapper.grade(board).rating for board in medium] == [4, 4, 5, 6]


def test_a_rising_pack_has_no_repeats():
    pack = sapper.puzzle_many("3x2/1", 6, rating=1, rising=True, seed=1)
    assert len({made.board for made in pack}) == 6
    with pytest.raises(BudgetExceeded, match="too few different"):
        list(sapper.puzzle_many("3x2/1", 7, rating=1, rising=True, seed=1))


def test_a_rated_board_is_not_won_by_its_first_click():
    for board in sapper.generate_many("5x5/4", 300, rating=(1, 3), seed=1):
        game = sapper.Game.from_board(board)
        game.open(board.start)
        assert game.position.covered.sum() > 4
    for wish in {"spec": "5x5/0"}, {"spec": "5x5/4", "bbbv": 1}:
        with pytest.raises(InvalidSpec, match="never won by its first click"):
            sapper.generate(**wish, rating=1)


def test_a_puzzle_owes_nothing_to_those_made_before_it():
    def made(indices):
        return {index: sapper.puzzle("12x12/50", seed=1, index=index) for index in indices}

    assert made(range(12)) == made(reversed(range(12)))
