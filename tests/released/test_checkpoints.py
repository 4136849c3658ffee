"""Half-finished checkpoints that Sapper 0.1.0 wrote, and new ones once the code has changed."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from cli_support import run

import sapper
from sapper.arena import OutdatedCheckpoint, bench_many
from sapper.arena.running import _builtin, _checkpoint, _chunks, _series

SPEC = "12x7/16"
RUNS = {
    "safest": {"boards": [SPEC], "players": ["safest"], "games": 60},
    "best": {"boards": [SPEC], "players": ["best"], "games": 60},
    "compared": {"boards": [SPEC], "players": ["simple", "matrix"], "games": 200}
    | {"generator": "opening", "start": "random", "why": True},
    "repaired": {"boards": ["12x7/22"], "players": ["safest"], "games": 40, "method": "repair"},
    "bot": {"boards": ["7x5/6"], "players": ["bot.py:choose"], "games": 20},
    "startless": {"boards": ["startless.txt"], "players": ["safest"], "games": 20},
}


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("checkpoints"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def held(name):
    return json.loads(Path(f"{name}.json").read_text())["run"]["tallies"][0][0]


def resume(name, **options):
    rows = "safest.csv" if name == "safest" else None
    return bench_many(**RUNS[name], checkpoint=f"{name}.json", csv=rows, jobs=1, **options)


def afresh(name, **options):
    return bench_many(**RUNS[name] | options, seed=7, jobs=1)


def assert_refused(name):
    before, totals = files(), held(name)
    with pytest.raises(OutdatedCheckpoint, match=r"changed since Sapper 0\.1\.0") as error:
        resume(name)
    (report,) = error.value.results.reports
    expected = totals["games"], totals["counts"]["win"], "0.1.0"
    assert (report.games, report.wins, report.version) == expected
    assert f"won {report.wins} of {report.games}" in str(error.value)
    assert files() == before


def change_a_guess(monkeypatch, game):
    """A player that differs in one guess of one game, with the same outcome."""
    play_games = _builtin.play_games

    def play(recipe, player, start, seed, games):
        batch = play_games(recipe, player, start, seed, games)
        if game in games:
            batch.traces[games.index(game)] ^= 1
        return batch

    monkeypatch.setattr(_builtin, "play_games", play)


@pytest.mark.parametrize("name", ["safest", "compared", "bot"])
def test_an_unchanged_player_goes_on(name):
    games, seen = held(name)["games"], []
    assert 0 < games < RUNS[name]["games"]
    assert resume(name, progress=seen.append) == afresh(name)
    assert seen[0] > games


def test_the_csv_keeps_its_rows_and_gains_the_rest():
    before = Path("safest.csv").read_bytes()
    resume("safest")
    afresh("safest", csv="whole.csv")
    resumed, whole = (
        [row[:-1] for row in csv.reader(Path(name).read_text().splitlines())]
        for name in ("safest.csv", "whole.csv")
    )
    assert resumed == whole
    assert Path("safest.csv").read_bytes().startswith(before)


@pytest.mark.parametrize("name", ["best", "repaired"])
def test_what_may_change_goes_on_exactly_if_it_has_not(name):
    totals = held(name)
    (now,) = afresh(name, games=totals["games"]).reports
    if (int(now.fingerprint, 16), now.decided) == (totals["fingerprint"], totals["decided"]):
        assert resume(name) == afresh(name)
    else:
        assert_refused(name)


def test_boards_that_now_start_elsewhere_are_refused():
    assert_refused("startless")


def test_one_other_guess_in_the_last_game_is_refused(monkeypatch):
    change_a_guess(monkeypatch, held("safest")["games"] - 1)
    assert_refused("safest")


def test_other_boards_are_refused_though_all_are_won_without_a_guess(monkeypatch):
    play_games = _builtin.play_games
    monkeypatch.setattr(_builtin, "play_games", lambda *given: play_games(*given[:3], 8, given[4]))
    assert_refused("repaired")


def test_a_first_click_that_only_the_csv_tells_apart_is_refused(monkeypatch):
    monkeypatch.setattr(_series.Dealt, "starts", lambda chunk: [(0, 1)] * len(chunk.games))
    assert_refused("safest")


def test_the_command_shows_the_totals_that_it_cannot_add_to():
    totals = held("startless")
    arguments = ["bench", "startless.txt", "-p", "safest", "--checkpoint", "startless.json"]
    result = run(*arguments)
    row = result.out.splitlines()[1].split()
    assert (result.status, row[2:4]) == (2, [str(totals["games"]), str(totals["counts"]["win"])])
    assert "Sapper 0.1.0" in result.out and "cannot go on" in result.err
    assert json.loads(run(*arguments, "--json").out)["games"] == totals["games"]


def test_ctrl_c_during_the_check_leaves_the_files():
    def stop(games, _):
        if games:
            raise KeyboardInterrupt

    before = files()
    with pytest.raises(KeyboardInterrupt):
        resume("safest", on_recheck=stop)
    assert files() == before


def test_a_new_checkpoint_is_replayed_only_by_other_code_and_only_to_a_difference(monkeypatch):
    def go():
        checked.clear()
        options = {"games": 500, "seed": 1, "jobs": 1, "checkpoint": "new.json"}
        note = {"on_recheck": lambda games, _: checked.append(games)}
        return bench_many([SPEC, "6x4/3"], ["safest"], **options, **note)

    checked = []
    monkeypatch.setattr(_chunks, "_MOST_GAMES_A_CHUNK", 10)
    whole = go()
    assert go() == whole and not checked
    monkeypatch.setattr(_checkpoint, "code_checksum", lambda: "same version, same moves")
    assert go() == whole and checked[-1] == 1000
    monkeypatch.setattr(_checkpoint, "code_checksum", lambda: "same version, other moves")
    change_a_guess(monkeypatch, 30)
    with pytest.raises(sapper.InvalidSpec, match="cannot go on"):
        go()
    assert 30 < checked[-1] <= 70


@pytest.mark.parametrize("name", ["_core/a.py", "_core/a.pxd", "_bridge/weights.json"])
def test_the_checksum_of_the_code_covers_the_core_and_its_weights(tmp_path, monkeypatch, name):
    monkeypatch.setattr(_checkpoint, "_PACKAGE", tmp_path)
    before = _checkpoint.code_checksum.__wrapped__()
    (tmp_path / name).parent.mkdir()
    (tmp_path / name).write_text("1")
    assert _checkpoint.code_checksum.__wrapped__() != before
