"""What users stored with Sapper 0.2.0 opens whole. `record_0_2.py` wrote the files."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from cli_support import run
from released_support import assert_holds, facts_of, games, stepped_on

import sapper
from sapper._bridge import search_settings
from sapper.datasets import write_dataset
from sapper.formats import decode_link

STORED = Path(__file__).with_name("0.2.0")
FACTS = json.loads((STORED / "facts.json").read_bytes())
ENVIRONMENTS = ["env", "env-vector"]


def unpickled(name):
    return pickle.loads((STORED / f"pickles/{name}.pickle").read_bytes())


@pytest.mark.parametrize("name", sorted(FACTS["pickles"].keys() - ENVIRONMENTS))
def test_a_pickle_has_all_that_it_had(name):
    value = unpickled(name)
    # These read every attribute, so a new one that an old pickle lacks fails too.
    assert_holds(facts_of(value), FACTS["pickles"][name], name)
    assert repr(value)
    assert facts_of(pickle.loads(pickle.dumps(value))) == facts_of(value)


@pytest.mark.parametrize("name", games())
def test_a_pickled_game_goes_on_as_a_new_one_would(name):
    stored, new = unpickled(name), games()[name]
    for cell in np.argwhere(stored.position.covered).tolist():
        if stored.status == "playing":
            assert stored.open(cell) == new.open(cell)
    assert (stored.board, stored.position, stored.history) == (new.board, new.position, new.history)


@pytest.mark.parametrize("name", ENVIRONMENTS)
def test_a_pickled_environment_goes_on(name):
    assert stepped_on(unpickled(name)) == FACTS["pickles"][name]


def test_a_pickled_agent_goes_on():
    move = unpickled("agent").getAction(0)
    assert (move.getX(), move.getY()) in [(0, 1), (1, 0), (1, 1)]


def test_pickled_results_can_still_be_worked_on():
    reviews, solution = unpickled("reviews"), unpickled("solution")
    assert_holds(facts_of(sapper.summarize(reviews)), FACTS["pickles"]["summary"])
    assert next(sapper.narrate(solution)).cell == solution.start
    assert sapper.review(unpickled("replay-lost")).result == "lost"


@pytest.mark.parametrize("name", FACTS["replays"])
def test_replays(name):
    assert_holds(facts_of(sapper.load_replay(STORED / name)), FACTS["replays"][name], name)


@pytest.mark.parametrize("name", FACTS["files"])
def test_boards_and_positions(name):
    assert facts_of(list(sapper.load_all(STORED / name))) == FACTS["files"][name]


def test_the_codes_of_links():
    assert {code: str(decode_link(code)) for code in FACTS["codes"]} == FACTS["codes"]


def test_a_record_of_details_deals_its_board_again():
    for line in (STORED / "details.jsonl").read_text().splitlines():
        record = json.loads(line)
        deal = ["generate", "7x6/8", "--start", "random", "--method", "rejection", "--details"]
        again = run(*deal, "--seed", record["seed"], "--index", record["index"])
        assert_holds(json.loads(again.out), record)


def test_a_dataset_has_the_arrays_of_a_new_one_and_the_same_labels(tmp_path):
    write_dataset(tmp_path / "new.npz", "6x5/5", 12, seed=1, player="safest", jobs=1)
    with np.load(STORED / "dataset.npz") as stored, np.load(tmp_path / "new.npz") as new:
        for name in set(stored) - {"version"}:
            assert (stored[name].dtype, stored[name].shape) == (new[name].dtype, new[name].shape)
        labels = sapper.probabilities(stored["clues"], 5)
        np.testing.assert_allclose(np.nan_to_num(labels), stored["mine_probability"], atol=1e-6)


def test_a_player_file_and_its_weights():
    given = json.loads((STORED / "player.json").read_bytes())
    weights = json.loads((STORED / given.pop("weights")).read_bytes())
    settings = search_settings(str(STORED / "player.json"))
    assert all(getattr(settings, name) == given[name] for name in given.keys() - {"like"})
    assert all(settings.weights[part] == weights[part] for part in settings.weights)
    assert sapper.bench("8x8/12", str(STORED / "player.json"), games=5, seed=1, jobs=1).games == 5
