"""The native vector environment, against Gymnasium's own loop over single ones."""

import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

import sapper
import sapper.gym

NAME, COUNT = "sapper/Minesweeper-v0", 6
EVERYTHING = {"probabilities": True, "show_mines": True, "progress_reward": 2, "guess_penalty": 0.5}


def both(mode=AutoresetMode.NEXT_STEP, **options):
    options = {"board": "5x4/2", **options}
    native = gymnasium.make_vec(NAME, COUNT, autoreset_mode=mode, **options)
    return native, gymnasium.make_vec(NAME, COUNT, "sync", {"autoreset_mode": mode}, **options)


def alike(pair, call):
    ours, theirs = map(call, pair)
    assert data_equivalence(ours, theirs, exact=True)
    return ours


def play(envs, steps):
    return [envs.step((np.arange(COUNT) + 7 * step) % 20) for step in range(steps)]


def test_make_vec_picks_it():
    envs = gymnasium.make_vec(NAME, num_envs=3)
    assert type(envs) is sapper.gym.MinesweeperVectorEnv
    assert envs.reset()[0] in envs.observation_space


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"generator": "no-guess", "observation": "one-hot", "render_mode": "ansi"},
        {"max_episode_steps": 3, "observation": "one-hot-image", **EVERYTHING},
        EVERYTHING,
    ],
)
def test_it_gives_what_the_sync_environment_gives(mode, options):
    pair, random = both(mode, **options), np.random.default_rng(1)
    alike(pair, lambda envs: envs.reset(seed=11))
    endings = set()
    for _ in range(90):
        actions = random.integers(20, size=COUNT)
        actions[0] = 0  # This one is cut off.
        _, rewards, over, cut, _ = alike(pair, lambda envs, a=actions: envs.step(a))
        endings |= {*np.sign(rewards[over]).tolist(), *["cut"] * int(cut.sum())}
        if mode is AutoresetMode.DISABLED and (ended := over | cut).any():
            alike(pair, lambda envs, e=ended: envs.reset(options={"reset_mask": e}))
    assert endings == {-1, 1, "cut"}
    for name in ("action_masks", "position", "np_random_seed"):
        alike(pair, lambda envs, name=name: envs.call(name))
    if "render_mode" in options:
        alike(pair, lambda envs: envs.render())
    assert pair[0].observation_space == pair[1].observation_space


def test_resets_are_the_same_too():
    pair = both(**EVERYTHING)
    board = sapper.generate("5x4/4", start=(3, 1), seed=2)
    for arguments in [
        {"seed": [5, 2**100, 5, 0, 2**64 - 1, 1]},
        {},
        {"seed": [None, 3, None, 3, None, 3], "options": {"start": (1, 4)}},
        {"options": {"board": board}},
        {"seed": 2**64 - 3, "options": {"reset_mask": np.arange(COUNT) % 2 == 0, "start": (0, 0)}},
    ]:
        alike(pair, lambda envs, given=arguments: envs.reset(**copy.deepcopy(given)))
        alike(pair, lambda envs: play(envs, 9))


def test_an_unseeded_run_can_be_repeated_and_a_generator_is_used():
    envs, other = both(show_mines=True)[0], both(show_mines=True)[0]
    envs.reset()
    other.reset(seed=envs.np_random_seed)
    alike([envs, other], lambda each: play(each, 20))
    other.reset(seed=1)
    for each in (envs, other):
        each.np_random = np.random.default_rng(4)
        each.reset()
    alike([envs, other], lambda each: play(each, 20))
    alike([envs, copy.deepcopy(envs)], lambda each: play(each, 20))


@pytest.mark.parametrize("actions", [[0] * 5, [0.0] * 6, [-1] * 6, [0] * 5 + [20], 3, None])
def test_bad_actions_are_refused_before_any_is_played(actions):
    envs = both()[0]
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0] * COUNT)
    envs.reset(seed=1)
    with pytest.raises(sapper.InvalidSpec, match="action"):
        envs.step(actions)
    assert envs.action_masks().all()
