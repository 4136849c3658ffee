"""`bench` on boards of a chosen rating or 3BV, and on named files."""

import csv
import json

import pytest
from cli_support import refusal, run

import sapper

WISHES = {"rating": (3, 4), "bbbv": (15, 25)}


@pytest.mark.parametrize("names", [["rating"], ["bbbv"], ["rating", "bbbv"]])
def test_the_boards_are_those_of_generate(names):
    options = {"start": (4, 4), "seed": 2, **{name: WISHES[name] for name in names}}
    boards = [sapper.generate("beginner", index=index, **options) for index in range(20)]
    report = sapper.bench("beginner", "simple", games=20, **options)
    assert report.fingerprint == sapper.bench(boards, "simple").fingerprint
    assert (report.rating, report.bbbv) == (options.get("rating"), options.get("bbbv"))


def test_the_command_states_the_rule(tmp_path):
    command = "bench", "beginner", "-n", 3, "--rating", 3, "--bbbv", "15-25"
    assert "rating 3, 3BV 15 to 25" in run(*command, "--csv", tmp_path / "a.csv").out
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert list(rows[2].items())[-4:] == [
        ("least_rating", "3"),
        ("most_rating", "3"),
        ("least_bbbv", "15"),
        ("most_bbbv", "25"),
    ]
    assert json.loads(run(*command, "--json").out)["bbbv"] == [15, 25]
    assert "its own boards" in refusal("bench", "course", "--bbbv", 5)


def test_a_wish_is_never_ignored(tmp_path):
    with pytest.raises(sapper.InvalidSpec, match="played as they are"):
        sapper.bench([sapper.generate("beginner")], bbbv=20)
    sapper.bench("beginner", games=2, bbbv=20, checkpoint=tmp_path / "run.json")
    with pytest.raises(sapper.InvalidSpec, match="other settings"):
        sapper.bench("beginner", games=2, checkpoint=tmp_path / "run.json")


def test_a_fault_names_the_file_of_its_board(tmp_path):
    (tmp_path / "world_1.txt").write_text(str(sapper.generate("expert", seed=1)))
    report = sapper.bench(tmp_path, lambda _: None)
    assert report.problems["illegal"].startswith("game 0 (world_1.txt): ")


def test_the_tables_of_a_folder_fit_the_terminal(tmp_path):
    for name in "Beginner", "Intermediate":
        (tmp_path / name).mkdir()
        (tmp_path / name / "world.txt").write_text(str(sapper.generate(name.lower(), seed=1)))
    lines = run("bench", tmp_path, "--why", columns=80).out.splitlines()
    assert max(map(len, lines)) <= 80
    assert sum("mediate " in line for line in lines) == 3


def test_the_note_on_a_world_does_not_read_as_a_count_of_mines(tmp_path):
    (tmp_path / "world.txt").write_text("4 4\n1 1\n1 1 0 0\n0 0 0 1\n0 0 0 0\n0 0 0 0\n")
    assert run("solve", tmp_path / "world.txt").err == "read as a UC Irvine world (1 is a mine)\n"
