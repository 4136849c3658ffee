"""The checkpoints that each release wrote: which go on, and which only show their totals."""

import csv
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from cli_support import run
from released.record_checkpoints import DENSE, RUNS, SPEC, WITHOUT_CSV, rule

from sapper.arena import OutdatedCheckpoint, bench_many
from sapper.arena.running import _builtin
from sapper.arena.running._versions import VERSIONS

RULES = {
    "safest": rule("safest", games=60),
    "best": rule("best", games=60),
    "compared": rule("simple matrix", games=200, generator="opening", start="random", why=True),
    "repaired": rule("safest", [DENSE], 40, method="repair"),
    "bot": rule("bot.py:choose", ["7x5/6"], 20),
    "startless": rule("safest", ["startless.txt"], 20),
}  # Those are of 0.1.0.
RULES |= {f"0.2.0/{name}-{end}": RUNS[name] for name in RUNS for end in ("stopped", "finished")}
# The files that cannot go on, and what has changed since.
OUTDATED = {"best": "the player best", "startless": "the first click on a board with no start"}
CHANGED_PLAYERS = {"strong": "strong", "player-file": "strong", "best": "best"}
OUTDATED |= {
    f"0.2.0/{name}-stopped": f"the player {player}" for name, player in CHANGED_PLAYERS.items()
}
# The counts of guesses that are not known once a release's run has gone on.
RECOUNTED = ["avoidable_losses", "needless_guesses", "excess_risk"]
UNKNOWN = {"0.1.0": [*RECOUNTED, "proven_mines"], "0.2.0": RECOUNTED}


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("checkpoints"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def saved(name):
    return json.loads(Path(f"{name}.json").read_text())["run"]


def resume(name, **options):
    rows = f"{name}.csv" if saved(name)["settings"]["csv"] else None
    return bench_many(**RULES[name], checkpoint=f"{name}.json", csv=rows, jobs=1, **options)


def afresh(name, **options):
    return bench_many(**RULES[name], seed=7, jobs=1, **options)


def rows_of(file):
    rows = csv.DictReader(Path(file).read_text().splitlines())
    return [row | {"version": None, "cleared_by_logic": None} for row in rows]


def assert_refused(name, part):
    before, held = files(), saved(name)
    version = held["settings"]["version"]
    with pytest.raises(
        OutdatedCheckpoint, match=f": {part} changed since Sapper {version}"
    ) as error:
        resume(name)
    report, totals = error.value.results.reports[0], held["tallies"][0][0]
    expected = totals["games"], totals["counts"].get("win", 0), version
    assert (report.games, report.wins, report.version) == expected
    assert f"won {report.wins} of {report.games}" in str(error.value)
    assert files() == before


@pytest.mark.parametrize("name", [n for n in RULES if n not in OUTDATED and "finished" not in n])
def test_a_stopped_run_goes_on_to_the_totals_and_rows_of_an_unbroken_one(name):
    held, seen, rows = saved(name), [], Path(f"{name}.csv")
    assert rows.exists() == held["settings"]["csv"]
    before = rows.read_bytes() if rows.exists() else None
    resumed, whole = resume(name, progress=seen.append), afresh(name, csv="whole.csv")
    assert seen[0] > sum(row[0]["games"] for row in held["tallies"]) > 0
    unknown = dict.fromkeys(UNKNOWN[held["settings"]["version"]])
    assert resumed.reports[0].cleared_by_logic is None
    first, *later = whole.by_boards  # Each was stopped before it began a second size.
    assert resumed.by_boards == (tuple(replace(each, **unknown) for each in first), *later)
    for found, expected in zip(resumed.comparisons, whole.comparisons, strict=True):
        assert (found.interval, found.verdict) == (expected.interval, expected.verdict)
    if before:
        assert rows.read_bytes().startswith(before)
        assert rows_of(rows) == rows_of("whole.csv")
    assert resume(name) == resumed


@pytest.mark.parametrize("name", RUNS)
def test_a_finished_run_gives_its_totals_and_plays_no_game(name):
    file, seen = f"0.2.0/{name}-finished", []
    held, before = saved(file), files()
    results = resume(file, progress=seen.append)
    assert not seen and results.played == results.planned
    for reports, row in zip(results.by_boards, held["tallies"], strict=True):
        for report, totals, why in zip(reports, row, held["settings"]["why"], strict=True):
            counts = totals["counts"]
            assert (report.games, report.wins) == (totals["games"], counts.get("win", 0))
            assert int(report.fingerprint, 16) == totals["fingerprint"]
            assert report.needless_guesses == (counts.get("needless_guesses", 0) if why else None)
    if name not in WITHOUT_CSV:
        assert files()[Path(f"{file}.csv")] == before[Path(f"{file}.csv")]


@pytest.mark.parametrize("name", OUTDATED)
def test_what_has_changed_since_is_named_with_the_totals(name):
    assert_refused(name, OUTDATED[name])


@pytest.mark.parametrize(
    ("part", "stopped", "untouched"),
    [
        ("the player tank", "plain", "opening"),
        ("the rules for course agents", "agent", "batched"),
        ("the generator classic", "bot", "startless"),
        ("the generator no-guess", "rejection", "opening"),
        ("the method repair", "no-guess", "rejection"),
        ("the dealing of hard boards", "hard", "medium"),
        ("the dealing by rating", "rated", "repaired"),
        ("the dealing by 3BV", "bbbv", "rated"),
    ],
)
def test_a_new_version_stops_only_the_runs_that_use_it(monkeypatch, part, stopped, untouched):
    monkeypatch.setitem(VERSIONS, part, "99")
    assert_refused(f"0.2.0/{stopped}-stopped", part)
    assert resume(f"0.2.0/{untouched}-stopped").played == 12


def test_a_new_checkpoint_holds_its_versions_and_is_never_played_again(monkeypatch):
    def go():
        return bench_many([SPEC], ["safest"], games=50, seed=1, jobs=1, checkpoint="new.json")

    whole = go()
    monkeypatch.setattr(_builtin, "play_games", None)
    monkeypatch.setitem(VERSIONS, "the player best", "99")
    assert go() == whole
    monkeypatch.setitem(VERSIONS, "the player safest", "99")
    with pytest.raises(OutdatedCheckpoint, match="the player safest changed"):
        go()


def test_a_count_by_another_rule_is_never_added_to(monkeypatch):
    monkeypatch.setitem(VERSIONS, "excess_risk", "99")
    (stopped,) = resume("0.2.0/batched-stopped").reports
    assert (stopped.games, stopped.excess_risk) == (12, None)
    before = files()
    (finished,) = resume("0.2.0/batched-finished").reports
    assert finished.version == "0.2.0" and finished.excess_risk > 0
    assert files() == before


def test_the_command_marks_a_count_that_is_not_known():
    options = ["-n", 12, "-p", "bot.py:choose", "--checkpoint", "0.2.0/bot-stopped.json"]
    options += ["--csv", "0.2.0/bot-stopped.csv"]
    result = run("bench", "7x5/6", *options)
    assert result.status == 0 and " ? " in result.out


def test_the_command_shows_the_totals_that_it_cannot_add_to():
    totals = saved("startless")["tallies"][0][0]
    arguments = ["bench", "startless.txt", "-p", "safest", "--checkpoint", "startless.json"]
    result = run(*arguments)
    row = result.out.splitlines()[1].split()
    assert (result.status, row[2:4]) == (2, [str(totals["games"]), str(totals["counts"]["win"])])
    assert "Sapper 0.1.0" in result.out and "cannot go on" in result.err
    assert json.loads(run(*arguments, "--json").out)["games"] == totals["games"]
