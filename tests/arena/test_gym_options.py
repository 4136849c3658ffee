"""The environment's observations, rewards, seeds and options for `reset`."""

import copy
import warnings

import brute
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import sapper
import sapper.gym
from sapper._bridge import chances
from sapper.gym import _episodes

BOARD = sapper.Board.parse("5x4/3 start 0,0\n...*.\n.....\n....*\n*....")


def make(board="5x4/3", **options):
    return gymnasium.make("sapper/Minesweeper-v0", board=board, **options).unwrapped


def boards_of(env, episodes, **first):
    found = []
    for episode in range(episodes):
        env.reset(**({} if episode else first))
        found.append(env.step(0)[4]["mines"].tolist())
    return found


@pytest.mark.parametrize("observation", ["one-hot", "one-hot-image"])
def test_every_option_passes_the_checker(observation):
    options = {"progress_reward": 1, "guess_penalty": 1, "probabilities": True, "show_mines": True}
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(observation=observation, **options))


def test_the_planes_hold_the_clues():
    clues, planes, image = (
        make(observation=kind).reset(options={"board": BOARD})[0]
        for kind in ("clues", "one-hot", "one-hot-image")
    )
    assert planes.shape == (10, 4, 5) and (planes.sum(axis=0) == 1).all()
    assert np.array_equal(planes.argmax(axis=0) - 1, clues)
    assert np.array_equal(image[:, :16, :20], np.kron(255 * planes, np.ones((4, 4))))
    assert not image[:, 16:].any() and not image[:, :, 20:].any()
    assert np.array_equal(sapper.gym.observe([clues], "one-hot")[0], planes)


@pytest.mark.parametrize("board", ["5x4/3", "beginner", "10x12/9", "expert"])
def test_the_image_suits_the_default_cnn_of_stable_baselines(board):
    space = make(board, observation="one-hot-image").observation_space
    assert (space.dtype, space.low.max(), space.high.min()) == (np.uint8, 0, 255)
    assert np.argmin(space.shape) == 0  # That is how it finds the channels.
    for side in space.shape[1:]:
        for kernel, stride in [(8, 4), (4, 2), (3, 1)]:
            assert side >= kernel and (side - kernel) % stride == 0  # No pixel goes unseen.
            side = (side - kernel) // stride + 1


def test_rewards_for_progress_and_against_needless_guesses():
    env, random = make("4x3/3", progress_reward=3, guess_penalty=10), np.random.default_rng(0)
    seen = set()
    for episode in range(60):
        clues, over = env.reset(seed=None if episode else 1)[0], False
        while not over:
            action, before = random.integers(12), clues
            risks = sapper.analyze(env.position, generator="classic").mine_probability.ravel()
            needless = bool(risks[action] > 0 and (risks == 0).any())
            needless = needless and not brute.never_settled(env.position, divmod(int(action), 4))
            clues, reward, over, _, _ = env.step(action)
            ending = over * (1 if (clues < 0).sum() == 3 else -1)
            opened = (clues != before).sum()
            assert reward == pytest.approx(ending + 3 * opened / 9 - 10 * needless)
            seen.add((needless, bool(risks[action] > 0)))
    assert seen == {(False, False), (False, True), (True, True)}


def test_a_fifty_fifty_is_penalised_only_if_a_clue_may_yet_settle_it():
    env, seen = make("4x4/4", guess_penalty=10), set()
    for seed in range(150):
        env.reset(seed=seed, options={"start": (0, 0)})
        while (found := sapper.analyze(position := env.position)).safe:
            for cell in np.argwhere(np.isclose(found.mine_probability, 0.5)).tolist()[:1]:
                unavoidable = bool(brute.never_settled(position, tuple(cell)))
                assert (copy.deepcopy(env).step(4 * cell[0] + cell[1])[1] < -5) != unavoidable
                seen.add(unavoidable)
            env.step(4 * found.safe[0][0] + found.safe[0][1])
    assert seen == {False, True}


@pytest.mark.parametrize("board", ["7x5/6 hex", "8x4/3 triangle", "4x1/1 graph links 0-1,1-2,2-3"])
def test_cells_of_any_shape_are_drawn(board):
    env = make(board, render_mode="rgb_array", show_mines=True)
    env.reset(seed=1)
    pictures = [env.render()]
    mines = env.step(0)[4]["mines"]
    pictures.append(env.render())
    env.step(mines.argmax())
    pictures.append(env.render())
    assert {(each.shape, each.dtype.name) for each in pictures} == {(pictures[0].shape, "uint8")}
    colours = [set(map(tuple, each.reshape(-1, 3).tolist())) for each in pictures]
    assert [(0xE8, 0xE8, 0xE8) in each for each in colours] == [False, True, True]
    assert [(0xF0, 0x3C, 0x3C) in each for each in colours] == [False, False, True]


def test_reset_takes_a_board_and_a_start():
    env = make("5x4/6", show_mines=True, probabilities=True)
    for options, start in [({}, (0, 0)), ({"start": (3, 4)}, (3, 4))]:
        game = sapper.Game.from_board(BOARD)
        game.open(start)
        _, info = env.reset(options={"board": BOARD, **options})
        assert env.position == game.position
        assert np.array_equal(info["mines"], BOARD.mines)
    clues, info = env.reset(options={"board": sapper.Board(BOARD.mines)})
    assert (clues == -1).all() and info["mine_probability"] == pytest.approx(3 / 20)
    assert env.step(3)[1:3] == (-1, True)
    clues, info = env.reset(seed=4, options={"start": (1, 2)})
    assert clues[1, 2] >= 0
    assert np.array_equal(info["mines"], sapper.generate("5x4/6", start=(1, 2), seed=4).mines)
    assert not env.reset()[1]["mines"].any()


@pytest.mark.parametrize("wanted", [{"rating": (2, 3)}, {"bbbv": (20, 25)}])
def test_boards_are_dealt_by_rating_or_by_clicks(wanted):
    _, info = make("beginner", show_mines=True, **wanted).reset(seed=1, options={"start": (4, 4)})
    board = sapper.generate("beginner", start=(4, 4), seed=1, **wanted)
    assert np.array_equal(info["mines"], board.mines)


def test_a_start_that_clears_the_board_is_won_at_the_next_step():
    env = make("5x1/1")
    env.reset(options={"board": sapper.Board.parse("5x1/1 start 0,0\n....*")})
    assert env.step(4)[1:3] == (1, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bord": BOARD}, "unknown option 'bord'"),
        ({"board": "expert"}, "must be a sapper.Board"),
        ({"board": sapper.generate("4x5/3")}, "does not fit"),
        ({"board": BOARD, "start": (0, 3)}, "is a mine"),
        ({"board": sapper.Board(np.ones((4, 5)))}, "no safe cell"),
        ({"start": (4, 0)}, "off the board"),
        (["start"], "must be a dict"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(sapper.InvalidSpec, match=cause):
        make().reset(options=options)


@pytest.mark.parametrize(
    "options", [{"observation": "rgb"}, {"guess_penalty": -1}, {"progress_reward": "yes"}]
)
def test_bad_arguments_are_refused(options):
    with pytest.raises(sapper.InvalidSpec, match=next(iter(options))):
        make(**options)


def test_the_seed_that_was_drawn_repeats_the_run():
    env = make("beginner", show_mines=True)
    unseeded = boards_of(env, 3)
    assert env.np_random_seed >= 2**64
    assert boards_of(env, 3, seed=env.np_random_seed) == unseeded
    assert boards_of(env, 3, seed=env.np_random_seed + 2**64) != unseeded


def test_an_assigned_generator_decides_the_boards():
    env, runs = make("beginner", show_mines=True), []
    for seed, drawn_from in [(1, 7), (2, 7), (1, 8)]:
        env.reset(seed=seed)
        env.np_random = np.random.default_rng(drawn_from)
        runs.append(boards_of(env, 3))
    assert runs[0] == runs[1] != runs[2]
    assert runs[0][0] != runs[0][1]


def test_a_position_too_hard_to_count_gets_an_estimate(monkeypatch):
    def hurried(topology, clues, totals, out):
        return chances.count_chances(topology, clues, totals, 1, out)

    monkeypatch.setattr(_episodes, "count_chances", hurried)
    env = make("expert", probabilities=True, show_mines=True)
    _, info = env.reset(seed=1, options={"start": (1, 1)})
    lattice = [30 * row + column for row in range(1, 16, 2) for column in range(1, 30, 2)]
    for action in lattice:
        if not info["mines"].flat[action]:
            clues, *_, info = env.step(action)
    risks = info["mine_probability"]
    assert info["exact"] is False and risks.sum() == pytest.approx(99)
    assert info["mines"][risks == 1].all() and not info["mines"][risks == 0].any()
    assert not risks[clues >= 0].any()


@pytest.mark.parametrize("clues", [[[0, 9]], np.uint8([[255, 1]]), [[0.5, 1]], [1, -1]])
def test_observe_refuses_what_is_not_clues(clues):
    with pytest.raises(sapper.InvalidSpec, match="the clues must"):
        sapper.gym.observe(clues, "one-hot")


@pytest.mark.parametrize("name", ["envs", "set_attr"])
def test_what_needs_single_environments_says_how_to_get_them(name):
    with pytest.raises(AttributeError, match='vectorization_mode="sync"'):
        getattr(sapper.gym.MinesweeperVectorEnv(2), name)
