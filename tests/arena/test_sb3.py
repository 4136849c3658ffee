"""The vector environment for Stable-Baselines3, against that library's own loop."""

import csv
import os
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

if not os.environ.get("CI"):
    pytest.importorskip("sb3_contrib", reason="it needs stable-baselines3 and sb3-contrib")

import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.logger import configure
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor

from sapper.gym.sb3 import MinesweeperVecEnv


@pytest.mark.parametrize(
    "options",
    [{}, {"guessing": "strict", "probabilities": True, "show_mines": True, "max_episode_steps": 3}],
)
def test_it_gives_what_a_dummy_vec_env_gives(options):
    def single():
        return gymnasium.make("sapper/Minesweeper-v0", board="5x4/2", **options)

    ours, theirs = MinesweeperVecEnv(6, "5x4/2", **options), DummyVecEnv([single] * 6)
    for envs in ours, theirs:
        envs.seed(3)
        envs.set_options({"start": (1, 1)})
    assert data_equivalence(ours.reset(), theirs.reset(), exact=True)
    random, endings = np.random.default_rng(1), set()
    for _ in range(90):
        actions = random.integers(20, size=6)
        actions[0] = 0  # This one is cut off.
        found = ours.step(actions)
        assert data_equivalence(found, theirs.step(actions), exact=True)
        assert data_equivalence(ours.reset_infos, theirs.reset_infos, exact=True)
        endings |= {(info["is_success"], info["TimeLimit.truncated"]) for info in found[3]}
    assert endings >= {(True, False), (False, True)}
    masks = [envs.env_method("action_masks", indices=[4, 1]) for envs in (ours, theirs)]
    assert data_equivalence(*masks, exact=True)
    assert ours.has_attr("action_masks") and not ours.has_attr("nothing")


def test_maskable_ppo_trains_on_it_and_logs_a_win_rate(tmp_path):
    torch.set_num_threads(1)
    envs = VecMonitor(MinesweeperVecEnv(32, "4x3/1", observation="one-hot"))
    model = MaskablePPO("MlpPolicy", envs, n_steps=16, batch_size=256, n_epochs=2, seed=1)
    model.set_logger(configure(str(tmp_path), ["csv"]))
    model.learn(2048)
    *_, last = csv.DictReader((tmp_path / "progress.csv").read_text().splitlines())
    wins = float(last["rollout/success_rate"])
    assert 0 < wins < 1 and float(last["rollout/ep_rew_mean"]) == pytest.approx(2 * wins - 1)
    _, lengths = evaluate_policy(model, envs, 64, return_episode_rewards=True)
    assert max(lengths) <= 11  # With no mask, it would repeat a move until it was cut off.


def test_the_gym_does_without_it():
    script = "import sys; sys.modules['stable_baselines3'] = None; import sapper.gym; print(1)\n"
    command = [sys.executable, "-c", script + "import sapper.gym.sb3"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.stdout == "1\n" and "pip install '.[sb3]'" in result.stderr
