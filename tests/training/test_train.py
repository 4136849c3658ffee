"""The whole of `run.py train`, at toy size."""

import importlib
import json
import os
from types import SimpleNamespace

import numpy as np
import pytest

import sapper
from sapper import InvalidSpec
from sapper._bridge import Recipe, read_weights
from sapper._core.search.network import Network

required = importlib.import_module if os.environ.get("CI") else pytest.importorskip
torch = required("torch")
required("pytorch_optimizer")
learner, recording, selfplay, train = (
    importlib.import_module(f"training.{name}")
    for name in ("learner", "recording", "selfplay", "train")
)

TOY = "--batches 3 --batch-games 20 --hidden 32 --jobs 1"


def run(folder, options=""):
    trial = "--board 9x9/20 --games 20 --bounds -100 -90"
    paths = ["--folder", str(folder), "--output", str(folder / "shipped.json")]
    return train.main([*f"{TOY} {trial} {options}".split(), *paths])


def test_a_stopped_run_goes_on_to_the_same_weights(tmp_path, monkeypatch):
    whole, stopped = tmp_path / "whole", tmp_path / "stopped"
    assert run(whole) == 0
    assert read_weights(whole / "shipped.json")["hidden"] == 32

    record_batch, asked = train.record_batch, []

    def stop_once(batch, *rest):
        asked.append(batch)
        if asked == [0, 1, 2, 3]:
            raise KeyboardInterrupt
        return record_batch(batch, *rest)

    monkeypatch.setattr(train, "record_batch", stop_once)
    with pytest.raises(KeyboardInterrupt):
        run(stopped)
    assert run(stopped) == 0
    assert asked == [0, 1, 2, 3, 0, 3]
    assert (stopped / "shipped.json").read_bytes() == (whole / "shipped.json").read_bytes()

    with pytest.raises(InvalidSpec, match="differs in its batch_games"):
        run(stopped, "--batch-games 21")


def test_weights_that_fail_the_trial_are_not_shipped(tmp_path):
    assert run(tmp_path, "--bounds 90 100") == 1
    assert not (tmp_path / "shipped.json").exists()


@pytest.mark.parametrize("hidden", [32, 96])
def test_the_core_computes_what_was_trained(hidden):
    games = selfplay.record_games(Recipe.checked("expert", "classic"), 1, 8)
    trained = learner.Learner(games[:4], hidden, batches=1).network
    for layer in trained.last, trained.feature_direct.layer, trained.sum_direct:
        torch.nn.init.normal_(layer.weight, std=0.3)
    core = Network(json.loads(json.dumps(trained.weights())))
    for game in games:
        groups = np.split(game["sizes"], np.cumsum(game["groups"]))[:-1]
        rows = np.split(game["rows"], np.cumsum([sizes.sum() for sizes in groups]))[:-1]
        expected = trained(recording.Recording([game])).tolist()
        for *inputs, logarithm in zip(game["features"], rows, groups, expected, strict=True):
            if len(inputs[1]):
                assert core(*inputs) == pytest.approx(logarithm, abs=2e-3)


def test_recorded_games_score_the_win_rate():
    recipe = Recipe.checked("9x9/20", "classic")
    scores = [game["survivals"].prod() for game in selfplay.record_games(recipe, 1, 1500)]
    won = sapper.bench("9x9/20", "strong", games=6000, seed=1, jobs=1).win_rate
    # Some guesses are random, which costs a little.
    assert won - 0.05 < np.mean(scores) < won + 0.02


def test_a_target_looks_on_to_the_end_but_not_past_a_random_guess():
    games = SimpleNamespace(
        survivals=np.array([0.8, 0.9, 0.5, 0.25]),
        random=np.array([False, True, False, False]),
        last=np.array([False, False, False, True]),
    )
    onward = (1 - learner.LAMBDA) * 0.4 + learner.LAMBDA * 0.25
    found = learner.targets(games, np.array([0.1, 0.2, 0.3, 0.4]))
    assert found == pytest.approx([0.8 * 0.2, 0.2, 0.5 * onward, 0.25])
