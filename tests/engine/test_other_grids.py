"""The engine on every named topology and on random graphs, against the brute force."""

import pickle
import random
from collections import Counter
from itertools import combinations

import brute
import brute_rating
import numpy as np
import pytest
from exact import Exact
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from topologies import (
    NAMES,
    board_on,
    boards,
    is_fair,
    mines_of,
    positions,
    random_graph,
    ring,
    shown,
)

import sapper
from sapper import BudgetExceeded, ImpossiblePosition, InvalidSpec, Position, Spec, Topology
from sapper._bridge import (
    PLAYER_PARTS,
    Engine,
    Playfield,
    Recipe,
    SteppedGames,
    count_chances,
    exact_chances,
    grid_of,
    play_games,
    play_out,
    preferred_start,
    random_start,
)
from sapper._core import COMPLETE, CellJudge, MoveWeigher, Rng
from sapper.boards._sampling import draw_layout
from sapper.spec import LEVELS_ON

HOLES = [(0, 0), (4, 5), (4, 6), (5, 5), (7, 2)]
GRIDS = {name: Topology(name, 10, 8) for name in NAMES[1:]}
GRIDS |= {f"{name} wrap": Topology(name, 10, 8, wrap=True) for name in NAMES}
GRIDS |= {f"{name} holes": Topology(name, 10, 8, holes=HOLES) for name in NAMES}
GRIDS |= {"ring of 16": ring(80, 8), "graph": random_graph(random.Random(1), 40, 0.15)}
on_each_grid = pytest.mark.parametrize("topology", GRIDS.values(), ids=GRIDS)


def spec_of(topology, density):
    return Spec(topology.width, topology.height, round(density * topology.size), topology)


def proofs(position, methods):
    with Engine.borrow(position.topology) as engine:
        engine.load(position)
        engine.logic(methods).exhaust()
        return engine.known.proofs()


def chances_of(position):
    totals = np.array([position.mines], np.intc)
    chances, exact = count_chances(position.topology, position.clues[None].copy(), totals)
    assert exact[0]
    return chances[0]


@settings(max_examples=200)
@given(positions())
def test_chances_and_proofs_are_those_of_the_brute_force(position):
    chances, expected = chances_of(position), brute.probabilities(position)
    assert {cell: chances[cell] for cell in expected} == pytest.approx(expected)
    assert np.count_nonzero(~np.isnan(chances)) == len(expected)
    certain = brute.certain(position)
    assert proofs(position, COMPLETE) == proofs(position, ("single", "tank")) == certain
    assert proofs(position, ("single",)) == brute.by_small_groups(position, 1)
    assert proofs(position, ("single", "subset")) == brute.by_small_groups(position, 2)
    for proven, all_of_them in zip(proofs(position, ("single", "gauss")), certain, strict=True):
        assert set(proven) <= set(all_of_them)


@pytest.mark.parametrize("seed", range(12))
def test_wide_regions_with_sixteen_neighbours_are_counted_exactly(seed):
    rng = random.Random(seed)
    topology = ring(60, 8) if seed % 2 else random_graph(rng, 34, 0.5)
    cells = rng.sample(topology.cells, topology.size)
    mines = topology.size // 4 if seed % 3 == 0 else topology.size - 20
    position = shown(board_on(topology, cells[:mines]), cells[-16:])
    exact, chances = Exact(position), chances_of(position)
    for cell in cells[:4]:
        assert chances[cell] == pytest.approx(exact.probability(cell))


@pytest.mark.parametrize("number", [0, 8, 15, 16])
def test_numbers_go_up_to_sixteen(number):
    star = Topology.from_neighbours([range(1, 17), *[[0]] * 16, []])
    board = board_on(star, [(0, 1 + leaf) for leaf in range(number)])
    assert board.numbers[0, 0] == number
    assert chances_of(shown(board, [(0, 0)]))[0, 1] == pytest.approx(number / 16)


def test_the_endgame_tells_a_sixteen_from_a_fifteen_and_from_a_zero():
    star = Topology.from_neighbours([range(1, 17), *[[0]] * 16, []])
    position = Position(np.full((1, 18), -1), 16, topology=star)
    wins = brute.wins_by_cell(position)
    moves = [(0, 0), (0, 1), (0, 17)]
    assert exact_chances(position, False, moves, 1) == pytest.approx([wins[m] / 153 for m in moves])


@settings(max_examples=120)
@given(positions(most_covered=8))
def test_perfect_play_is_that_of_the_brute_force(position):
    wins, layouts = brute.wins_by_cell(position), len(brute.layouts(position))
    chances = exact_chances(position, False, list(wins), 1)
    assert chances == pytest.approx([won / layouts for won in wins.values()])
    with Engine.borrow(position.topology) as engine:
        engine.load(position)
        assert wins[engine.player("best").move().cell] == max(wins.values())


@settings(max_examples=150)
@given(positions(most_covered=9))
def test_the_fifty_fifties_are_those_that_nothing_settles(position):
    with Engine.borrow(position.topology) as engine:
        engine.load(position)
        found = engine.player("strong").overview().fifty_fifties
    expected = {brute.never_settled(position, cell) for cell in brute.covered_cells(position)}
    assert set(found) == expected - {()}


@settings(max_examples=25)
@given(positions(most_covered=6))
def test_every_fitting_layout_is_drawn_and_no_other(position):
    fitting = set(brute.layouts(position))
    masks = (draw_layout(position, Rng(seed), False) for seed in range(12 * len(fitting)))
    assert {frozenset(map(tuple, np.argwhere(mask).tolist())) for mask in masks} == fitting


@settings(max_examples=150)
@given(positions(most_covered=9), st.integers(0, 1000))
def test_a_clash_names_clues_that_clash_with_none_to_spare(position, pick):
    assume(opened := np.argwhere(position.clues > 0).tolist())
    clues = position.clues.copy()
    clues[*opened[pick % len(opened)]] -= 1
    spoilt = Position(clues, None, topology=position.topology)
    assume(not brute.layouts(spoilt))
    with pytest.raises(ImpossiblePosition) as caught:
        sapper.deduce(spoilt)
    named = caught.value.clues
    assert not brute.layouts(spoilt, clues=named)
    assert all(brute.layouts(spoilt, clues=some) for some in combinations(named, len(named) - 1))


def spread(board, first):
    mines, opened = mines_of(board), [first]
    for cell in opened:
        if not mines.intersection(near := brute.near(board, cell)):
            opened += [other for other in near if other not in opened]
    return frozenset(opened)


@settings(max_examples=150)
@given(boards())
def test_a_click_opens_what_its_zeros_lead_to(board):
    playfield, first = Playfield.of(board), board.topology.cells[0]
    playfield.open(first)
    position, opened = playfield.position(board.spec.mines), spread(board, first)
    assert position == shown(board, opened)
    resumed = Playfield.of(board, position=position)
    assert resumed.field.safe_left == board.spec.cells - board.spec.mines - len(opened)
    assert resumed.field.covered_around(*first) == sorted(set(brute.near(board, first)) - opened)


@settings(max_examples=150)
@given(boards())
def test_clicks_are_counted_on_any_grid(board):
    mines = mines_of(board)
    safe = set(board.topology.cells) - mines
    zeros = [cell for cell in safe if not mines.intersection(brute.near(board, cell))]
    openings = {spread(board, zero) for zero in zeros}
    measures = sapper.measure(board)
    assert measures.openings == len(openings)
    assert measures.bbbv == len(openings) + len(safe.difference(*openings))
    playfield, clicks = Playfield.of(board), sapper.fewest_clicks(board)
    assert all(playfield.play(action) for action in clicks)
    assert playfield.field.outcome() == 1
    assert len(clicks) <= measures.zini <= measures.bbbv


@settings(max_examples=150)
@given(boards(most_cells=13))
def test_ratings_are_those_of_the_brute_force(board):
    board = board_on(board.topology, mines_of(board), board.topology.cells[0])
    rating, _ = brute_rating.rating_and_clues(board)
    assert sapper.grade(board).rating == rating
    assert is_fair(board) == (rating is not None)


@pytest.mark.parametrize("generator", ["classic", "opening"])
def test_deals_are_uniform_over_the_cells_that_may_hold_a_mine(generator):
    topology = Topology("hex", 4, 4, wrap=True, holes=[(0, 2), (1, 1), (3, 3)])
    clear = {(0, 0), *(topology.neighbours((0, 0)) if generator == "opening" else ())}
    layouts = Recipe(Spec(4, 4, 2, topology), generator).layouts((0, 0), 1, range(20_000))
    seen = Counter(tuple(map(tuple, np.argwhere(layout).tolist())) for layout in layouts)
    assert set(seen) == set(combinations(sorted(set(topology.cells) - clear), 2))
    mean = len(layouts) / len(seen)
    assert all(abs(count - mean) < 5 * mean**0.5 for count in seen.values())


def test_random_starts_fall_on_every_cell_and_no_hole():
    recipe = Recipe(spec_of(GRIDS["hex holes"], 0.1), "opening")
    starts = {random_start(recipe, 0, game) for game in range(1000)}
    assert starts == set(GRIDS["hex holes"].cells)


@on_each_grid
@pytest.mark.parametrize(
    ("density", "options"),
    [
        (0.12, {"method": "rejection"}),
        (0.2, {"method": "repair"}),
        (0.5, {}),
        (0.2, {"difficulty": "easy"}),
        (0.2, {"difficulty": "medium"}),
        (0.2, {"rating": (7, 10)}),
    ],
    ids=["rejection", "repair", "dense", "easy", "medium", "hard"],
)
def test_no_guess_boards_are_fair(topology, density, options):
    spec = spec_of(topology, density)
    board = sapper.generate(spec, "no-guess", seed=0, **options)
    mines = mines_of(board)
    assert len(mines) == spec.mines
    assert mines <= set(topology.cells) - {board.start, *topology.neighbours(board.start)}
    assert is_fair(board)
    band = options.get("difficulty", "hard" if "rating" in options else None)
    assert band in (None, sapper.grade(board).difficulty)


@settings(max_examples=60)
@given(boards(most_cells=16), st.sampled_from(["auto", "repair"]))
def test_a_no_guess_board_on_any_graph_is_fair_or_refused(board, method):
    try:
        dealt = sapper.generate(board.spec, "no-guess", seed=0, method=method)
    except (InvalidSpec, BudgetExceeded):
        assume(False)
    assert dealt.spec == board.spec
    assert is_fair(dealt)


@on_each_grid
def test_a_3bv_can_be_steered(topology):
    spec = spec_of(topology, 0.25)
    wanted = sapper.measure(sapper.generate(spec, "opening", seed=0)).bbbv - 4
    board = sapper.generate(spec, "opening", seed=1, bbbv=wanted)
    assert sapper.measure(board).bbbv == wanted
    assert mines_of(board) <= set(topology.cells) - {*topology.neighbours(board.start)}


def test_a_board_in_two_parts_is_fair_or_says_so():
    halves = Topology("hex", 21, 8, holes=[(row, 10) for row in range(8)])
    with pytest.raises(BudgetExceeded, match="several parts"):
        sapper.generate(Spec(21, 8, 40, halves), "no-guess", seed=0)
    assert is_fair(sapper.generate(Spec(21, 8, 2, halves), "no-guess", seed=0))


def test_twin_cells_are_mined_in_pairs():
    ladder = [
        [c for c in range(24) if c != cell and abs(c // 2 - cell // 2) < 2] for cell in range(24)
    ]
    topology = Topology.from_neighbours(ladder)
    with pytest.raises(InvalidSpec, match="multiple of 2 mines"):
        sapper.generate(Spec(24, 1, 5, topology), "no-guess")
    assert is_fair(sapper.generate(Spec(24, 1, 4, topology), "no-guess", seed=0))


@on_each_grid
@pytest.mark.parametrize("player", PLAYER_PARTS)
def test_every_player_wins_or_loses_only_by_a_guess(topology, player):
    recipe = Recipe(spec_of(topology, 0.12), "opening")
    batch = play_games(recipe, player, None, 0, range(20))
    assert batch.won.any()
    assert (batch.won | (batch.guesses > 0)).all()


@on_each_grid
def test_playouts_score_what_perfect_play_wins(topology):
    board = sapper.generate(spec_of(topology, 0.25), seed=3)
    safe = sorted(set(topology.cells) - mines_of(board))
    position = shown(board, safe[:-8])
    scores = play_out(position, False, None, 0, range(100))
    (exact,) = exact_chances(position, False, [None], 1)
    assert scores.mean() == pytest.approx(exact, abs=0.1)


@pytest.mark.parametrize(("name", "wrap"), LEVELS_ON)
def test_the_levels_are_about_as_hard_as_on_squares(name, wrap):
    """With 300 games, 0.09 is over three standard errors."""
    for (width, height, mines), rate in zip(LEVELS_ON[name, wrap], (0.91, 0.78, 0.39), strict=True):
        spec = Spec(width, height, mines, Topology(name, width, height, wrap))
        start = preferred_start(spec, "classic")
        batch = play_games(Recipe(spec, "classic"), "safest", start, 5, range(300))
        assert batch.won.mean() == pytest.approx(rate, abs=0.09)
        assert "estimate" not in batch.decided


@on_each_grid
def test_a_batch_of_moves_is_judged_by_the_exact_chances(topology):
    """The second round goes by what was proven in the first."""
    board = sapper.generate(spec_of(topology, 0.2), seed=4)
    safe = sorted(set(topology.cells) - mines_of(board))
    position = shown(board, safe[: len(safe) * 3 // 4])
    chances = chances_of(position).reshape(-1)
    places = np.flatnonzero(position.covered).astype(np.int64)
    games, guessed = np.arange(len(places), dtype=np.int64), np.empty_like(places)
    clues = np.repeat(position.clues[None], len(places), axis=0)
    weigher = MoveWeigher(len(places), grid_of(topology), position.mines)
    for moves in places, places[::-1].copy():
        with Engine.borrow(topology) as engine:
            count = weigher.weigh(CellJudge(engine.logic(COMPLETE)), clues, games, moves, guessed)
        assert guessed[:count].tolist() == np.flatnonzero(chances[moves] > 0).tolist()


def test_a_batch_shows_its_holes_ignores_a_move_on_one_and_can_be_pickled():
    topology = GRIDS["triangle holes"]
    recipe = Recipe(spec_of(topology, 0.1), "opening")
    games = SteppedGames(recipe, 1, 0.0)
    assert ((games.clues[0] == -2) == ~topology.exists).all()
    board = recipe.deal((2, 2), 0)
    safe = sorted(set(topology.cells) - mines_of(board))
    for row, column in [(2, 2), HOLES[1], *safe]:
        games = pickle.loads(pickle.dumps(games))
        games.actions[0] = row * topology.width + column
        games.step()
    assert games.outcomes[0] == 1
    assert (games.clues[0] == shown(board, safe).clues).all()
