"""The library's functions on every kind of topology, against the brute force."""

import random
from fractions import Fraction

import brute
import gymnasium
import numpy as np
import proofs
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from topologies import board_on, is_fair, mines_of, positions, ring, shown
from topology_support import KINDS, small

import sapper
import sapper.gym
from sapper import Game, InvalidSpec, Position, Spec, Status, Topology, UncertainCell
from sapper.datasets import write_dataset

every_kind = pytest.mark.parametrize("kind", KINDS)


def spec_of(kind, mines=4):
    topology, _ = small(kind, 0)
    return Spec(topology.width, topology.height, mines, topology)


def positions_of(kind, count=6):
    """With ten covered cells or fewer."""
    for seed in range(count):
        topology, rng = small(kind, seed)[0], random.Random(seed)
        start = rng.choice(topology.cells)
        near = dict.fromkeys([*topology.nearest_first(start), *topology.cells])
        covered = list(near)[: min(10, topology.size - 1)]
        mines = rng.sample(covered, rng.randint(1, 4))
        yield shown(board_on(topology, mines), set(topology.cells) - set(covered))


def check_proofs(position):
    safe, mines = brute.certain(position)
    for cell in brute.covered_cells(position):
        if cell in safe + mines:
            assert proofs.check(position, sapper.explain(position, cell))[cell] == (cell in mines)
        else:
            with pytest.raises(UncertainCell):
                sapper.explain(position, cell)
    hint = sapper.hint(position)
    assert hint.cell in (safe or [None])
    if safe:
        assert proofs.check(position, hint.steps)[hint.cell] == 0
        assert "<svg" in sapper.formats.proof_svg(position, hint.steps)


@every_kind
def test_proofs_and_hints_hold_and_miss_nothing(kind):
    for position in positions_of(kind, 3):
        check_proofs(position)


@settings(max_examples=40)
@given(positions(9))
def test_proofs_hold_on_any_graph(position):
    check_proofs(position)


@pytest.mark.parametrize(
    "topology",
    [
        *(Topology(name, 90, 70, wrap=True) for name in ("hex", "triangle", "knight")),
        Topology("triangle", 91, 71, holes=[(1, 1)]),
        ring(5200, 3),
    ],
    ids=repr,
)
def test_proofs_hold_where_they_look_at_only_a_patch_of_the_board(topology):
    rng = random.Random(1)
    for corner in topology.cells[0], topology.cells[-1]:  # The seams meet here.
        near = [cell for cell, _ in zip(topology.nearest_first(corner), range(45), strict=False)]
        mines = rng.sample(near, 12)
        whole = shown(board_on(topology, mines), rng.sample(sorted({*near} - {*mines}), 22))
        position = Position(whole.clues, topology=topology)
        found = sapper.analyze(position)
        assert found.safe
        for cell in (*found.safe[:3], *found.mines[:2]):
            steps = sapper.explain(position, cell)
            assert proofs.check(position, steps)[cell] == (cell in mines)


@every_kind
def test_odds_advice_and_samples_are_those_of_the_brute_force(kind):
    for position in positions_of(kind):
        chances, layouts = brute.probabilities(position), brute.layouts(position)
        expected = np.full(position.clues.shape, np.nan)
        expected[tuple(zip(*chances, strict=True))] = list(map(float, chances.values()))
        stacked = sapper.probabilities([position.clues], position.mines, topology=position.topology)
        for found in sapper.analyze(position).mine_probability, stacked[0]:
            np.testing.assert_allclose(found, expected)
        np.testing.assert_array_equal(sapper.probabilities([position]), stacked)
        wins = brute.wins_by_cell(position)
        chance = float(Fraction(max(wins.values()), len(layouts)))
        assert sapper.win_chance(position).estimate == pytest.approx(chance)
        assert wins[sapper.best_move(position).cell] == max(wins.values())
        assert wins[sapper.rank_moves(position)[0].cell] == max(wins.values())
        board = sapper.sample(position, 1)
        assert board.topology == position.topology
        assert mines_of(board) in layouts


@every_kind
def test_the_first_click_is_safe_and_never_a_hole(kind):
    spec = spec_of(kind, 2)
    untouched = Game(spec).position
    for generator in "classic", "opening":
        first = sapper.best_move(untouched, generator=generator).cell
        assert first in spec.topology.cells
        assert sapper.analyze(untouched, generator=generator).safe == spec.topology.cells
        assert sapper.win_chance(untouched, generator=generator, effort=0.02).estimate > 0
    assert sapper.hint(untouched).cell is None


@every_kind
def test_a_solved_game_is_reviewed_as_the_brute_force_sees_it(kind):
    for seed in range(3):
        board = sapper.generate(spec_of(kind, 3), seed=seed)
        solution, game = sapper.solve(board, "safest"), Game.from_board(board)
        review = sapper.review(board, [move.cell for move in solution.moves])
        for number, (move, judged) in enumerate(zip(solution.moves, review, strict=True)):
            if number and move.mine_probability:
                chances = brute.probabilities(game.position)
                assert judged.mine_probability == pytest.approx(float(min(chances.values())))
            assert (judged.verdict in ("start", "safe")) == (not move.mine_probability)
            game.open(move.cell)
        assert game.position == solution.position
        assert len(list(sapper.narrate(solution))) == len(solution.moves)
        stored = sapper.formats.read(sapper.dumps(game.replay, "json")).replay
        assert (stored.board, stored.actions) == (board, game.history)


@every_kind
def test_fair_guesses_never_lose_and_keep_what_was_shown(kind):
    for seed in range(4):
        game = Game(spec_of(kind, 5), seed=seed, guessing="fair")
        game.open(sapper.first_click(game.spec))
        while game.status is Status.PLAYING:
            game.open(sapper.best_move(game.position, "safest").cell)
            opened = map(tuple, np.argwhere(game.position.clues >= 0).tolist())
            assert shown(game.board, opened) == game.position
        assert game.status is Status.WON


@pytest.mark.parametrize("name", sapper.TOPOLOGIES)
def test_packs_are_fair_and_can_be_graded(name):
    spec = Spec.parse(f"8x6/6 {name} wrap holes 3,4")
    for board in sapper.generate_many(spec, 3, "no-guess", "random", seed=1, jobs=1):
        assert board.spec == spec
        assert is_fair(board)
        assert sapper.grade(board).rating
        game = Game.from_board(board)
        for action in sapper.fewest_clicks(board):
            game.play(action)
        assert game.status is Status.WON


def test_a_hint_near_a_cell_goes_by_steps_between_neighbours():
    topology = Topology("cross", 20, 3, wrap=True)
    position = shown(board_on(topology, [(0, 13)]), [(1, 7), (1, 18)])
    assert sapper.hint(position, near=(1, 1)).cell == (1, 19)


def test_a_hole_takes_no_move():
    game = Game("5x4/3 hex holes 1,1", seed=1)
    for refused in game.open, game.flag, lambda cell: sapper.explain(game.position, cell):
        with pytest.raises(InvalidSpec, match="hole"):
            refused((1, 1))


def safest(position):
    return sapper.best_move(position, "safest")


@every_kind
def test_a_users_bot_is_shown_the_topology(kind):
    spec = spec_of(kind)
    own = sapper.bench(spec, safest, games=8, seed=1, jobs=1)
    assert own.wins == sum(
        sapper.solve(board, "safest").won
        for board in sapper.generate_many(spec, 8, start=sapper.first_click(spec), seed=1, jobs=1)
    )


@every_kind
def test_the_gym_plays_the_same_game(kind):
    spec = spec_of(kind)
    env = gymnasium.make("sapper/Minesweeper-v0", board=spec, probabilities=True).unwrapped
    check_env(env, skip_render_check=True)
    board = sapper.generate(spec, seed=1)
    clues, info = env.reset(options={"board": board})
    game = Game.from_board(board)
    game.open(board.start)
    assert env.position == game.position
    assert info["action_mask"].tolist() == game.position.covered.ravel().tolist()
    expected = np.nan_to_num(sapper.analyze(game.position).mine_probability)
    np.testing.assert_allclose(info["mine_probability"], expected)
    planes = sapper.gym.observe(clues, "one-hot", spec.topology)
    np.testing.assert_array_equal(planes.sum(axis=0), spec.topology.exists)


@every_kind
def test_a_dataset_names_its_topology_and_has_true_labels(kind, tmp_path):
    write_dataset(tmp_path / "data.npz", spec_of(kind, 3), 3, seed=1, player="safest", jobs=1)
    with np.load(tmp_path / "data.npz") as data:
        spec = Spec.parse(str(data["spec"]))
        assert spec == spec_of(kind, 3)
        for clues, labels in zip(data["clues"], data["mine_probability"], strict=True):
            for cell, chance in brute.probabilities(
                Position(clues, 3, topology=spec.topology)
            ).items():
                assert labels[cell] == pytest.approx(float(chance), abs=1e-6)
