import json

import pytest
from cli_support import refusal, run

import sapper


def sequential(baseline="matrix", challenger="safest", **options):
    return sapper.compare("9x9/18", baseline, challenger, seed=1, bounds=(0, 0.01), **options)


def test_the_test_ends_at_one_game_for_any_workers_and_after_a_stop(tmp_path):
    whole = sequential(jobs=1)
    assert whole.verdict == "passed"
    assert 200 < whole.games < 10_000
    assert sequential(jobs=3) == whole

    def stop(games):
        if games > 250:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sequential(checkpoint=tmp_path / "run.json", progress=stop)
    for _ in range(2):
        assert sequential(checkpoint=tmp_path / "run.json") == whole


def test_other_verdicts():
    assert sequential("safest", "matrix").verdict == "failed"
    assert sequential("safest", "safest").verdict == "failed"
    assert sequential(games=30).verdict == "undecided"


def test_a_player_file_plays_with_its_settings(tmp_path):
    path = tmp_path / "mine.json"

    def difference(**settings):
        path.write_text(json.dumps({"like": "strong", **settings}))
        found = sapper.compare("9x9/18", "strong", path, games=30, seed=1, why=True)
        return found.challenger.fingerprint != found.baseline.fingerprint

    assert not difference()
    assert difference(candidates=1)


def test_the_command_takes_its_bounds_in_points():
    command = ["bench", "9x9/18", "-p", "matrix", "--seed", 1, "--bounds"]
    assert "Passed, with the bounds +0 and +1" in run(*command, 0, 1, "-p", "safest").out
    assert "two players" in refusal(*command, 0, 1)
    assert "lower first" in refusal(*command, 1, 0, "-p", "safest")


def test_solve_does_not_run_a_player_file_as_a_bot(tmp_path):
    path = tmp_path / "mine.json"
    path.write_text('{"like": "best"}')
    assert "only bench and compare" in refusal("solve", "beginner", "-p", path)
