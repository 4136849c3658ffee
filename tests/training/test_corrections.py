"""The whole of `run.py train-corrections`, at toy size."""

import importlib
import json
import os

import numpy as np
import pytest

import sapper
from sapper._bridge import Recipe
from sapper._core.search.correction import Correction

torch = importlib.import_module("torch") if os.environ.get("CI") else pytest.importorskip("torch")
command, fit, labels = (
    importlib.import_module(f"training.corrections.{name}")
    for name in ("__main__", "fit", "labels")
)


def test_a_player_file_plays_with_what_was_fitted(tmp_path):
    toy = ["--batches", "2", "--batch-games", "10", "--epochs", "1", "--jobs", "1"]
    assert command.main([str(tmp_path / "new.json"), *toy]) == 0
    (tmp_path / "mine.json").write_text('{"like": "strong", "corrections": "new.json"}')
    mine, shipped = (
        sapper.bench("expert", player, games=100, seed=0, jobs=1)
        for player in (str(tmp_path / "mine.json"), "strong")
    )
    assert mine.wins > 25
    assert mine.fingerprint != shipped.fingerprint


@pytest.mark.parametrize("kind", ["promise", "score"])
def test_the_core_computes_what_was_fitted(kind):
    steps = fit.steps_of(labels.label_games(Recipe.checked("expert", "classic"), 1, 10), kind)
    network = fit.fit(kind, steps, epochs=1)
    for layer in network.first.layer, network.last:
        torch.nn.init.normal_(layer.weight, std=0.3)
    terms = steps[0].terms.float() * 1.1  # Some are past the range that was seen.
    core = Correction(json.loads(json.dumps(network.weights())))
    expected = network.logarithms(terms).detach().numpy()
    assert expected.std() > 0.01
    assert np.log([core(row) for row in terms.numpy()]) == pytest.approx(expected, abs=1e-3)
