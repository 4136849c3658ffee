"""The whole of `run.py train`, at toy size."""

import importlib
import json
import os

import numpy as np
import pytest

from sapper import InvalidSpec
from sapper._bridge import read_weights
from sapper._core.search.network import Network

torch = importlib.import_module("torch") if os.environ.get("CI") else pytest.importorskip("torch")
train = importlib.import_module("training.train")

TOY = "--value-batches 1 --rival-batches 2 --batch-games 20 --value-hidden 5 --hidden 40 --jobs 1"


def run(folder, options=""):
    trial = "--board 9x9/20 --games 20 --bounds -100 -90"
    paths = ["--folder", str(folder), "--output", str(folder / "shipped.json")]
    return train.main([*f"{TOY} {trial} {options}".split(), *paths])


def test_a_stopped_run_goes_on_to_the_same_weights(tmp_path, monkeypatch):
    whole, stopped = tmp_path / "whole", tmp_path / "stopped"
    assert run(whole) == 0
    assert [each["hidden"] for each in read_weights(whole / "shipped.json").values()] == [5, 40]

    record_batch, asked = train.record_batch, []

    def stop_once(batch, *rest):
        asked.append(batch)
        if asked == [1, 0, 2]:
            raise KeyboardInterrupt
        return record_batch(batch, *rest)

    monkeypatch.setattr(train, "record_batch", stop_once)
    with pytest.raises(KeyboardInterrupt):
        run(stopped)
    written = (stopped / "0.npz").stat().st_mtime_ns
    assert run(stopped) == 0
    assert asked == [1, 0, 2, 0, 2]
    assert (stopped / "0.npz").stat().st_mtime_ns == written
    assert (stopped / "shipped.json").read_bytes() == (whole / "shipped.json").read_bytes()

    with pytest.raises(InvalidSpec, match="differs in its batch_games"):
        run(stopped, "--batch-games 21")


def test_weights_that_fail_the_trial_are_not_shipped(tmp_path):
    assert run(tmp_path, "--bounds 90 100") == 1
    assert not (tmp_path / "shipped.json").exists()


@pytest.mark.parametrize("hidden", [1, 32, 70])
def test_the_core_computes_what_was_trained(hidden):
    torch.manual_seed(hidden)
    rows = np.random.default_rng(1).normal(size=(50, 7)).astype(np.float32)
    trained = train.Network(rows[:25], hidden)
    for layer in trained.direct, trained.last:
        torch.nn.init.normal_(layer.weight)
    core = Network(json.loads(json.dumps(trained.weights())), 7)
    expected = trained.outputs(trained.standardised(rows)).tolist()
    assert [core(row) for row in rows] == pytest.approx(expected, abs=1e-3)
