import json

import numpy as np
import pytest

from sapper import FormatError, InvalidSpec
from sapper._base import SequentialTest
from sapper._bridge import SHIPPED_WEIGHTS, search_settings
from sapper._bridge.corrections import SHIPPED_CORRECTIONS
from training import trial


def player_file(folder, **content):
    path = folder / "player.json"
    path.write_text(json.dumps(content))
    return str(path)


@pytest.mark.parametrize(("gain", "wrong"), [(0.0, "passed"), (0.02, "failed")])
def test_the_sequential_test_errs_about_one_time_in_twenty_at_a_bound(gain, wrong):
    test, rng = SequentialTest(0, 0.02), np.random.default_rng(1)
    verdicts = []
    for _ in range(1000):
        games = total = squares = 0
        while test.verdict(games, total, squares) == "undecided":
            won, lost, _ = rng.multinomial(50, [0.05 + gain, 0.05, 0.9 - gain])
            games, total, squares = games + 50, total + won - lost, squares + won + lost
        verdicts.append(test.verdict(games, total, squares))
    assert 20 < verdicts.count(wrong) < 70


def test_a_trial_tells_the_stronger_player_and_goes_on_from_its_checkpoint(tmp_path, capsys):
    weaker = player_file(tmp_path, like="strong", candidates=1, endgame_layouts=0)

    def result(*arguments):
        trial.main([*arguments, "--board", "9x9/20", "--bounds", "0", "0.3"])
        return capsys.readouterr().out

    whole = result(weaker, "strong", "--jobs", "2")
    assert whole.startswith("passed: +")
    assert result("strong", weaker, "--jobs", "1").startswith("failed: -")
    in_parts = [weaker, "strong", "--jobs", "1", "--checkpoint", str(tmp_path / "trial.json")]
    assert result(*in_parts, "--games", "500").startswith("undecided")
    assert result(*in_parts) == whole
    with pytest.raises(InvalidSpec, match="differs in its seed"):
        result(*in_parts, "--seed", "5")


@pytest.mark.parametrize(
    ("text", "message"), [('{"like": "best"}', "not left by this command"), ("{", "not JSON")]
)
def test_another_file_is_not_taken_for_a_checkpoint(tmp_path, text, message):
    path = tmp_path / "mine.json"
    path.write_text(text)
    with pytest.raises(ValueError, match=message):
        trial.main(["strong", "best", "--games", "1", "--seed", "0", "--checkpoint", str(path)])
    assert path.read_text() == text


def test_a_name_is_not_taken_for_a_missing_file():
    with pytest.raises(InvalidSpec, match="name strong, best or a player file"):
        search_settings("safest")


def test_a_setting_that_can_have_no_effect_is_named(tmp_path):
    with pytest.warns(UserWarning, match="sets rivals, to no effect without weights"):
        search_settings(player_file(tmp_path, like="strong", weights=None, rivals=24))


def test_a_player_file_changes_only_what_it_names(tmp_path):
    (tmp_path / "w.json").write_bytes(SHIPPED_WEIGHTS.read_bytes())
    (tmp_path / "c.json").write_bytes(SHIPPED_CORRECTIONS.read_bytes())
    best = search_settings("best")
    # Only as copies are the shipped files checked number by number.
    copies = player_file(tmp_path, like="best", weights="w.json", corrections="c.json")
    assert search_settings(copies) == best
    changed = search_settings(player_file(tmp_path, like="best", weights=None, margin=0.5))
    assert (changed.weights, changed.margin, changed.candidates) == (None, 0.5, best.candidates)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({}, 'needs "like"'),
        ({"like": "safest"}, "choose from strong, best"),
        ({"like": "best", "canditates": 3}, "unknown setting 'canditates'"),
        ({"like": "best", "candidates": 0}, "at least 1"),
        ({"like": "best", "rivals": True}, "a whole number"),
        ({"like": "best", "margin": "1"}, "from 0 to 1"),
        ({"like": "best", "dead_cells": "no"}, "true or false"),
        ({"like": "best", "weights": 3}, "a file's name"),
        ({"like": "best", "corrections": str(SHIPPED_WEIGHTS)}, "not a corrections file"),
    ],
)
def test_a_faulty_player_file_is_refused(tmp_path, content, message):
    with pytest.raises(FormatError, match=message):
        search_settings(player_file(tmp_path, **content))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda found: found["terms"].reverse(), "other terms"),
        (lambda found: found.update(score=[]), "correction of the score .* needs 57 numbers"),
        (lambda found: found["promise"]["last"].__setitem__(0, "1"), "other than a number"),
    ],
)
def test_faulty_corrections_are_refused(tmp_path, spoil, message):
    found = json.loads(SHIPPED_CORRECTIONS.read_bytes())
    spoil(found)
    (tmp_path / "c.json").write_text(json.dumps(found))
    with pytest.raises(FormatError, match=message):
        search_settings(player_file(tmp_path, like="strong", corrections="c.json"))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda weights: weights.update(version=1), "not a weights file of version 2"),
        (lambda weights: weights.pop("direct"), "needs 58 numbers in 'direct'"),
        (lambda weights: weights["features"]["cell"].reverse(), "other features"),
        (lambda weights: weights.update(hidden=128), "14,848 numbers in 'cell_first'"),
        (lambda weights: weights.update(hidden=65), "a multiple of 32 hidden"),
        (lambda weights: weights.update(hidden=2**30), "up to 1,024"),
        (lambda weights: weights.update(last=[float("nan")] * 65), "other than a number"),
    ],
)
def test_weights_that_do_not_fit_are_refused(tmp_path, spoil, message):
    weights = json.loads(SHIPPED_WEIGHTS.read_bytes())
    spoil(weights)
    (tmp_path / "w.json").write_text(json.dumps(weights))
    with pytest.raises(FormatError, match=message):
        search_settings(player_file(tmp_path, like="best", weights="w.json"))
