import copy
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import sapper
import sapper.gym
from sapper.boards import Recipe

SPEC = "7x4/5"


def make(**options):
    return gymnasium.make("sapper/Minesweeper-v0", **{"board": SPEC, **options})


@pytest.mark.parametrize(
    "options",
    [{"board": "expert"}, {"generator": "no-guess", "probabilities": True, "render_mode": "ansi"}],
)
def test_it_passes_the_checker_without_a_warning(options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(**options).unwrapped)


@pytest.mark.parametrize("generator", ["classic", "opening", "no-guess"])
def test_episodes_are_the_games_of_the_seed(generator):
    env, random = make(generator=generator), np.random.default_rng(0)
    rewards = set()
    for episode in range(60):
        clues, info = env.reset(seed=None if episode else 5)
        game, over = None, False
        while not over:
            assert np.array_equal(info["action_mask"], clues.ravel() == -1)
            action = random.choice(np.flatnonzero(info["action_mask"]))
            cell = divmod(int(action), 7)
            if game is None:
                game = sapper.Game.from_board(
                    Recipe.checked(SPEC, generator).deal(cell, 5, episode)
                )
            elif episode % 2:
                cell = sapper.best_move(env.unwrapped.position, "safest").cell
            clues, reward, over, truncated, info = env.step(cell[0] * 7 + cell[1])
            status = game.open(cell)
            assert np.array_equal(clues, game.position.clues)
            assert reward == {"playing": 0, "won": 1, "lost": -1}[status]
            assert (over, truncated) == (status != "playing", False)
            rewards.add(reward)
    assert rewards == {-1, 0, 1}


def test_probabilities_come_on_request():
    assert "mine_probability" not in make().reset(seed=1)[1]
    env = make(probabilities=True)
    assert not env.reset(seed=1)[1]["mine_probability"].any()
    clues, *_, info = env.step(9)
    exact = sapper.analyze(sapper.Position(clues, 5)).mine_probability
    assert np.array_equal(info["mine_probability"], np.nan_to_num(exact))


def test_an_agent_that_repeats_itself_is_cut_off():
    env = make()
    env.reset(seed=1)
    assert [env.step(9)[1:4] for _ in range(56)] == [(0, False, False)] * 55 + [(0, False, True)]


@pytest.mark.parametrize("action", [-1, 28, 1.5, (0, 0)])
def test_an_action_outside_the_space_is_refused(action):
    env = make().unwrapped
    env.reset()
    with pytest.raises(sapper.InvalidSpec, match="action"):
        env.step(action)


def test_a_copy_plays_on_by_itself():
    env = make().unwrapped
    env.reset(seed=1)
    clues = env.step(9)[0]
    twin = copy.deepcopy(env)
    safe = np.flatnonzero(~sapper.generate(SPEC, start=(1, 2), seed=1).mines)
    assert sum(twin.step(action)[1] for action in safe) == 1
    assert np.array_equal(env.step(9)[0], clues)


def test_rendering_shows_the_position_and_the_mine_that_was_hit():
    board = sapper.generate(SPEC, start=(1, 2), seed=1)
    row, column = np.argwhere(board.mines)[-1]
    text, picture = make(render_mode="ansi"), make(render_mode="rgb_array")
    for env in (text, picture):
        env.reset(seed=1)
        env.step(9)
    assert sapper.Position.parse(text.render()) == text.unwrapped.position
    before = picture.render()
    for env in (text, picture):
        env.step(row * 7 + column)
    assert text.render().splitlines()[1 + row][column] == "*"
    assert before.shape == (4 * 16, 7 * 16, 3)
    changed = np.argwhere((before != picture.render()).any(axis=2)) // 16
    assert np.unique(changed, axis=0).tolist() == [[row, column]]


def test_vector_environments_batch_the_masks():
    envs = gymnasium.make_vec("sapper/Minesweeper-v0", 3, board=SPEC)
    envs.reset(seed=1)
    clues, *_, info = envs.step(np.array([0, 9, 27]))
    assert np.array_equal(info["action_mask"], clues.reshape(3, -1) == -1)
